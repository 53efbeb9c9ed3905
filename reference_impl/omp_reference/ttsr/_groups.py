"""Two rules of JavaScript about a regex's groups, which `regress` does not always keep."""

from collections.abc import Iterator
from typing import NamedTuple


class _Open(NamedTuple):
    references: tuple[str, ...]
    """The ways to refer to this group."""
    taken: set[str]
    """The names given in the alternative that is being read."""
    beside: set[str]
    """The names given in earlier alternatives."""


def mended(tokens: list[str]) -> Iterator[str]:
    """A reference from inside its own group matches nothing. Raises ValueError for a name that may be set twice."""
    stack, count = [_Open((), set(), set())], 0
    for token, following in zip(tokens, [*tokens[1:], ""], strict=False):
        if token == "|":
            stack[-1].beside.update(stack[-1].taken)
            stack[-1].taken.clear()
        elif token == ")" and len(stack) > 1:
            closed = stack.pop()
            stack[-1].taken.update(closed.taken, closed.beside)
        elif token.startswith("(?<") and token.endswith(">"):
            name, count = token[2:], count + 1
            if any(name in group.taken for group in stack):
                raise ValueError(f"two groups that can both match are named {name}")
            stack[-1].taken.add(name)
            stack.append(_Open((f"\\{count}", f"\\k{name}"), set(), set()))
        elif token.startswith("("):
            count += token == "("
            stack.append(_Open((f"\\{count}",) * (token == "("), set(), set()))
        elif token.startswith("\\") and any(token in group.references for group in stack):
            number_goes_on = token[1:].isdigit() and following.isascii() and following.isdigit()
            token = token if number_goes_on else "(?:)"
        yield token
