"""What a run was asked to do."""

import shlex
from dataclasses import dataclass

from omp_conformance import urls
from omp_conformance.results import HARMS, Harm
from omp_conformance.subjects.process import TIMEOUT


@dataclass(frozen=True)
class Settings:
    subject: str | None = None
    """A command line; None is the reference."""
    omp: str | None = None
    """A version or a folder; None is the pin."""
    seed: int = 0
    timeout: float = TIMEOUT
    dsh_plugin: str | None = None
    omp_command: str | None = None
    dsh_command: str | None = None
    model_url: str | None = None
    model: str | None = None
    exclude: tuple[str, ...] = ()
    """Features that the subject leaves out, each as `area/name`."""
    fail_on: tuple[Harm, ...] = tuple(harm for harm in HARMS if harm != "safer")
    no_shrink: bool = False
    plugin_option: tuple[str, ...] = ()
    """Each as `KEY=VALUE`."""
    plugin_names: str | None = None
    """A file with the plugin's own names for tools and options."""

    @property
    def plugin_is_subject(self) -> bool:
        """The memory requests then go through the plugin's tools and prompt."""
        return bool(self.dsh_plugin) and self.subject is None

    def command(self, *words: str, flags: tuple[str, ...] | None = None) -> str:
        """A line to paste that runs `words` with these settings, or with those named in `flags`.

        The secrets of their URLs are left for the user to put back.
        """
        options = [
            word
            for name, value in vars(self).items()
            if value != getattr(Settings, name) and (flags is None or name in flags)
            for word in _option("--" + name.replace("_", "-"), value)
        ]
        return shlex.join(["omp-conformance", words[0], *options, *words[1:]])


def _option(flag: str, value: object) -> list[str]:
    if value is True:
        return [flag]
    return [word for one in (value if isinstance(value, tuple) else [value]) for word in (flag, urls.hide(str(one)))]
