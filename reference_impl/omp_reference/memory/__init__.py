"""omp's project memory, byte for byte.

A project's folder is `<root>/<project key>/` and holds `learned.md` and `memory_summary.md`.
Files go in and come out as bytes, with None for no file; only `find_root` and `find_budget` look at the machine.
omp's faults are reproduced, never corrected.

docs/memory.md is the manual. Each module names the upstream code that it answers to: src/ is that of the package
@oh-my-pi/pi-coding-agent, and pi-utils/ is @oh-my-pi/pi-utils.
"""

from ._cleaning import clean
from ._dotenv import find_root
from ._injection import Injection, inject
from ._lessons import MAX_LESSONS, Write, learn
from ._locations import LESSONS_FILE, SUMMARY_FILE, project_key, root
from ._redaction import redact
from ._settings import find_budget

__all__ = [
    "LESSONS_FILE",
    "MAX_LESSONS",
    "SUMMARY_FILE",
    "Injection",
    "Write",
    "clean",
    "find_budget",
    "find_root",
    "inject",
    "learn",
    "project_key",
    "redact",
    "root",
]
