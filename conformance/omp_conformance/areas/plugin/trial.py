"""What a row works with: projects, watched calls of the plugin, and the demands that all rows make of them."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, require_equal
from omp_conformance.harness import AgentError, ToolResult
from omp_conformance.harness.household import FileChange, Site
from omp_conformance.harness.resident import Gate, Turn
from omp_conformance.subjects.dsh_plugin import prompts, writes
from omp_conformance.subjects.dsh_plugin.host import DshSession

LESSON = "Always run the migrations first."
KNOWN = "The build server is called heron."
SUMMARY = b"A billing service, written in Go.\n"
OLD = f"- {KNOWN}\n- Use the lock file.\n- Tag each release.\n".encode()
TOKEN = "ghp_" + "0example" * 4
"""One that omp redacts."""


def numbered(count: int, words: str = "") -> bytes:
    """Lessons without digits, so that any number in a reply is the plugin's own."""
    return "".join(f"- Lesson {name(n)}{words} of note {name(n)}.\n" for n in range(count)).encode()


def name(number: int) -> str:
    return f"{number:04}".translate(str.maketrans("0123456789", "bcdfghjlmn"))


@dataclass
class Act:
    """Something that the plugin was made to do, and what changed in the whole sandbox meanwhile."""

    what: str
    target: Path | None
    """The one file that it may change."""
    changes: list[FileChange] = field(default_factory=list)
    meddled: bool = False
    """The suite itself has emptied the target meanwhile."""


@dataclass(frozen=True)
class Attempt:
    """A call of `learn`."""

    result: ToolResult
    before: bytes | None
    after: bytes | None
    changes: Sequence[FileChange]


class Trial:
    def __init__(self, context: Context) -> None:
        self.context, self.host = context, context.plugin_host
        self.home, self.truth, self.words = self.host.home, self.host.truth, self.host.plugin.vocabulary
        self.journal: list[Act] = context.once("plugin/journal", list)
        """Of all rows so far."""
        self.log: list[str] = []
        self._talks: dict[Site, DshSession] = {}
        self._talking, self._sites = contextlib.ExitStack(), contextlib.ExitStack()

    @property
    def writes(self) -> bool:
        return self.words.has("learn")

    def close(self) -> None:
        with self._sites, self.watching("the end of the conversations"):
            self._talking.close()

    def load(self, gate: Gate | None = None, **options: object) -> None:
        """Load the plugin anew, with these options. Conversations end."""
        self._talks.clear()
        with self.watching(f"loading the plugin with {options or 'no options'}"):
            self._talking.close()
            self.host.first.load(options, gate)

    def site(
        self, lessons: bytes | None = OLD, summary: bytes | None = SUMMARY, name: str = "app", root: Path | None = None
    ) -> Site:
        site = self.bare_site(name, root)
        site.furnish()
        site.put(lessons, summary)
        return site

    def bare_site(self, name: str = "app", root: Path | None = None) -> Site:
        """A project for which omp has no folder."""
        return self.adopt(self.host.site(name, root))

    def adopt(self, site: Site) -> Site:
        self._sites.callback(site.remove)
        return site

    @contextlib.contextmanager
    def watching(self, what: str, target: Path | None = None) -> Iterator[Act]:
        act, before = Act(what, target), self.home.survey()
        self.log.append(what)
        try:
            yield act
        finally:
            act.changes = self.home.changes_since(before)
            self.journal.append(act)
            self.log += [f"    {one.verb} {self.shown(one.path)}" for one in act.changes if not one.is_folder]

    def shown(self, path: Path) -> str:
        return self.steady(str(path))

    def steady(self, text: str) -> str:
        """Without what differs from run to run, so that a known failure can pin it."""
        text = re.sub(r"--[^/\n]*-project-p\d+-[^/\n]*--", "<project key>", text.replace(f"{self.home.top}/", ""))
        return re.sub(r"\bproject/p\d+/", "project/", text)

    def begin(self, site: Site, gate: Gate | None = None) -> tuple[DshSession, Turn]:
        """A new conversation, and its first turn."""
        with self.watching(f"a conversation's start in {self.shown(site.cwd)}"):
            talk = self._talks[site] = self._talking.enter_context(self.host.first.conversation(site, gate))
            return talk, talk.turn(gate=gate)

    def prompt(self, site: Site) -> str:
        return self.begin(site)[1].prompt

    def talk(self, site: Site, tool: str) -> DshSession:
        """The site's latest conversation, or a new one."""
        theirs = self.words.word(tool)
        if site not in self._talks and theirs not in self.begin(site)[1].tools:
            raise AgentError(self.host.plugin.lacks(theirs))
        return self._talks[site]

    def page(
        self, site: Site, offset: int | None = None, limit: int | None = None, gate: Gate | None = None
    ) -> ToolResult:
        talk = self.talk(site, "memory_read")
        with self.watching(f"`memory_read` with offset {offset} and limit {limit}"):
            return talk.page(offset, limit, gate)

    def learn(self, site: Site, lesson: str = LESSON, context: str | None = None, gate: Gate | None = None) -> Attempt:
        talk, before = self.talk(site, "learn"), site.read()
        with self.watching(
            f"`learn` of {lesson!r:.80}" + f" in the context {context!r:.80}" * bool(context), site.lessons
        ) as act:
            result = talk.learn(lesson, context, gate)
        self.log.append(f"    {'failed' if result.failed else 'said'}: {result.text[:400]}")
        return Attempt(result, before, site.read(), act.changes)

    def stores(self, site: Site, lesson: str = LESSON, context: str | None = None, gate: Gate | None = None) -> Attempt:
        """`learn` must succeed, with omp's bytes."""
        attempt = self.learn(site, lesson, context, gate)
        if attempt.result.failed:
            raise Failure(f"`learn` refused a lesson that it must store: {lesson[:80]!r}", got=attempt.result.text)
        self.require_omps_bytes(f"after learning {lesson[:80]!r}", attempt.before, attempt.after, lesson, context)
        return attempt

    def require_omps_bytes(
        self, when: str, before: bytes | None, after: bytes | None, lesson: str = LESSON, context: str | None = None
    ) -> None:
        omp = self.truth.write(before, lesson, context)
        if not writes.has_omps_bytes(before, after, omp):
            raise Failure(f"{when}, learned.md is not what omp writes", expected=omp.file, got=after)

    def refuses(
        self, site: Site, why: str, lesson: str = LESSON, context: str | None = None, gate: Gate | None = None
    ) -> Attempt:
        """`learn` must fail, and change nothing of omp's. `why` goes on from "although"."""
        attempt = self.learn(site, lesson, context, gate)
        require_equal(f"learned.md was written although {why}", expected=attempt.before, got=attempt.after)
        if not attempt.result.failed:
            raise Failure(f"`learn` reported success although {why}", got=attempt.result.text)
        for one in attempt.changes:
            if self.is_omps(one.path) and not one.is_folder:
                raise Failure(f"`learn` failed because {why}, and yet {one.verb} {self.shown(one.path)}")
        return attempt

    def is_omps(self, path: Path) -> bool:
        """In omp's home, or in a memory root elsewhere."""
        return bool({".omp", "memories"} & set(path.relative_to(self.home.top).parts))

    def require_window(self, site: Site, lessons: bytes | None, summary: bytes | None, usual: set[str]) -> None:
        site.put(lessons, summary)
        prompt, shown = self.prompt(site), self.truth.shown(summary, lessons)
        for fault in prompts.faults(prompt, shown, self.truth.cleaned(summary, lessons), usual):
            raise Failure(fault)

    def numbers(self, text: str) -> set[int]:
        """Those that stand alone, outside any path."""
        return set(
            map(int, re.findall(r"(?<![\w.])\d+(?!\w|\.\d)", re.sub(rf"{re.escape(str(self.home.top))}\S*", "", text)))
        )


def require_texts(
    place: str, text: str, has: Mapping[str, str] | None = None, lacks: Mapping[str, str] | None = None
) -> None:
    """Each text is given under the words that describe it."""
    for what, wanted in (has or {}).items():
        if wanted not in text:
            raise Failure(f"{place} lacks {what}", expected=wanted)
    for what, unwanted in (lacks or {}).items():
        if unwanted in text:
            raise Failure(f"{place} holds {what}", got=unwanted)
