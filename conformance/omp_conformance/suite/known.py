"""The files that list what is known to differ: known failures for `check` and `fuzz`, accepted ones for `drift`."""

import json
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import yaml

from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request
from omp_conformance.results import Harm
from omp_oracle.errors import SetupError

from . import marks

FORMAT = 2
ACCEPTED_FORMAT = 1
"""An accepted difference pins its answers by naming a release."""
PINS = "pinned_answers"
MAX_BYTES = 8 * 2**20
UNEXPLAINED = "not explained yet"


@dataclass(frozen=True)
class Pinned:
    """The answers that an entry stands for, each as a mark."""

    checks: Mapping[str, str] = field(default_factory=dict)
    inputs: Sequence[tuple[Request, str]] = ()
    """For a generated fault: its smallest input, then others around it, answered wrongly or right."""

    @property
    def harms(self) -> set[Harm]:
        return {harm for _, mark in self.inputs if (harm := marks.harm_of(mark))}


@dataclass(frozen=True)
class Entry:
    check: str
    reason: str
    request: Request | None = None
    """An input that shows a generated difference, where none is pinned."""
    release: str | None = None
    """For `drift`: the release whose answers are accepted."""
    pinned: Pinned | None = None

    @property
    def area(self) -> str:
        return self.check.partition("/")[0]

    @property
    def trait(self) -> str | None:
        """For an entry that stands for a fault and not for one check."""
        return self.check.partition("/generated/")[2] or None


Entries = Mapping[str, Entry]


def read(file: Path) -> dict[str, Entry]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise SetupError(f"{file} is over {MAX_BYTES >> 20} MiB")
        return parse(file.read_bytes(), str(file))
    except OSError as error:
        raise SetupError(f"cannot read {file}: {error}") from None


def parse(content: bytes, file: str) -> dict[str, Entry]:
    try:
        stored = yaml.load(content, _Loader)
    except (ValueError, yaml.YAMLError, RecursionError) as error:
        raise SetupError(f"cannot read {file}: {error}") from None
    if stored is None:
        return {}
    if not isinstance(stored, dict) or not isinstance(listed := stored.get("known") or [], list):
        raise SetupError(f"{file} needs `format: {FORMAT}` and a list `known`")
    if str(stored.get("format")) not in ("1", str(FORMAT)):
        raise SetupError(f"{file} has format {stored.get('format')}; this omp-conformance reads 1 and {FORMAT}")
    _refuse_other_keys(stored, ("format", "known", PINS), file)
    if not isinstance(pins := stored.get(PINS) or {}, dict):
        raise SetupError(f"{file}: `{PINS}` is damaged. Remove it, and write the file again")
    entries: dict[str, Entry] = {}
    for number, item in enumerate(listed, 1):
        entry = _entry(item, pins, f"{file}, entry {number}")
        if entries.setdefault(entry.check, entry) is not entry:
            raise SetupError(f"{file} lists {entry.check} twice")
    return entries


def witnesses(entries: Entries) -> dict[str, Request]:
    return {name: entry.request for name, entry in entries.items() if entry.request}


class _Loader(yaml.SafeLoader):
    def construct_document(self, node: yaml.Node) -> Any:
        """A few aliases can stand for gigabytes."""
        if _written_out(node, {}) > MAX_BYTES:
            raise yaml.YAMLError(f"with each alias written out it is over {MAX_BYTES >> 20} MiB")
        return super().construct_document(node)

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """YAML's rule for a repeated key, that the last one wins, would drop an entry in silence."""
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError(f"a key is repeated from line {node.start_mark.line + 1} on; is a `-` missing?")
        return mapping


def _written_out(node: yaml.Node, sizes: dict[yaml.Node, int]) -> int:
    if isinstance(node, yaml.ScalarNode):
        return 1 + len(node.value)
    if node not in sizes:
        inner = [one for pair in node.value for one in pair] if isinstance(node, yaml.MappingNode) else node.value
        sizes[node] = 1 + sum(_written_out(one, sizes) for one in inner)
    return sizes[node]


def _entry(item: object, pins: Mapping[str, object], where: str) -> Entry:
    if not isinstance(item, dict):
        raise SetupError(f"{where} needs a `check` and a `reason`")
    _refuse_other_keys(item, ("check", "reason", "input", "release"), where)
    check, reason = (str(item.get(key) or "").strip() for key in ("check", "reason"))
    if not check or not reason:
        raise SetupError(f"{where} needs a `check` and a `reason`")
    area, group, *_ = [*check.split("/"), ""]
    if group == "search":
        raise SetupError(f"{where}: listing {check} would hide all that it finds; list its `…/generated/…` findings")
    if group != "generated" and "input" in item:
        raise SetupError(f"{where}: a `…/generated/…` entry, and no other, has the `input` that shows it")
    request = _request(item["input"], area, f"{where}, `input`") if "input" in item else None
    pinned = _pinned(pins[check], area, f"{where}, its `{PINS}`") if check in pins else None
    if pinned and (group == "generated") != bool(pinned.harms):
        raise SetupError(f"{where}: its `{PINS}` are damaged. Remove them, and write the file again")
    return Entry(check, reason, request, str(item["release"]) if item.get("release") else None, pinned)


def _pinned(stored: Any, area: str, where: str) -> Pinned:
    try:
        checks = {str(name): marks.checked(mark) for name, mark in stored.get("checks", {}).items()}
        inputs = [json.loads(line) for line in stored.get("inputs", ())]
        return Pinned(checks, tuple((_request(one, area, where), marks.checked(one["answer"])) for one in inputs))
    except (AttributeError, KeyError, TypeError, ValueError, RecursionError):
        raise SetupError(f"{where} are damaged. Remove them, and write the file again") from None


def _request(stored: object, area: str, where: str) -> Request:
    request = cases.request_from(stored, where)
    if request.area != area:
        raise SetupError(f"{where}: {request.op} is no operation of the area {area}")
    return request


def _refuse_other_keys(item: dict[object, object], keys: tuple[str, ...], where: str) -> None:
    for key in item:
        if key not in keys:
            raise SetupError(f"{where}: unknown key `{key}`; the keys are {', '.join(keys)}")
