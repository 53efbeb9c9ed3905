"""omp's stream rules (TTSR): rules that stay out of the prompt until the model's output matches them.

`parse_rule` reads a rule file. A `Monitor` applies rules to the replies of one session.
"""

from omp_reference._grammars import MissingGrammarError
from omp_reference.ttsr._monitor import Monitor, Settings, ToolCall, Verdict
from omp_reference.ttsr._regex import SearchLimitError
from omp_reference.ttsr._rule import Rule, parse_rule
from omp_reference.ttsr._scope import Stream

__all__ = [
    "MissingGrammarError",
    "Monitor",
    "Rule",
    "SearchLimitError",
    "Settings",
    "Stream",
    "ToolCall",
    "Verdict",
    "parse_rule",
]
