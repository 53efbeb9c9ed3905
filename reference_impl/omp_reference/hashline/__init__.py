"""Hashline, omp's edit format, as pure functions that give omp's bytes, and as a `Session` of reads and edits.

>>> text = "ash\\nbirch\\n"
>>> apply(f"[notes.txt#{tag(text)}]\\nPUT 2.=2:\\n+oak\\n", {"notes.txt": text})
{'notes.txt': 'ash\\noak\\n'}

docs/hashline-format.md describes the format. omp's engine is Rust, and each module here names the file that it answers
to in omp's crates/pi-edit/src or crates/pi-ast/src. Names "in omp 17" are those of the earlier TypeScript engine.
"""

from ._engine import apply
from ._excerpts import Excerpt
from ._refusal import Refusal
from ._session import Reply, Session
from ._text import tag, view

__all__ = ["Excerpt", "Refusal", "Reply", "Session", "apply", "tag", "view"]
