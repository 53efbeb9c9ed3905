"""The text that a tag and a patch refer to, which for a notebook is not the file's, and the course of a patch."""

from ..hashline._generated import looks_generated
from ..hashline._hunks import Action, Place
from ..hashline._survey import Course, survey
from ..hashline._text import editable

__all__ = ["Action", "Course", "Place", "editable", "looks_generated", "survey"]
