"""How the Hashline reference grows with its input, beside omp's native engine."""

import contextlib
import functools

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import Request
from omp_reference import hashline

from ._timing import in_turns, report


def _request(kind: str, units: int) -> Request:
    """A file of four lines a unit, and a hunk in every tenth unit."""
    path = "a.py" if kind == "blocks" else "a.txt"
    seen = "".join(f"def f{n}():\n    a = {n}\n    return a + {n}\n\n" for n in range(units))
    hunk = "PUT {0}*:\n+def g{0}():\n+    pass\n" if kind == "blocks" else "PUT {0}.={0}:\n+def g{0}():\n"
    patch = f"[{path}#{hashline.tag(seen)}]\n" + "".join(hunk.format(4 * n + 1) for n in range(1, units, 10))
    now = f"# A new first line.\n{seen}" if kind == "stale" else seen
    return Request("hashline.apply", {"files": {path: now}, "seen": {path: seen}, "patch": patch})


def _conversation(rounds: int) -> Request:
    """In each round a file of 40 lines is read, and two edits move its first line to its end through a new register."""
    lines = [f"line {number}\n" for number in range(40)]
    files, steps = {"a.txt": "".join(lines)}, []
    for number in range(rounds):
        whole, rest = hashline.tag("".join(lines)), hashline.tag("".join(lines[1:]))
        steps.append({"read": "a.txt"})
        steps += [{"edit": f"[a.txt#{whole}]\nCUT 1.=1 @r{number}"}, {"edit": f"[a.txt#{rest}]\nPUT >39 @r{number}"}]
        lines.append(lines.pop(0))
    return Request("hashline.session", {"files": files, "settings": {"enforceSeenLines": True}, "steps": steps})


def main() -> bool:
    met = []
    with contextlib.closing(Context(Settings())) as context:
        pairs = {
            f"{kind}, 8,000 lines against 800": [_request(kind, units) for units in (200, 2000)]
            for kind in ("fresh", "stale", "blocks")
        }
        pairs["a conversation, 900 steps against 90"] = [_conversation(30), _conversation(300)]
        for name, requests in pairs.items():
            for request in requests:
                answer = context.subject.ask(request)
                assert answer.ok and answer.agrees_with(context.oracle.ask(request))
            sides = context.subject, context.oracle
            small, large, *native = in_turns(*(functools.partial(side.ask, one) for side in sides for one in requests))
            times = [f"{1000 * one:.1f}" for one in (small, large, *native)]
            detail = "{} and {} ms; native {} and {}".format(*times)
            met.append(report(name, large / small, detail, at_most=15))
    return all(met)
