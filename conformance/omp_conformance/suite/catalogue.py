"""Every check there is, and choosing among them."""

import fnmatch
import functools
import re
import zlib
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Unsupported
from omp_conformance.checks.settings import Settings
from omp_conformance.declarations import Area, Feature
from omp_conformance.protocol import cases, operations
from omp_conformance.protocol.cases import Case
from omp_conformance.protocol.messages import Request
from omp_conformance.subjects import dsh_plugin
from omp_oracle import areas as oracle_areas
from omp_oracle import manifest
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins

from . import excusing
from .comparing import case_check, pins_check, search_check
from .known import Entries
from .whole_check import whole_check


@dataclass(frozen=True)
class Selection:
    areas: Sequence[str] = ()
    only: Sequence[str] = ()
    """Shell patterns over ids. A pattern also selects everything below it."""
    shard: tuple[int, int] = (1, 1)
    known: Entries = field(default_factory=dict)
    """Known failures. Each generated one becomes a check, and the search passes over its kind."""
    ids: Collection[str] | None = None
    """If given, no other check is selected."""
    again: Mapping[str, Request] = field(default_factory=dict)
    """Inputs on which an earlier run's searches failed, by the id of the check that each becomes."""

    def wants(self, check: str, group: str | None = None) -> bool:
        index, count = self.shard
        return (
            (not self.areas or check.partition("/")[0] in self.areas)
            and (not self.only or any(matches(check, pattern) for pattern in self.only))
            and (self.ids is None or check in self.ids)
            and zlib.crc32((group or check).encode()) % count == index - 1
        )

    def may_want(self, area_name: str) -> bool:
        """Judged by how the patterns begin, which spares loading the other areas."""
        starts = [re.split(r"[*?[]", pattern)[0] for pattern in self.ids or self.only]
        return not starts or any(area_name.startswith(start) or start.startswith(f"{area_name}/") for start in starts)


def matches(check: str, pattern: str) -> bool:
    return check == pattern or any(fnmatch.fnmatchcase(check, pattern.rstrip("/") + end) for end in ("", "/*"))


def require_areas(names: Sequence[str], offered: Sequence[str]) -> None:
    for name in names:
        if name not in offered:
            raise SetupError(f"{name!r} is not an area here. Choose from: {', '.join(offered)}")


def select(settings: Settings, selection: Selection) -> list[Check]:
    require_areas(selection.areas, operations.area_names())
    judged = {kind for kind, given in (("subject", settings.subject), ("plugin", settings.dsh_plugin)) if given}
    return [
        check
        for name in selection.areas or operations.area_names()
        if selection.may_want(name)
        for check in checks_of(declarations.load(name), selection)
        if (not judged or judges(check, settings) in judged) and selection.wants(check.id, check.group)
    ]


def features(selection: Selection) -> dict[str, Feature]:
    require_areas(selection.areas, operations.area_names())
    areas = map(declarations.load, selection.areas or operations.area_names())
    return {name: feature for area in areas for name, feature in area.all_features.items()}


def judges(check: Check, settings: Settings) -> str:
    return "plugin" if settings.plugin_is_subject and check.op in dsh_plugin.SHARES else check.judges


def checks_of(where: Area, selection: Selection) -> Iterator[Check]:
    settled = excusing.settled(selection.known, where.name)
    if where.name in oracle_areas.names():
        behaviour = "The pinned files and slices have the committed hashes"
        yield Check(f"{where.name}/oracle/manifest", behaviour, functools.partial(require_manifest, where.name))
        yield whole_check(where.name)
        named = {case.name: case for case in cases.of_area(where.name)}
        for case in named.values():
            yield case_check(f"{where.name}/case/{case.name}", case, named[case.twin] if case.twin else None, settled)
    for name, request in selection.again.items():
        if request.area == where.name:
            yield case_check(name, Case(name, request, about="An input on which a search failed"))
    yield from (pins_check(entry) for entry in selection.known.values() if entry.area == where.name and entry.trait)
    yield from (search_check(where, prop, settled) for prop in where.properties)
    yield from where.checks()
    if where.playbook:
        from omp_conformance.blackbox.verdicts import scenario_checks

        yield from scenario_checks(where.playbook)


def require_manifest(name: str, context: Context) -> None:
    if context.upstream.label != pins().omp:
        raise Unsupported(f"only the pin, {pins().omp}, has a manifest")
    if changed := manifest.differences(context.oracle.build(name)):
        raise Failure(f"not as in the committed manifest: {', '.join(changed)}")
