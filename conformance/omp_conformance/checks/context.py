"""What checks work with. One context serves all the checks that run in a process."""

import contextlib
import functools
import shlex
import tempfile
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar, cast

from omp_conformance.protocol.messages import Subject
from omp_conformance.subjects.oracle import Oracle
from omp_conformance.subjects.process import ProcessSubject
from omp_conformance.subjects.reference import Reference
from omp_oracle import runnable, toolchain
from omp_oracle.errors import SetupError
from omp_oracle.upstream import Upstream

from .settings import Settings

if TYPE_CHECKING:
    from omp_conformance.harness import Plugin
    from omp_conformance.subjects.dsh_plugin.host import Host

T = TypeVar("T")


class Context:
    def __init__(self, settings: Settings, subject: Subject | None = None) -> None:
        self.settings = settings
        self.transcripts: list[str] = []
        """Append to this to show something with the current check in the reports."""
        self.given = subject
        """A subject in this process, in place of the one that the settings name."""
        self._shared: dict[str, tuple[object, Exception | None, list[str]]] = {}
        self._until_closed = contextlib.ExitStack()

    @functools.cached_property
    def upstream(self) -> Upstream:
        return Upstream.named(self.settings.omp)

    @functools.cached_property
    def oracle(self) -> Oracle:
        return self._until_closed.enter_context(contextlib.closing(Oracle(self.upstream)))

    @functools.cached_property
    def subject(self) -> Subject:
        if self.given:
            return self.given
        if self.settings.plugin_is_subject:
            from omp_conformance.subjects.dsh_plugin.playing import PluginSubject

            return PluginSubject(str(self.settings.dsh_plugin), self.plugin_host)
        if self.settings.subject is None:
            return Reference(self.upstream.version)
        subject = ProcessSubject(_words("--subject", self.settings.subject), timeout=self.settings.timeout)
        return self._until_closed.enter_context(contextlib.closing(subject))

    @functools.cached_property
    def omp_command(self) -> list[str]:
        if self.settings.omp_command is not None:
            return _words("--omp-command", self.settings.omp_command)
        return runnable.command(self.upstream)

    @functools.cached_property
    def dsh_command(self) -> list[str]:
        if self.settings.dsh_command is not None:
            return _words("--dsh-command", self.settings.dsh_command)
        return toolchain.dsh_command()

    def take_account(self) -> str:
        """What the whole omp has answered in the slices' place during the check that now ends."""
        return self.oracle.account(forget=True) if "oracle" in vars(self) else ""

    @property
    def plugin(self) -> "Plugin":
        """The user's dsh plugin, or else the bridge."""
        return self.once("plugin", self._prepare_plugin)

    def _prepare_plugin(self) -> "Plugin":
        from omp_conformance.harness import Plugin
        from omp_reference.bridge import export_plugin

        settings, folder = self.settings, self.scratch() / "plugin"
        if settings.dsh_plugin:
            plugin = Plugin.install(Path(settings.dsh_plugin).expanduser(), folder)
        else:
            export_plugin(folder)
            plugin = Plugin.read(folder)
        return plugin.adapted(settings.plugin_option, Path(settings.plugin_names) if settings.plugin_names else None)

    @functools.cached_property
    def plugin_host(self) -> "Host":
        from omp_conformance.subjects.dsh_plugin.host import Host
        from omp_conformance.subjects.dsh_plugin.truth import Truth

        # An oracle of its own: as a subject it is asked while requests to the other are under way.
        oracle = self._until_closed.enter_context(contextlib.closing(Oracle(self.upstream)))
        return self._until_closed.enter_context(contextlib.closing(Host(self.plugin, self.dsh_command, Truth(oracle))))

    def scratch(self) -> Path:
        """A new empty folder, with symlinks resolved, that lasts until the run ends."""
        folder = tempfile.TemporaryDirectory(prefix="omp-conformance-", ignore_cleanup_errors=True)
        return Path(self._until_closed.enter_context(folder)).resolve()

    def once(self, key: str, work: Callable[[], T]) -> T:
        """Share one outcome, such as an agent's run, and its transcripts, among the checks of a `group`."""
        if key not in self._shared:
            before = len(self.transcripts)
            try:
                self._shared[key] = work(), None, self.transcripts[before:]
            except Exception as error:
                self._shared[key] = None, error, self.transcripts[before:]
            del self.transcripts[before:]
        value, failure, transcripts = self._shared[key]
        self.transcripts += transcripts
        if failure:
            raise failure
        return cast(T, value)

    def close(self) -> None:
        self._until_closed.close()


def _words(flag: str, command: str) -> list[str]:
    try:
        words = shlex.split(command)
    except ValueError as error:
        raise SetupError(f"{flag} is not a command line: {error}") from None
    if not words:
        raise SetupError(f"{flag} is empty")
    return words
