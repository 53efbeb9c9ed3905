"""Writing a report's files. See docs/reports.md."""

import json
from pathlib import Path

from omp_conformance.results import Report


def write(report: Report, folder: Path) -> None:
    from . import html, junit, markdown

    folder.mkdir(parents=True, exist_ok=True)
    (folder / "report.json").write_text(json.dumps(report.to_json(), indent=1) + "\n")
    for name, form in (("junit.xml", junit), ("report.md", markdown), ("report.html", html)):
        (folder / name).write_text(form.render(report), encoding="utf-8")
