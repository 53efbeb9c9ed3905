"""A rule file, and whether a piece of output breaks it.

Answers to `buildRuleFromMarkdown` in omp's `discovery/helpers.ts`, to `parseRuleConditionAndScope` and
`ruleAppliesToAgent` in `capability/rule.ts`, and to `bucketRules` in `capability/rule-buckets.ts`.

A rule's regexes come from the first of `condition`, `ttsr_trigger` and `ttsrTrigger` that has a value. Each is
trimmed, and one that is no string or does not compile is left out. One that looks like a file glob is no regex:
it adds edits and writes of those files to the scope, and if no regex remains the rule matches anything there.

A rule with a condition and a scope watches the stream. Any other is in every prompt if it has `alwaysApply`, and
else is offered to the model if it has a `description`. A rule with no body, with `enabled: false`, or whose
`agents` do not name this agent is not used.
"""

import contextlib
import re
from dataclasses import dataclass
from typing import Literal, get_args

from omp_reference import _js
from omp_reference._releases import BASELINE, has
from omp_reference.ttsr._front_matter import split_front_matter
from omp_reference.ttsr._glob import Glob
from omp_reference.ttsr._regex import Condition, GrowingText
from omp_reference.ttsr._scope import Stream, Watch, read_scope, split_words
from omp_reference.ttsr._syntax import has_structure

InterruptMode = Literal["always", "prose-only", "tool-only", "never"]
Role = Literal["stream", "always", "on-request", "unused"]

_CONDITION_KEYS = ("condition", "ttsr_trigger", "ttsrTrigger")


@dataclass(frozen=True)
class Rule:
    """A rule file as omp understands it. `parse_rule` makes one."""

    name: str
    body: str
    conditions: tuple[str, ...]
    """The regexes as written, with those that do not compile."""
    ast_conditions: tuple[str, ...]
    interrupt_mode: InterruptMode | None
    """None leaves it to the settings."""
    _regexes: tuple[Condition, ...]
    _watches: tuple[Watch, ...]
    _globs: tuple[Glob, ...]
    _agents: tuple[str, ...]
    _judged: bool
    _role: Role

    def role(self, agent: str = "main") -> Role:
        """How the body reaches that agent's model: on a match, in every prompt, or if it asks."""
        return self._role if self.applies_to(agent) else "unused"

    def applies_to(self, agent: str) -> bool:
        name = _js.lower(_js.trim(agent))
        return not self._agents or any(word == name or Glob(word).matches(name) for word in self._agents)

    def matches_text(self, text: str, stream: Stream) -> bool:
        """Whether a regex of the rule occurs in output that the rule watches. Raises SearchLimitError."""
        return self.watches(stream) and self.is_broken_by(GrowingText(text))

    def is_broken_by(self, text: GrowingText) -> bool:
        return any(map(text.has, self._regexes))

    def matches_syntax(self, code: str, stream: Stream) -> bool:
        """Whether an AST pattern of the rule occurs in code that a watched tool call writes."""
        return self.watches_syntax(stream) and has_structure(code, stream.paths, self.ast_conditions)

    def watches_syntax(self, stream: Stream) -> bool:
        return stream.source == "tool" and bool(self.ast_conditions) and self.watches(stream)

    def watches(self, stream: Stream) -> bool:
        """Whether the rule's scope and globs take in this stream."""
        if self._judged or not any(watch.covers(stream) for watch in self._watches):
            return False
        return not self._globs or any(glob.matches_path(path) for glob in self._globs for path in stream.paths)


def parse_rule(name: str, markdown: str, *, omp: str = BASELINE) -> Rule:
    """Read a rule as release `omp` does. Nothing is refused: what omp cannot use has the role `unused`."""
    fields, body = split_front_matter(markdown)
    written = strings(next((fields[key] for key in _CONDITION_KEYS if fields.get(key) is not None), None))
    file_globs = list(filter(is_file_glob, written))
    conditions = [item for item in written if item not in file_globs] or ([".*"] if file_globs else [])
    ast_conditions = strings(fields.get("astCondition"))
    watches = read_scope(
        split_words(strings(fields.get("scope")))
        + [f"tool:{tool}({glob})" for glob in file_globs for tool in ("edit", "write")]
    )
    regexes = []
    for source in conditions:
        with contextlib.suppress(ValueError):
            regexes.append(Condition(source, omp))
    question = fields.get("question") if has(omp, "a rule with a question never fires on the stream") else None
    judged = isinstance(question, str) and bool(_js.trim(question))
    agents = split_words(strings(fields.get("agents")))
    return Rule(
        name=name,
        body=body,
        conditions=tuple(conditions),
        ast_conditions=tuple(ast_conditions),
        interrupt_mode=next((mode for mode in get_args(InterruptMode) if mode == fields.get("interruptMode")), None),
        _regexes=tuple(regexes),
        _watches=watches,
        _globs=tuple(map(Glob, strings(fields.get("globs")))),
        _agents=tuple(",".join(map(_js.trim, _js.lower(word).split(","))) for word in agents),
        _judged=judged,
        _role=_role(fields, body, watching=bool(watches and (regexes or ast_conditions or judged))),
    )


def _role(fields: dict[str, object], body: str, *, watching: bool) -> Role:
    if fields.get("enabled") is False or not body:
        return "unused"
    if watching:
        return "stream"
    if fields.get("alwaysApply") is True:
        return "always"
    description = fields.get("description")
    return "on-request" if isinstance(description, str) and description else "unused"


def strings(value: object) -> list[str]:
    """The distinct strings of a field that holds one or a list, trimmed. Anything else in it is ignored."""
    items = value if isinstance(value, list) else [value]
    return list(dict.fromkeys(filter(None, (_js.trim(item) for item in items if isinstance(item, str)))))


def is_file_glob(condition: str) -> bool:
    """Whether omp takes a condition for "any edit or write of these files". `https?://` is one."""
    chars = set(condition)
    if chars & set("\\^$+|()"):
        return False
    if "/" in chars:
        return bool(chars & set("?*[]{}"))
    return bool(re.fullmatch(rf"\*\.[^{_js.WHITESPACE}]+", condition))
