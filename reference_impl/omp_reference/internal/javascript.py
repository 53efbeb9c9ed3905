"""Strings as JavaScript counts, trims and reads them."""

from .._js import WHITESPACE, length, read_text, to_bytes, trim, trim_start, well_formed

__all__ = ["WHITESPACE", "length", "read_text", "to_bytes", "trim", "trim_start", "well_formed"]
