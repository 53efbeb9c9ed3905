"""Whether an installed bridge can start the Python that it is bound to, now and later."""

import json
import subprocess
from collections.abc import Iterator
from pathlib import Path

from omp_reference.internal.bridge import FORMAT, PLUGIN_FOLDER

from .points import Point

_PATIENCE_SECONDS = 30


def examine(plugin: Path, project: str, reinstall: str) -> Iterator[Point]:
    fix = f"Run `{reinstall}`."
    try:
        bound = json.loads((plugin / "binding.json").read_bytes())
        python, args = str(bound["python"]), list(map(str, bound["args"]))
    except (OSError, ValueError, LookupError, TypeError):
        yield Point("problem", "plugin-missing", f"The profile lists the bridge, but {plugin} is gone or damaged.", fix)
        return
    if not Path(python).exists():
        yield Point("problem", "python-gone", f"The bridge's Python, {python}, no longer exists.", fix)
    elif not _is_this_release(plugin):
        yield Point("problem", "plugin-outdated", "The bridge is from another release of omp-conformance.", fix)
    elif cause := _failure([python, *args], project):
        yield Point("problem", "python-fails", f"The bridge's Python, {python}, fails: {cause}.", fix)
    else:
        yield Point("ok", "binding", "The bridge is installed, and its Python answers.")
        yield from in_a_cache(python, reinstall)


def in_a_cache(python: str, reinstall: str) -> Iterator[Point]:
    """`uvx` and `pipx run` mark their caches with CACHEDIR.TAG. uv gives each environment one too, which is no sign."""
    for folder in Path(python).parents:
        if (folder / "CACHEDIR.TAG").exists() and not (folder / "pyvenv.cfg").exists():
            yield Point(
                "problem",
                "python-in-cache",
                f"The bridge's Python lies in the cache {folder}, as after `uvx`. Clearing that will end the sharing.",
                f"Install omp-conformance with `uv tool install` or `pipx install`, then run `{reinstall}`.",
            )
            return


def _is_this_release(plugin: Path) -> bool:
    copies = {plugin / source.name: source.read_bytes() for source in Path(PLUGIN_FOLDER).iterdir()}
    return all(copy.is_file() and copy.read_bytes() == content for copy, content in copies.items())


def _failure(command: list[str], project: str) -> str | None:
    """Asks for the prompt section, which only reads."""
    request = {"format": FORMAT, "op": "section", "args": {}, "config": {}, "session": "doctor", "cwd": project}
    try:
        done = subprocess.run(
            command, input=json.dumps(request).encode(), capture_output=True, timeout=_PATIENCE_SECONDS
        )
    except (OSError, subprocess.TimeoutExpired) as error:
        return error.strerror if isinstance(error, OSError) else f"no answer in {_PATIENCE_SECONDS} s"
    if done.returncode == 0 and b'"section"' in done.stdout:
        return None
    return done.stderr.decode(errors="replace").strip().rpartition("\n")[2] or "it gives no answer"
