"""Strings as JavaScript counts, trims and reads them."""

from .._js import length, read_text, to_bytes, trim, trim_start

__all__ = ["length", "read_text", "to_bytes", "trim", "trim_start"]
