"""A rule file's fields as they are written, which show the features that it uses."""

from ..ttsr._front_matter import split_front_matter
from ..ttsr._rule import is_file_glob, strings

__all__ = ["is_file_glob", "split_front_matter", "strings"]
