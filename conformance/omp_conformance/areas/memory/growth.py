"""How far the arguments of the memory operations grow."""

from omp_conformance.inputs.growth import Growth

_LESSON = {"content": 40_000, "context": 20_000}

GROWTH = {
    "memory.redact": Growth(effort=3),
    "memory.learn": Growth(longest=_LESSON),
    "memory.project_key": Growth(longest={"cwd": 1000}, effort=2),
    "memory.root": Growth(longest=dict.fromkeys(("env.*", "home", "cwd", "existing.*"), 400)),
}
