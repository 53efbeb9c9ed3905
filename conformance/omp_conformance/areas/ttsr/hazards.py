"""Rules that omp misreads without a word, so that they do not guard what their authors think.

A port may refuse such a rule with an error. The titles are those of findings.yaml.
"""

from collections.abc import Callable

from omp_conformance.declarations import Hazard
from omp_conformance.protocol.messages import Answer, Json, Request
from omp_reference.internal.ttsr import is_file_glob, strings

from .features import conditions, rules


def _in_a_rule(test: Callable[[Json], bool]) -> Callable[[Request, Answer], bool]:
    return lambda request, omp: not omp.kind and any(map(test, rules(request)))


def _has_a_url(rule: Json) -> bool:
    return any("://" in one and is_file_glob(one) for one in conditions(rule))


def _has_a_number(rule: Json) -> bool:
    written = rule.get("condition")
    return any(type(one) in (int, float) for one in (written if isinstance(written, list) else [written]))


def _excludes_a_folder(rule: Json) -> bool:
    return any(glob.startswith("!") and "/" in glob for glob in strings(rule.get("globs")))


HAZARDS = [
    Hazard("Some regexes are taken for file globs", _in_a_rule(_has_a_url)),
    Hazard("An unquoted number is no condition", _in_a_rule(_has_a_number)),
    Hazard("A negated glob fits what it should exclude", _in_a_rule(_excludes_a_folder)),
]
