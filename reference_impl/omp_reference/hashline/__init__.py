"""Hashline, omp's edit format, as pure functions that give omp's bytes.

>>> text = "ash\\nbirch\\n"
>>> apply(f"[notes.txt#{tag(text)}]\\nPUT 2.=2:\\n+oak\\n", {"notes.txt": text})
{'notes.txt': 'ash\\noak\\n'}
"""

from ._engine import apply
from ._refusal import Refusal
from ._text import tag, view

__all__ = ["Refusal", "apply", "tag", "view"]
