"""One check from start to verdict: its feature, its run, and what excuses it."""

import fnmatch
from collections.abc import Container

from omp_conformance import declarations
from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, perform
from omp_conformance.declarations import Feature
from omp_conformance.protocol import operations
from omp_conformance.results import Result
from omp_conformance.search import allowances
from omp_oracle.errors import SetupError

from . import excusing
from .known import Entries


def of(check: Check, context: Context, entries: Entries) -> Result:
    if name := lacking_feature(check, context):
        result = Result(check.id, check.area, "unsupported", check.behaviour, f"{name} is left out", kind=check.kind)
        result.feature, result.left_out = name, 1
    else:
        result = perform(check, context)
        without = _left_out(check, context)
        result.feature = feature_of(check, () if result.status == "unsupported" else without)
        result.left_out += result.status == "unsupported" and result.feature in without
    for finding in result.findings:
        finding.feature = finding.feature or result.feature
    excusing.judge(result, entries, context.settings.fail_on)
    return result


def lacking_feature(check: Check, context: Context) -> str | None:
    """One that the subject leaves out, and without which the check has nothing to ask."""
    return next((name for name, feature in _left_out(check, context).items() if _needs(check, feature)), None)


def feature_of(check: Check, without: Container[str] = ()) -> str:
    """The first that names it, or else that it uses. Any other goes by its operation, or its group such as `live`.

    What a check could ask `without` a feature says nothing about that feature.
    """
    area = declarations.load(check.area)
    named = next((name for name, one in area.all_features.items() if name not in without and _names(one, check)), "")
    group = operations.short_name(check.op) if check.op else check.id.split("/")[1]
    return named or (area.feature_of(check.request) if check.request else "") or f"{check.area}/{group}"


def _left_out(check: Check, context: Context) -> dict[str, Feature]:
    try:
        return allowances.left_out(context, declarations.load(check.area)) if check.judges == "subject" else {}
    except SetupError:  # The subject does not start, which the check itself will say.
        return {}


def _needs(check: Check, feature: Feature) -> bool:
    """A search is spared input by input, so it needs only the feature that is its whole operation."""
    if check.kind == "search" and check.op:
        return feature.op == check.op
    return feature.uses(check.request) if check.request else _names(feature, check)


def _names(feature: Feature, check: Check) -> bool:
    return any(fnmatch.fnmatchcase(check.id, f"{check.area}/{pattern}") for pattern in feature.checks)
