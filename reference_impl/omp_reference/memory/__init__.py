"""omp's project memory, byte for byte.

A project's folder is `<root>/<project key>/` and holds `learned.md` and `memory_summary.md`.
Files go in and come out as bytes, with None for no file; only `find_root` looks at the machine.
omp's faults are reproduced, never corrected.
"""

from ._cleaning import clean
from ._injection import Injection, inject
from ._lessons import MAX_LESSONS, Write, learn
from ._locations import LESSONS_FILE, SUMMARY_FILE, find_root, project_key, root
from ._redaction import redact

__all__ = [
    "LESSONS_FILE",
    "MAX_LESSONS",
    "SUMMARY_FILE",
    "Injection",
    "Write",
    "clean",
    "find_root",
    "inject",
    "learn",
    "project_key",
    "redact",
    "root",
]
