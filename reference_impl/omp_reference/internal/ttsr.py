"""The two matchers behind `Monitor`, by which a declared divergence is recognised."""

from .._releases import BASELINE
from ..ttsr._regex import Condition
from ..ttsr._syntax import matches

__all__ = ["BASELINE", "Condition", "matches"]
