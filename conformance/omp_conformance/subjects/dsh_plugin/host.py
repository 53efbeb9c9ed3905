"""A plugin in a long-lived dsh, in a home of its own, addressed in the bridge's words."""

import contextlib
import itertools
import shutil
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from omp_conformance.harness import AgentError, NotLoaded, Plugin, Sandbox, ToolCall, ToolResult, call
from omp_conformance.harness import sandbox as sandboxes
from omp_conformance.harness.household import Household, Site
from omp_conformance.harness.resident import Gate, ResidentDsh, Turn

from .truth import Truth


class OptionRefused(AgentError):
    """The plugin loads, but not with these options."""


class Host:
    """The home. It starts a dsh when one is needed, and again if that one has died."""

    def __init__(self, plugin: Plugin, command: Sequence[str], truth: Truth) -> None:
        self.plugin, self.command, self.truth = plugin, command, truth
        self._until_closed = contextlib.ExitStack()
        # A short name: the whole path of a project must fit into the name of omp's folder for it.
        scratch = tempfile.mkdtemp(prefix="omp-")
        self._until_closed.callback(shutil.rmtree, scratch, ignore_errors=True)
        self.sandbox = self._until_closed.enter_context(Sandbox(Path(scratch), timeout=sandboxes.TIMEOUT))
        self.home = Household(self.sandbox)
        self.first, self.second = Tenant(self), Tenant(self)
        self._numbers = itertools.count()

    def site(self, name: str = "app", root: Path | None = None) -> Site:
        """A new project, for which omp has no folder yet."""
        cwd = (self.sandbox.project / f"p{next(self._numbers)}" / name).resolve()
        cwd.mkdir(parents=True)
        return self.site_at(cwd, root)

    def site_at(self, cwd: Path, root: Path | None = None) -> Site:
        return Site(cwd, (root or self.home.root) / self.truth.key(cwd))

    def close(self) -> None:
        for tenant in (self.first, self.second):
            tenant.stop()
        self._until_closed.close()


class Tenant:
    """One dsh process in the home."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._dsh: ResidentDsh | None = None
        self._options: Mapping[str, object] | None = None
        self._unusable: AgentError | None = None

    @property
    def dsh(self) -> ResidentDsh:
        if self._unusable:
            raise self._unusable
        if not (self._dsh and self._dsh.alive):
            try:
                self._dsh, self._options = ResidentDsh(self._host.sandbox, self._host.command, self._host.plugin), None
            except AgentError as error:  # One that never answers would cost its time limit again in each check.
                self._unusable = error
                raise
        return self._dsh

    def start(self) -> None:
        """With the plugin loaded, whatever its options."""
        if self.dsh and self._options is None:
            self.load({})

    def stop(self) -> None:
        if self._dsh:
            self._dsh.kill()

    def load(self, options: Mapping[str, object], gate: Gate | None = None) -> None:
        plugin, dsh = self._host.plugin, self.dsh
        given = plugin.options(self._host.sandbox.root, plugin.vocabulary.options(options))
        self._options = None
        try:
            dsh.load(given, gate)
        except NotLoaded as error:
            if not options:
                raise
            self.load({})
            raise OptionRefused(f"the plugin does not load with {', '.join(options)} set: {error}") from None
        self._options = options

    def unload(self) -> None:
        self._options = None
        self.dsh.unload()

    def require(self, options: Mapping[str, object]) -> None:
        """Load the plugin with these options, unless it has them."""
        if self.dsh and options != self._options:
            self.load(options)

    @contextlib.contextmanager
    def conversation(self, site: Site, gate: Gate | None = None) -> Iterator["DshSession"]:
        dsh = self.dsh
        talk = DshSession(dsh, dsh.open(site.cwd, gate), self._host.plugin)
        try:
            yield talk
        finally:
            if dsh.alive:
                dsh.close(talk.id)


class DshSession:
    def __init__(self, dsh: ResidentDsh, id: str, plugin: Plugin) -> None:
        self.dsh, self.id, self._words = dsh, id, plugin.vocabulary

    def request(self, tool: str, **args: object) -> tuple[str, str, Mapping[str, object]]:
        return self.id, self._words.word(tool), self._words.arguments(args)

    def learn(
        self, lesson: str, context: str | None = None, gate: Gate | None = None, patience: float | None = None
    ) -> ToolResult:
        return self.dsh.call(self.request("learn", memory=lesson, context=context), gate=gate, patience=patience)[0]

    def page(self, offset: int | None = None, limit: int | None = None, gate: Gate | None = None) -> ToolResult:
        return self.dsh.call(self.request("memory_read", offset=offset, limit=limit), gate=gate)[0]

    def tool_call(self, tool: str, **args: object) -> ToolCall:
        """For the model to make in a `turn`."""
        return call(self._words.word(tool), **self._words.arguments(args))

    def turn(self, *calls: ToolCall, approve: bool | None = None, gate: Gate | None = None) -> Turn:
        return self.dsh.turn(self.id, calls, approve=approve, gate=gate)
