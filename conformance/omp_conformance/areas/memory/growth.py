"""How far the arguments of the memory operations grow."""

from omp_conformance.inputs.growth import Growth

_LESSON = {"content": 40_000, "context": 20_000}
_FILES = {"file": "*learned.md", "summary": "*memory_summary.md"}

GROWTH = {
    "memory.redact": Growth(telling=lambda args, ok: ok["text"] != args["text"], effort=2),
    "memory.learn": Growth(longest=_LESSON, kept_in=_FILES),
    "memory.inject": Growth(kept_in=_FILES),
    "memory.inject_within": Growth(kept_in=_FILES, effort=0.5),
    "memory.project_key": Growth(longest={"cwd": 1000}, effort=2),
    "memory.root": Growth(longest=dict.fromkeys(("env.*", "home", "cwd", "existing.*"), 400)),
}
