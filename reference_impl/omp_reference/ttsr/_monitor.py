"""The stream monitor: hears a model's reply as it arrives, and says when to cut it and which rules to send.

Answers to `TtsrManager` in omp's `export/ttsr.ts` and `TtsrCoordinator` in `session/ttsr-coordinator.ts`. The text,
the thinking and each tool call of a reply are searched apart, and after every chunk.

A rule that matches reaches the model in one of three ways, by its interrupt mode and the stream:

    it may interrupt this stream   the reply is cut, and the retry carries the rule
    it may not, in a tool call     the tool runs, and its result carries the rule
    it may not, in prose           the rule waits until the model stops calling tools, then follows

A call's text is the last code that it gave, or its whole arguments once it has ended, plus the chunks since. Code
that has been tried against AST patterns is not tried again in the same call, even under another path.

Once sent, a rule is *spent*: for good, or until `repeat_gap` more replies have ended.
"""

import posixpath
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import PurePosixPath
from typing import Literal

from omp_reference import _js
from omp_reference.ttsr._regex import GrowingText, SearchLimitError
from omp_reference.ttsr._rule import InterruptMode, Rule
from omp_reference.ttsr._scope import Source, Stream

_INTERRUPTS: dict[str, tuple[Source, ...]] = {
    "always": ("text", "thinking", "tool"),
    "prose-only": ("text", "thinking"),
    "tool-only": ("tool",),
    "never": (),
}


@dataclass(frozen=True, kw_only=True)
class Settings:
    """omp's `ttsr.*` settings, with its defaults."""

    enabled: bool = True
    interrupt_mode: InterruptMode = "always"
    context_mode: Literal["discard", "keep"] = "discard"
    repeat_mode: Literal["once", "after-gap"] = "once"
    repeat_gap: int = 10
    disabled_rules: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        for name, allowed in [
            ("interrupt_mode", tuple(_INTERRUPTS)),
            ("context_mode", ("discard", "keep")),
            ("repeat_mode", ("once", "after-gap")),
        ]:
            if getattr(self, name) not in allowed:
                raise ValueError(f"{name} is {getattr(self, name)!r}; it must be one of {', '.join(allowed)}")


@dataclass(frozen=True)
class ToolCall:
    """A tool call, as far as it has arrived."""

    id: str
    name: str
    arguments: Mapping[str, object] = field(default_factory=dict)
    code: Mapping[str, str] = field(default_factory=dict)
    """For a tool that writes files, the new text by path. Rules then see this in place of the arguments."""


@dataclass(frozen=True)
class Verdict:
    """What the agent is to do after a reply."""

    interrupted: bool
    keep_reply: bool
    inject: tuple[Rule, ...]
    """To send in a message of their own before the model is asked again."""
    reminders: Mapping[str, tuple[Rule, ...]]
    """By call id: to put in front of that tool's result."""


@dataclass
class _Heard:
    """What one stream has said in this reply."""

    text: GrowingText = field(default_factory=GrowingText)
    parsed: str | None = None
    """The code that AST patterns were last tried on."""


@dataclass
class _Reply:
    heard: dict[Source | tuple[str, ...], _Heard] = field(default_factory=lambda: defaultdict(_Heard))
    """By the kind of prose, or by a call's id and, if it has a text for each file, the path."""
    watchers: dict[Stream, list[Rule]] = field(default_factory=dict)
    noted: dict[str, Rule] = field(default_factory=dict)
    reminders: dict[str, tuple[Rule, ...]] = field(default_factory=dict)
    calls_tools: bool = False
    interrupted: bool = False


class Monitor:
    """Watches one session. Each `hear…` method returns True when the reply must be cut there.

    `cwd` is the project folder, against which a tool's paths are read. To resume a session, pass the
    `sent` of its last monitor. A `hear…` method raises SearchLimitError if it has to give up a rule's search;
    the other rules have then heard the chunk, and `end_reply` reports them.

    Monitors share nothing that changes, so threads and forked processes may each have one over the same rules.
    """

    def __init__(
        self,
        rules: Iterable[Rule],
        settings: Settings | None = None,
        *,
        cwd: str = "/",
        agent: str = "main",
        sent: Iterable[str] = (),
    ) -> None:
        self._settings = settings or Settings()
        self._cwd = cwd
        disabled = set(map(_js.trim, self._settings.disabled_rules))
        self._rules: dict[str, Rule] = {}
        for rule in rules:
            if self._settings.enabled and rule.name not in disabled and rule.role(agent) == "stream":
                self._rules.setdefault(rule.name, rule)
        self._sent = set(sent)
        self._spent_at = dict.fromkeys(self._sent, 0)
        self._replies = 0
        self._waiting: list[dict[str, Rule]] = []
        self._reply = _Reply()

    @property
    def sent(self) -> frozenset[str]:
        """The names of the rules that have reached the model. Store them with the session."""
        return frozenset(self._sent)

    def hear_text(self, chunk: str) -> bool:
        return self._hear_prose(chunk, Stream("text"))

    def hear_thinking(self, chunk: str) -> bool:
        return self._hear_prose(chunk, Stream("thinking"))

    def hear_call(self, call: ToolCall, chunk: str) -> bool:
        """Hear the next piece of a call's JSON arguments; `call` already includes it."""
        if not call.code:
            self._reply.heard[call.id,].text.extend(chunk)
        return self._hear_call(call)

    def hear_call_end(self, call: ToolCall) -> bool:
        """Hear that a call is complete. Only now are AST patterns tried."""
        if not call.code:
            self._reply.heard[call.id,].text.become(_js.stringify(call.arguments))
        if self._hear_call(call):
            return True
        matched: list[Rule] = []
        for heard, code, stream in self._files(call):
            rules = [rule for rule in self._rules.values() if self._is_armed(rule) and rule.watches_syntax(stream)]
            if rules and code != heard.parsed and any(PurePosixPath(path).suffix for path in stream.paths):
                matched += [rule for rule in rules if rule.matches_syntax(code, stream)]
                heard.parsed = code
        return self._act(matched, "tool", call.id)

    def end_reply(self) -> Verdict:
        """Close a reply, whole or cut. No match spans two replies."""
        reply, self._reply = self._reply, _Reply()
        self._replies += 1
        if reply.interrupted:
            # The reminders of a cut reply are lost with its calls, yet they stay spent.
            inject, reminders = reply.noted, {}
        else:
            self._waiting += [reply.noted] if reply.noted else []
            inject = self._waiting.pop(0) if self._waiting and not reply.calls_tools else {}
            reminders = reply.reminders
        self._spent_at |= dict.fromkeys(inject, self._replies)
        self._sent.update(inject, (rule.name for rules in reminders.values() for rule in rules))
        keep_reply = not reply.interrupted or self._settings.context_mode == "keep"
        return Verdict(reply.interrupted, keep_reply, tuple(inject.values()), reminders)

    def _hear_prose(self, chunk: str, stream: Stream) -> bool:
        text = self._reply.heard[stream.source].text
        text.extend(chunk)
        return self._search([(text, stream)], stream.source)

    def _hear_call(self, call: ToolCall) -> bool:
        self._reply.calls_tools = True
        views = []
        for heard, code, stream in self._files(call):
            heard.text.become(code)
            views.append((heard.text, stream))
        views = views or [(self._reply.heard[call.id,].text, self._stream(call, _named_paths(call.arguments)))]
        return self._search(views, "tool", call.id)

    def _search(self, views: list[tuple[GrowingText, Stream]], source: Source, call_id: str = "") -> bool:
        """A search that is given up is raised only once the other rules have had their effect."""
        matched, given_up = [], None
        for text, stream in views:
            if stream not in self._reply.watchers:
                self._reply.watchers[stream] = [rule for rule in self._rules.values() if rule.watches(stream)]
            for rule in filter(self._is_armed, self._reply.watchers[stream]):
                try:
                    if rule.is_broken_by(text):
                        matched.append(rule)
                except SearchLimitError as error:
                    given_up = given_up or SearchLimitError(f"Rule {rule.name}: {error}")
        cut = self._act(matched, source, call_id)
        if given_up:
            raise given_up
        return cut

    def _files(self, call: ToolCall) -> Iterator[tuple[_Heard, str, Stream]]:
        """omp's `write` has one text, under each path that the call names. Other tools have one for each file."""
        for path, code in call.code.items():
            if call.name == "write" and len(call.code) == 1:
                yield self._reply.heard[call.id,], code, self._stream(call, [*_named_paths(call.arguments), path])
            else:
                yield self._reply.heard[call.id, path], code, self._stream(call, [path])

    def _stream(self, call: ToolCall, paths: Iterable[str]) -> Stream:
        return Stream("tool", call.name, tuple(form for path in paths for form in _spellings(path, self._cwd)))

    def _is_armed(self, rule: Rule) -> bool:
        spent_at = self._spent_at.get(rule.name)
        if spent_at is None:
            return True
        return self._settings.repeat_mode == "after-gap" and self._replies - spent_at >= self._settings.repeat_gap

    def _act(self, matched: list[Rule], source: Source, call_id: str) -> bool:
        """One rule that may interrupt takes along all that matched with it."""
        reply, default = self._reply, self._settings.interrupt_mode
        reply.interrupted |= any(source in _INTERRUPTS[rule.interrupt_mode or default] for rule in matched)
        for rule in matched:
            if reply.interrupted or source != "tool":
                if not any(rule.name in batch for batch in self._waiting):
                    reply.noted.setdefault(rule.name, rule)
            elif not any(rule in rules for rules in reply.reminders.values()):
                reply.reminders[call_id] = (*reply.reminders.get(call_id, ()), rule)
                self._spent_at[rule.name] = self._replies
        return reply.interrupted


def _named_paths(arguments: Mapping[str, object]) -> Iterator[str]:
    """The strings under any key that ends in `path`, and in lists under any that ends in `paths`."""
    for key, value in arguments.items():
        if key.lower().endswith("path") and isinstance(value, str):
            yield value
        elif key.lower().endswith("paths") and isinstance(value, list):
            yield from (item for item in value if isinstance(item, str))


def _spellings(path: str, cwd: str) -> list[str]:
    """A path as given, without a leading `./`, absolute, and relative to the project if it lies inside."""
    path = _js.trim(path)
    if not path:
        return []
    given = path.replace("\\", "/")
    absolute = posixpath.normpath(posixpath.join("/", cwd, path)).replace("//", "/")
    relative = posixpath.relpath(absolute, cwd).replace("\\", "/")
    if path.startswith("/") and path.endswith("/"):  # Node keeps the last slash of a path that is absolute already.
        absolute = posixpath.join(absolute, "")
    inside = relative != "." and relative.partition("/")[0] != ".."
    return [given, given.removeprefix("./"), absolute.replace("\\", "/"), *([relative] if inside else [])]
