"""Holds an area's slices to the whole omp, on a sample of its fixed cases."""

import contextlib
import functools
import json
import random
import sys
from collections import Counter

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import LEFT_OUT, Request
from omp_conformance.subjects.oracle import Oracle
from omp_oracle.errors import CannotCut, SetupError


def whole_check(area: str) -> Check:
    behaviour = "The slices answer as the whole omp does through its tools and files"
    return Check(f"{area}/oracle/whole", behaviour, functools.partial(_hold, area), needs=("omp",))


def _hold(area: str, context: Context) -> Outcome:
    from omp_conformance.subjects.whole.door import door_of
    from omp_conformance.subjects.whole.subject import WholeOmp

    given = context.omp_command if context.settings.omp_command else None
    compared: Counter[str] = Counter()
    left_out: Counter[str] = Counter()
    with (
        contextlib.closing(Oracle(context.upstream, fallback=False)) as slices,
        contextlib.closing(WholeOmp(context.upstream, given)) as whole,
    ):
        try:
            slices.build(area)
        except CannotCut as error:
            raise Unsupported(f"there are no slices to hold to it: {error}") from None
        for op, wanted in door_of(area).sample.items():
            for request in _shuffled(area, op, context.settings.seed):
                if compared[op] == wanted:
                    break
                got = slices.ask(request)
                if got.is_fault:  # Other checks then get the whole omp's answer.
                    continue
                expected = whole.play(request)
                if expected.is_fault:
                    raise SetupError(f"{whole.name} could not run {_shown(request)}: {expected.message}")
                if expected.kind == LEFT_OUT:
                    left_out[op] += 1
                elif got.agrees_with(expected):
                    compared[op] += 1
                else:
                    what = f"the slices differ from {whole.name} on {_shown(request)}"
                    raise Failure(what, expected=expected.to_json(), got=got.to_json())
            if left_out[op] and not compared[op]:
                raise SetupError(f"no case of {op} can be put to {whole.name}, so its slices are held to nothing")
        if not compared:
            raise SetupError(f"no case of {area} is answered both by the slices and by {whole.name}")
        counts = ", ".join(f"{count} of {op}" for op, count in compared.items())
        told = [counts, f"{left_out.total()} more could not be put", *whole.notes]
        return Outcome(inputs=compared.total(), message="; ".join(told))


def _shuffled(area: str, op: str, seed: int) -> list[Request]:
    """Without the cases that are about another platform, which no omp on this machine can be asked."""
    requests = [case.request for case in cases.of_area(area) if case.request.op == op]
    random.Random(f"{op} {seed}").shuffle(requests)
    return [request for request in requests if request.args.get("platform", sys.platform) == sys.platform]


def _shown(request: Request) -> str:
    return json.dumps(request.to_json())[:1000]
