"""Plays memory requests through a plugin's own tools and prompt."""

import contextlib
import functools
import time
from collections.abc import Callable

from omp_conformance.harness import AgentError, Hung, TurnFailed
from omp_conformance.harness.household import Site
from omp_conformance.harness.resident import Died
from omp_conformance.protocol.messages import CRASHED, HUNG, LEFT_OUT, Answer, Json, Request, pack, unpack

from . import SHARES, prompts, writes
from .host import DshSession, Host, OptionRefused

_GUARDED = Answer(kind=LEFT_OUT, message="a guard refused it")
_SAMPLE = "The first lesson of the project."


class PluginSubject:
    """Where the plugin keeps to the relation, the answer is omp's own. Otherwise it is the plugin's file, or
    omp's answer with a `problem` added: a prompt in a plugin's own words cannot be taken apart.

    The host's oracle must be one that nobody else is pipelining requests to.
    """

    shares = SHARES

    def __init__(self, name: str, host: Host) -> None:
        self.name, self._host, self._truth, self._tenant = name, host, host.truth, host.first
        self._plays: dict[str, Callable[[Json], Answer | str | None]] = {
            "memory.inject": self._inject,
            "memory.project_key": self._project_key,
        }
        if host.plugin.vocabulary.has("learn"):
            self._plays |= {"memory.learn": self._learn, "memory.redact": self._redact}
        self.ops = frozenset(self._plays)
        self.waited = 0.0
        """Seconds spent on answers."""
        self._talk: DshSession | None = None
        self._talking = contextlib.ExitStack()

    def supports(self, op: str) -> bool:
        return op in self.ops

    def ask(self, request: Request) -> Answer:
        self._tenant.start()
        started = time.monotonic()
        try:
            wrong = self._plays[request.op](request.args)
        except (TurnFailed, OptionRefused) as error:
            wrong = str(error)
        except (Died, Hung) as error:
            return Answer(kind=HUNG if isinstance(error, Hung) else CRASHED, message=str(error))
        finally:
            self.waited += time.monotonic() - started
        if isinstance(wrong, Answer):
            return wrong
        omp = self._truth.oracle.ask(request)
        return Answer({**(omp.ok or {}), "problem": wrong}) if wrong else omp

    def close(self) -> None:
        self._talking.close()

    @functools.cached_property
    def _site(self) -> Site:
        site = self._host.site()
        site.folder.mkdir(parents=True)
        return site

    @functools.cached_property
    def _usual(self) -> set[str]:
        return prompts.own_words(self._prompt(self._site, f"- {_SAMPLE}\n".encode(), b"A summary.\n"))

    @functools.cached_property
    def _needs_turns(self) -> bool:
        """Whether the plugin gives its memory to the model in another way than by the system prompt."""
        self._site.put(f"- {_SAMPLE}\n".encode())
        with self._tenant.conversation(self._site) as talk:
            return _SAMPLE not in talk.dsh.system_prompt(talk.id)

    def _prompt(self, site: Site, file: bytes | None, summary: bytes | None) -> str:
        self._tenant.require({})
        needs_turns = self._needs_turns
        site.put(file, summary)
        with self._tenant.conversation(site) as talk:
            return talk.turn().prompt if needs_turns else talk.dsh.system_prompt(talk.id)

    def _conversation(self) -> DshSession:
        """One serves all writes: to begin one costs more than a write."""
        if not (self._talk and self._talk.dsh.alive):
            self._talk = self._talking.enter_context(self._tenant.conversation(self._site))
            tool = self._host.plugin.vocabulary.word("learn")
            if tool not in self._talk.turn().tools:
                self._talk = None
                raise AgentError(self._host.plugin.lacks(tool))
        return self._talk

    def _learn(self, args: Json) -> Answer | None:
        before, lesson, context = unpack(args["file"]), args["content"], args["context"]
        omp = self._truth.write(before, lesson, context)
        ground = writes.ground_for_refusal(before, lesson, context, omp)
        evicting = ground == "eviction" and self._host.plugin.vocabulary.has("evictionPolicy")
        if evicting:
            ground = "guard" if writes.may_be_guarded(lesson, context, omp) else None
        self._tenant.require({"evictionPolicy": "omp-parity"} if evicting else {})
        talk = self._conversation()
        self._site.put(before)
        result = talk.learn(lesson, context)
        after = self._site.read()
        if not result.failed:
            return None if writes.has_omps_bytes(before, after, omp) else Answer({"file": pack(after), "stored": True})
        if after != before:
            return Answer({"file": pack(after), "stored": False, "problem": "the call failed, and changed the file"})
        if ground is None:
            return Answer(kind="refused", message=result.text.replace(str(self._site.folder), "…"))
        return _GUARDED if ground == "guard" else None

    def _redact(self, args: Json) -> Answer | None:
        wrong = self._learn({"file": None, "content": args["text"], "context": None})
        if not (wrong and wrong.ok):
            return wrong
        line = (unpack(wrong.ok["file"]) or b"").decode(errors="replace").removeprefix("- ").removesuffix("\n")
        return Answer({"text": line, "problem": "as a lesson, this is not stored as omp stores it"})

    def _inject(self, args: Json) -> Answer | str | None:
        if "budget" in args:
            return Answer(kind=LEFT_OUT)
        files, usual = (unpack(args["summary"]), unpack(args["file"])), self._usual
        prompt = self._prompt(self._site, files[1], files[0])
        for fault in prompts.faults(prompt, self._truth.shown(*files), self._truth.cleaned(*files), usual):
            return fault
        return None

    def _project_key(self, args: Json) -> Answer | str | None:
        """The path is played below a folder of ours, on this machine's platform."""
        name = args["cwd"].lstrip("/")
        if ".." in name.split("/"):
            return Answer(kind=LEFT_OUT)
        try:
            name.encode()
            site = self._host.site(name)
            site.folder.mkdir(parents=True)
        except (OSError, ValueError):  # No folder can have this name.
            return Answer(kind=LEFT_OUT)
        try:
            found = _SAMPLE in self._prompt(site, f"- {_SAMPLE}\n".encode(), None)
        finally:
            site.remove()
        return None if found else "the prompt lacks the memory that omp has for such a folder"
