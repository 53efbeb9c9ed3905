"""Lists of what is known to differ: known failures for `check` and `fuzz`, accepted differences for `drift`."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import yaml

from omp_oracle.errors import SetupError

from . import cases
from .comparison import trait_id
from .protocol import Request
from .results import Result

FORMAT = 1
MAX_BYTES = 8 * 2**20
UNEXPLAINED = "not explained yet"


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
    except (OSError, yaml.YAMLError, RecursionError) as error:
        raise SetupError(f"cannot read {file}: {error}") from None
    if not isinstance(stored, dict) or not isinstance(listed := stored.get("known") or [], list):
        raise SetupError(f"{file} needs `format: {FORMAT}` and a list `known`")
    if stored.get("format") != FORMAT:
        raise SetupError(
            f"{file} has format {stored.get('format')}; this omp-conformance reads format {FORMAT}"
        )
    _refuse_other_keys(stored, ("format", "known"), str(file))
    entries: dict[str, Entry] = {}
    for number, item in enumerate(listed, 1):
        entry = _entry(item, f"{file}, entry {number}")
        if entries.setdefault(entry.check, entry) is not entry:
            raise SetupError(f"{file} lists {entry.check} twice")
    return entries


def write(file: Path, entries: Iterable[Entry]) -> None:
    listed = [
        {"check": entry.check, "reason": entry.reason}
        | ({"release": entry.release} if entry.release else {})
        | ({"input": entry.request.to_json()} if entry.request else {})
        for entry in sorted(entries, key=lambda entry: entry.check)
    ]
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(yaml.safe_dump({"format": FORMAT, "known": listed}, sort_keys=False, width=110))


def from_results(results: Iterable[Result], earlier: dict[str, Entry]) -> dict[str, Entry]:
    """Entries for all that fails. Reasons are kept, and so are entries whose checks were not judged."""
    results = list(results)
    passed = {result.id for result in results if result.status == "passed"}
    entries = {name: entry for name, entry in earlier.items() if name not in passed}
    for result in results:
        for finding in result.findings:
            if finding.known:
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
        result.settle()
        if result.id in entries and result.status in ("passed", "unsupported"):
            result.message = f"it is listed as a known failure, but is now {result.status}: remove the entry"
            result.status = "failed"


def unmatched(entry: Entry, why: str) -> Result:
    behaviour = "Every listed entry stands for something that happens"
    return Result(entry.check, entry.check.partition("/")[0], "failed", behaviour, f"{why}: remove the entry")


def witnesses(entries: dict[str, Entry]) -> dict[str, Request]:
    return {name: entry.request for name, entry in entries.items() if entry.request}


class _Loader(yaml.SafeLoader):
    def compose_node(self, parent: yaml.Node | None, index: int) -> yaml.Node | None:
        """A few nested aliases can stand for gigabytes, so only those of plain values are allowed."""
        aliased = self.check_event(yaml.AliasEvent)  # type: ignore[no-untyped-call]
        node = super().compose_node(parent, index)
        if aliased and not isinstance(node, yaml.ScalarNode):
            raise yaml.YAMLError("an alias may stand for a plain value only")
        return node


def _entry(item: object, where: str) -> Entry:
    if not isinstance(item, dict):
        raise SetupError(f"{where} needs a `check` and a `reason`")
    _refuse_other_keys(item, ("check", "reason", "input", "release"), where)
    check, reason = (str(item.get(key) or "").strip() for key in ("check", "reason"))
    if not check or not reason:
        raise SetupError(f"{where} needs a `check` and a `reason`")
    if "/search/" in check:
        raise SetupError(
            f"{where}: listing {check} would hide all that it finds; list its `…/generated/…` findings"
        )
    if ("/generated/" in check) != ("input" in item):
        raise SetupError(f"{where}: a `…/generated/…` entry, and no other, has the `input` that shows it")
    request = cases.request_from(item["input"], f"{where}, `input`") if "input" in item else None
    return Entry(check, reason, request, str(item["release"]) if item.get("release") else None)


def _refuse_other_keys(item: dict[object, object], keys: tuple[str, ...], where: str) -> None:
    for key in item:
        if key not in keys:
            raise SetupError(f"{where}: unknown key `{key}`; the keys are {', '.join(keys)}")
