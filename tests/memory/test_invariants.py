"""Each invariant holds of omp's recorded writes, and objects to a write that breaks it."""

import pytest

from omp_conformance.areas.memory.invariants import INVARIANTS
from omp_conformance.protocol import cases
from omp_conformance.protocol.messages import pack

KEY = "sk-abcdefghijklmnopqrstuvwx"
FULL = "".join(f"- {number}\n" for number in range(100))
BROKEN = {
    "cap-holds": (FULL, "new", f"- new\n{FULL}"),
    "order-is-kept": ("- a\n- b\n", "new", "- new\n- b\n- a\n"),
    "other-lines-survive": ("# Title\n- a\n", "new", "- new\n- a\n"),
    "secret-is-not-stored": ("", f"Use {KEY}", f"- Use {KEY}\n"),
}


@pytest.mark.parametrize("invariant", INVARIANTS, ids=lambda invariant: invariant.name)
def test_an_invariant_tells_right_from_wrong(invariant):
    writes = [case for case in cases.of_area("memory") if case.request.op == invariant.op]
    assert writes
    assert all(invariant.holds(case.request.args, case.answer.ok) for case in writes)
    before, content, after = BROKEN[invariant.name]
    args = {"file": pack(before.encode()), "content": content, "context": None}
    assert not invariant.holds(args, {"file": pack(after.encode()), "stored": True})
