"""What a port of `bridge.learn` may leave out."""

from omp_conformance.declarations import Feature
from omp_conformance.protocol.messages import Request, unpack
from omp_reference import memory

from .guards import HOSTILE, labels


def _is_hostile(request: Request) -> bool:
    return any(labels().get(request.args[name]) in HOSTILE for name in ("content", "context"))


def _must_not_evict(request: Request) -> bool:
    args = request.args
    refusing = args.get("config", {}).get("evictionPolicy", "refuse") == "refuse"
    return refusing and memory.learn(unpack(args["file"]), args["content"], args["context"]).evicted > 0


def _is_switched_off(request: Request) -> bool:
    return any(request.args.get("config", {}).get(name) is False for name in ("enabled", "writeEnabled"))


FEATURES = [
    Feature("guards", "Lessons that give orders or hold a credential are refused", _is_hostile, ["guards/hostile"]),
    Feature("read-only", "With `enabled` or `writeEnabled` false, nothing is written", _is_switched_off),
    Feature("eviction-guard", "A write that would drop the oldest lesson is refused", _must_not_evict),
]
