"""Reads a file of scenarios. A fault is told with the scenario, launch and step that have it."""

import contextlib
import functools
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Any

import pydantic
import yaml

from omp_oracle.errors import SetupError

from .frame import Scenario, Step, Visit
from .playbook import Playbook

FORMAT = 2


class BadScenario(SetupError):
    """A scenario file cannot be used."""


@functools.cache
def load(playbook: Playbook) -> list[Scenario]:
    with _at(str(playbook.file)):
        document = _document(playbook.file.read_bytes())
        if document.get("format") != FORMAT:
            raise BadScenario(f"`format` must be {FORMAT}, not {document.get('format')}")
        if unknown := document.keys() - {"format", "scenarios"}:
            raise BadScenario(f"unknown key `{unknown.pop()}`")
        scenarios = []
        for number, raw in enumerate(_listed(document, "scenarios"), 1):
            with _at(f"scenario {number}"):
                scenarios.append(_scenario(_mapping(raw), playbook))
        scenarios += playbook.derived(tuple(scenarios))
        _require_unique("check", (check for scenario in scenarios for check in scenario.checks))
        return scenarios


def _document(content: bytes) -> dict[str, Any]:
    loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)(content)
    root = loader.get_single_node()
    # YAML libraries keep the last of two equal keys, which would drop a step or a check in silence.
    nodes = [root]
    for node in nodes:
        if isinstance(node, yaml.MappingNode):
            with _at(f"line {node.start_mark.line + 1}"):
                _require_unique("key", (str(key.value) for key, _ in node.value))
            nodes += [value for _, value in node.value if value.start_mark.index > node.start_mark.index]
        elif isinstance(node, yaml.SequenceNode):
            nodes += [item for item in node.value if item.start_mark.index > node.start_mark.index]
    return _mapping(root and loader.construct_document(root))


def _scenario(raw: dict[str, Any], playbook: Playbook) -> Scenario:
    with _at("checks"):
        checks = _mapping(raw.get("checks", {}))
    shared = tuple(checks)
    launches = []
    for number, visit in enumerate(_listed(raw, "launches"), 1):
        with _at(f"launch {number}"):
            launches.append(_visit(_mapping(visit), playbook, shared, checks))
    scenario = playbook.scenario.model_validate({**raw, "checks": checks, "launches": launches})
    judging = {check for visit in launches for step in visit.steps for check in step.checks}
    for check in checks:
        if check not in judging:
            raise BadScenario(f"the check {check} judges no step")
    return scenario


def _visit(raw: dict[str, Any], playbook: Playbook, shared: tuple[str, ...], checks: dict[str, str]) -> Visit:
    steps = []
    for number, entry in enumerate(_listed(raw, "steps"), 1):
        with _at(f"step {number}"):
            entry = _mapping(entry)
            steps.append(_step(entry, playbook, _owners(entry, shared, checks)))
    visit = Visit.model_validate({**raw, "steps": steps})
    if visit.agent == "omp" and visit.options:
        raise BadScenario("`options` are for dsh's plugin; omp takes the scenario's `settings`")
    if visit.agent == "dsh" and visit.continues:
        raise BadScenario("only omp can continue a conversation")
    return visit


def _owners(raw: dict[str, Any], shared: tuple[str, ...], checks: dict[str, str]) -> tuple[str, ...]:
    """Takes out of a step the keys that say which checks judge it. A check of its own is added to `checks`."""
    if "check" in raw:
        if "about" not in raw:
            raise BadScenario("a step with a `check` needs an `about`")
        check = str(raw.pop("check"))
        _require_unique("check", [*checks, check])
        checks[check] = raw.pop("about")
        return (check,)
    if "for" in raw:
        name = raw.pop("for")
        if len(named := tuple(check for check in shared if str(check).endswith(f"/{name}"))) != 1:
            raise BadScenario(f"`for: {name}` must be the end of exactly one of these: {', '.join(map(str, shared))}")
        return named
    return shared


def _step(raw: dict[str, Any], playbook: Playbook, owners: tuple[str, ...]) -> Step:
    if len(raw) != 1 or not raw.keys() <= playbook.steps.keys():
        found = ", ".join(map(str, raw)) or "none"
        raise BadScenario(f"a step has exactly one of the keys {', '.join(playbook.steps)}, but this has {found}")
    ((key, value),) = raw.items()
    kind = playbook.steps[key]
    with _at(key):
        fields = {kind.bare: value} if kind.bare and not isinstance(value, dict) else _mapping(value)
        return kind.model_validate({**fields, "checks": owners})


def _mapping(raw: object) -> dict[str, Any]:
    if not isinstance(raw, dict):
        raise BadScenario(f"expected keys with values, not {raw!r:.60}")
    return dict(raw)


def _listed(raw: dict[str, Any], key: str) -> list[Any]:
    if not isinstance(items := raw.get(key), list) or not items:
        raise BadScenario(f"`{key}` must be a list that is not empty")
    return items


def _require_unique(what: str, names: Iterable[str]) -> None:
    for name, count in Counter(names).items():
        if count > 1:
            raise BadScenario(f"the {what} {name} is there twice")


@contextlib.contextmanager
def _at(place: str) -> Iterator[None]:
    try:
        yield
    except pydantic.ValidationError as error:
        faults = [
            ": ".join([*map(str, fault["loc"]), _plainly(fault["type"], fault["msg"])]) for fault in error.errors()
        ]
        raise BadScenario(f"{place}: {'; '.join(faults)}") from None
    except (BadScenario, OSError, yaml.YAMLError) as error:
        raise BadScenario(f"{place}: {error}") from None


def _plainly(kind: str, message: str) -> str:
    return {"extra_forbidden": "unknown key", "missing": "missing"}.get(kind, message.removeprefix("Value error, "))
