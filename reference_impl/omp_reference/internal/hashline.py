"""The text that a tag and a patch refer to, which for a notebook is not the file's."""

from ..hashline._text import editable

__all__ = ["editable"]
