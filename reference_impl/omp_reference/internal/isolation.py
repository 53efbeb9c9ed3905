"""How an output schema is read, which shows its dialect."""

from ..isolation._dialects import as_json_schema
from ..isolation._json import parse_or

__all__ = ["as_json_schema", "parse_or"]
