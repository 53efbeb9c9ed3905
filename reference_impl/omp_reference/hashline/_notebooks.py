"""Jupyter notebooks, which are edited through the text of their cells.

In that text each cell starts with a marker such as `# %% [code] cell:2`, and a line of a cell that looks like a marker
has one `%` more. The tag and the line numbers are the text's. On the way back a marker's number says which cell's
outputs and metadata to keep; a marker without one, or with one that is taken, makes a new cell. The JSON is then
written anew, with one space of indentation and no final newline.

Upstream: pi-edit's notebook.rs (edit/notebook.ts in omp 17), which files.rs calls.
"""

import json
import math
import posixpath
import re
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from omp_reference._languages import extension

from ._refusal import Refusal

_TYPES = ("code", "markdown", "raw")
_TAIL = r" \[(code|markdown|raw)\](?: cell:(\d+))?$"
_MARKER = re.compile(rf"^# %%{_TAIL}", re.MULTILINE)
_BEFORE_PERCENTS = re.compile(rf"^# %(?=%+{_TAIL})", re.MULTILINE)
_EXTRA_PERCENT = re.compile(rf"^# %(?=%%+{_TAIL})", re.MULTILINE)
_MAX_DEPTH = 127


def is_notebook(path: str) -> bool:
    return extension(posixpath.basename(posixpath.normpath(path))).lower() == "ipynb"


def cells_text(raw: str) -> str:
    parts: list[str] = []
    for number, cell in enumerate(_read(raw)["cells"]):
        source = cell.get("source")
        pieces = source if isinstance(source, list) else [source]
        text = _BEFORE_PERCENTS.sub("# %%", "".join(piece for piece in pieces if isinstance(piece, str)))
        parts += filter(None, [f"# %% [{cell['cell_type']}] cell:{number}", text])
    return "\n".join(parts)


def rewritten(raw: str, text: str) -> str:
    """The notebook with the cells that `text` describes."""
    notebook = _read(raw)
    unclaimed = {str(number): cell for number, cell in enumerate(notebook["cells"])}
    before, *pieces = _MARKER.split(text)
    if before:
        raise Refusal("notebook", "the first line must stay a cell's marker, such as # %% [code] cell:0")
    notebook["cells"] = []
    for at in range(0, len(pieces), 3):
        kind, number, source = pieces[at : at + 3]
        source = source[1:] if at + 3 == len(pieces) else source[1:-1]  # Less the markers' line ends.
        cell = unclaimed.pop(number and (number.lstrip("0") or "0"), None) or {"cell_type": kind, "metadata": {}}
        cell |= {"cell_type": kind, "source": re.findall(r"[^\n]*\n|[^\n]+", _EXTRA_PERCENT.sub("# ", source))}
        notebook["cells"].append(_as_code(cell) if kind == "code" else _as_prose(cell))
    return _written(notebook, "\n")


def _as_code(cell: dict[str, Any]) -> dict[str, Any]:
    outputs = cell.get("outputs")
    return cell | {"execution_count": cell.get("execution_count"), "outputs": [] if outputs is None else outputs}


def _as_prose(cell: dict[str, Any]) -> dict[str, Any]:
    """omp fills the place of a key that it removes with the last key."""
    keys = list(cell)
    for key in ("execution_count", "outputs"):
        if key in keys:
            keys[keys.index(key)] = keys[-1]
            keys.pop()
    return {key: cell[key] for key in keys}


def _read(raw: str) -> dict[str, Any]:
    try:
        notebook = json.loads(raw.removeprefix("\ufeff"), parse_int=_integer)
        _check(notebook, _MAX_DEPTH)
    except (ValueError, RecursionError) as error:
        raise Refusal("notebook", f"it is not JSON that omp reads: {error}") from None
    if not isinstance(notebook, dict) or not isinstance(notebook.get("cells"), list):
        raise Refusal("notebook", "it has no list of cells")
    for number, cell in enumerate(notebook["cells"]):
        if not isinstance(cell, dict) or cell.get("cell_type") not in _TYPES:
            raise Refusal("notebook", f"cell {number} is not of type code, markdown or raw")
    return notebook


def _integer(digits: str) -> int | float:
    """Past 64 bits, a whole number is rounded like any other."""
    return int(digits) if len(digits) <= 20 and -(2**63) <= int(digits) < 2**64 else float(digits)


def _check(value: Any, room: int) -> None:
    """Python reads more than omp does: NaN, infinities, half a surrogate pair and any depth."""
    if isinstance(value, str):
        value.encode()
    elif isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"it holds the number {value}")
    elif isinstance(value, list | dict):
        if not room:
            raise ValueError(f"it nests over {_MAX_DEPTH} deep")
        for item in [*value, *value.values()] if isinstance(value, dict) else value:
            _check(item, room - 1)


def _written(value: Any, margin: str) -> str:
    """As `json.dumps` with `indent=1`, which cannot be told how to spell a fraction."""
    inner = margin + " "
    if isinstance(value, float):
        return _fraction(value)
    if isinstance(value, list) and value:
        return "[" + ",".join(inner + _written(item, inner) for item in value) + margin + "]"
    if isinstance(value, dict) and value:
        members = (f"{inner}{_written(key, inner)}: {_written(item, inner)}" for key, item in value.items())
        return "{" + ",".join(members) + margin + "}"
    return json.dumps(value, ensure_ascii=False)


def _fraction(value: float) -> str:
    """As JavaScript spells it: 1.0 is `1`, and only what is under a millionth or has 22 digits gets an exponent."""
    shortest = Decimal(repr(value)).normalize()
    if float(upwards := Decimal(value).quantize(shortest, ROUND_HALF_UP)) == value:  # Python breaks a tie to even.
        shortest = upwards
    return format(shortest, "f" if -7 < shortest.adjusted() < 21 else "e") if value else "0"
