"""The release that the reference follows unless told otherwise."""

from .._releases import BASELINE

__all__ = ["BASELINE"]
