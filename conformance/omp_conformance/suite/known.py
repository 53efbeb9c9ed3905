"""What is known to differ: known failures for `check` and `fuzz`, accepted differences for `drift`."""

import itertools
import json
import math
import textwrap
from collections.abc import Hashable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import yaml

from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import Request
from omp_conformance.results import Result
from omp_conformance.search.comparison import trait_id
from omp_oracle.errors import SetupError

FORMAT = 1
MAX_BYTES = 8 * 2**20
UNEXPLAINED = "not explained yet"

_NOT_FAILING = {"passed": "passes", "unsupported": "is unsupported"}


@dataclass(frozen=True)
class Entry:
    check: str
    reason: str
    request: Request | None = None
    """The input of a generated failure. Replaying it tells, whatever the seed, whether it still fails."""
    release: str | None = None
    """For `drift`: the release whose answers are accepted."""


def read(file: Path) -> dict[str, Entry]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise SetupError(f"{file} is over {MAX_BYTES >> 20} MiB")
        stored = yaml.load(file.read_bytes(), _Loader)
    except (OSError, ValueError, yaml.YAMLError, RecursionError) as error:
        raise SetupError(f"cannot read {file}: {error}") from None
    if stored is None:
        return {}
    if not isinstance(stored, dict) or not isinstance(listed := stored.get("known") or [], list):
        raise SetupError(f"{file} needs `format: {FORMAT}` and a list `known`")
    if str(stored.get("format")) != str(FORMAT):
        raise SetupError(f"{file} has format {stored.get('format')}; this omp-conformance reads format {FORMAT}")
    _refuse_other_keys(stored, ("format", "known"), str(file))
    entries: dict[str, Entry] = {}
    for number, item in enumerate(listed, 1):
        entry = _entry(item, f"{file}, entry {number}")
        if entries.setdefault(entry.check, entry) is not entry:
            raise SetupError(f"{file} lists {entry.check} twice")
    return entries


def write(file: Path, entries: Iterable[Entry]) -> list[str]:
    """Notes for the user. If comments or reasons of theirs would be lost, the old file is kept beside the new."""
    listed = "".join(map(_stored, sorted(entries, key=lambda entry: entry.check)))
    text = f"format: {FORMAT}\nknown:" + (f"\n{listed}" if listed else " []\n")
    notes = []
    try:
        old = file.read_bytes() if file.is_file() else b""
        gone = set(old.splitlines()) - set(text.encode().splitlines())
        if any(b"#" in line or (b"reason" in line and UNEXPLAINED.encode() not in line) for line in gone):
            copies = (file.with_name(f"{file.name}.{number}.old") for number in itertools.count(1))
            copy = next(one for one in copies if not one.exists())
            copy.write_bytes(old)
            notes.append(f"{copy} keeps the comments and reasons that {file} no longer has")
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SetupError(f"cannot write {file}: {error}") from None
    return notes


def from_results(results: Iterable[Result], earlier: dict[str, Entry]) -> dict[str, Entry]:
    """Entries for all that fails. Reasons are kept, and so are entries whose checks were not judged."""
    results = list(results)
    gone = {result.id for result in results if result.status in _NOT_FAILING}
    entries = {name: entry for name, entry in earlier.items() if name not in gone}
    for result in results:
        for finding in result.findings:
            if finding.known or result.status == "error":
                continue
            reason = f"{UNEXPLAINED}: {finding.behaviour}"
            if finding.trait and finding.request:
                name = trait_id(result.area, finding.trait)
                entries.setdefault(name, Entry(name, reason, Request(**finding.request)))
            entries.setdefault(finding.id, Entry(finding.id, reason))
    return entries


def excuse(results: Iterable[Result], entries: dict[str, Entry]) -> None:
    """Mark listed failures as known, and fail listed checks that pass. Errors are never excused."""
    for result in results:
        for finding in result.findings:
            if finding.id in entries:
                finding.known = entries[finding.id].reason
        if result.status != "error":
            result.settle()
        if result.id in entries and (now := _NOT_FAILING.get(result.status)):
            result.message = f"it is listed as a known failure, but now {now}: remove the entry"
            result.status = "failed"


def unmatched(entry: Entry, why: str) -> Result:
    behaviour = "Every listed entry stands for something that happens"
    return Result(entry.check, entry.check.partition("/")[0], "failed", behaviour, f"{why}: remove the entry")


def witnesses(entries: dict[str, Entry]) -> dict[str, Request]:
    return {name: entry.request for name, entry in entries.items() if entry.request}


class _Loader(yaml.SafeLoader):
    def compose_node(self, parent: yaml.Node | None, index: yaml.Node | int | None) -> yaml.Node:
        """A few nested aliases can stand for gigabytes, so only those of plain values are allowed."""
        aliased = self.check_event(yaml.AliasEvent)
        node = super().compose_node(parent, index)
        if aliased and not isinstance(node, yaml.ScalarNode):
            raise yaml.YAMLError("an alias may stand for a plain value only")
        return node

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Hashable, Any]:
        """YAML's rule for a repeated key, that the last one wins, would drop an entry in silence."""
        mapping = super().construct_mapping(node, deep)
        if len(mapping) < len(node.value):
            raise yaml.YAMLError(f"a key is repeated from line {node.start_mark.line + 1} on; is a `-` missing?")
        return mapping


def _stored(entry: Entry) -> str:
    """The reason is in the user's own letters. The input is ASCII, so that no editor normalises it."""
    words = {"check": entry.check, "reason": entry.reason} | ({"release": entry.release} if entry.release else {})
    text = yaml.safe_dump([words], sort_keys=False, allow_unicode=True, width=math.inf)
    if entry.request:
        unshared = json.loads(json.dumps(entry.request.to_json()))  # A shared part would become an alias.
        text += textwrap.indent(yaml.safe_dump({"input": unshared}, sort_keys=False, width=math.inf), "  ")
    return text


def _entry(item: object, where: str) -> Entry:
    if not isinstance(item, dict):
        raise SetupError(f"{where} needs a `check` and a `reason`")
    _refuse_other_keys(item, ("check", "reason", "input", "release"), where)
    check, reason = (str(item.get(key) or "").strip() for key in ("check", "reason"))
    if not check or not reason:
        raise SetupError(f"{where} needs a `check` and a `reason`")
    area, group, *_ = [*check.split("/"), ""]
    if group == "search":
        raise SetupError(f"{where}: listing {check} would hide all that it finds; list its `…/generated/…` findings")
    if (group == "generated") != ("input" in item):
        raise SetupError(f"{where}: a `…/generated/…` entry, and no other, has the `input` that shows it")
    request = cases.request_from(item["input"], f"{where}, `input`") if "input" in item else None
    if request and request.area != area:
        raise SetupError(f"{where}: {request.op} is no operation of the area {area}")
    return Entry(check, reason, request, str(item["release"]) if item.get("release") else None)


def _refuse_other_keys(item: dict[object, object], keys: tuple[str, ...], where: str) -> None:
    for key in item:
        if key not in keys:
            raise SetupError(f"{where}: unknown key `{key}`; the keys are {', '.join(keys)}")
