"""One HTML page that needs nothing else. The template is `page/report.html`."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

import jinja2
from markupsafe import Markup

from omp_conformance.protocol import data
from omp_conformance.results import STATUSES, Report

from . import display, excused, feature_table, porting, promises, side_by_side, words

MATRIX = data.FOLDER / "matrix.json"
_PAGE = Path(__file__).parent / "page"


def render(report: Report) -> str:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(_PAGE),
        autoescape=True,
        finalize=_printable,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    style, script = ((_PAGE / name).read_text(encoding="utf-8") for name in ("report.css", "report.js"))
    return environment.get_template("report.html").render(
        report=report,
        statuses=STATUSES,
        anchors={result.id: f"check-{number}" for number, result in enumerate(report.results)},
        matrix=json.loads(MATRIX.read_bytes()) if MATRIX.exists() else None,
        promises=promises.rows(report),
        display=display,
        words=words,
        side_by_side=side_by_side,
        features=feature_table.rows(report),
        porting=porting.sections(report),
        excused=excused.sections(report),
        style=Markup(style),
        script=Markup(script),
        script_hash=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _printable(value: Any) -> Any:
    """Escaping deals with markup, but not with what UTF-8 or HTML cannot hold."""
    return display.printable(value) if isinstance(value, str) and not isinstance(value, Markup) else value
