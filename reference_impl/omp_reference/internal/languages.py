"""omp's languages, which the generators cover and which a request may need."""

from .._grammars import Unparsable, parse
from .._languages import AST_GREP, LANGUAGES, Language, for_edit, for_rule

__all__ = ["AST_GREP", "LANGUAGES", "Language", "Unparsable", "for_edit", "for_rule", "parse"]
