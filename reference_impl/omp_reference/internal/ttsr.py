"""The matcher of AST patterns, by which a declared divergence is recognised."""

from ..ttsr._syntax import matches

__all__ = ["matches"]
