"""The plugin as an npm package."""

import json
import os
import sys
from typing import TYPE_CHECKING

from ._options import PLUGIN_FOLDER

if TYPE_CHECKING:
    from pathlib import Path

_START = "import sys; sys.path.append(sys.argv[1]); from omp_reference.bridge._serve import main; main()"


def command() -> list[str]:
    """Starts the plugin's Python, deaf to the environment and the working directory, and writing no bytecode."""
    library = os.path.abspath(os.path.join(__file__, "..", "..", ".."))
    return [sys.executable, "-I", "-S", "-B", "-X", "utf8", "-c", _START, library]


def export_plugin(folder: "Path") -> None:
    """Write the whole dsh plugin into `folder`, bound to this Python and this copy of the library."""
    import compileall
    from pathlib import Path

    folder.mkdir(parents=True, exist_ok=True)
    for source in Path(PLUGIN_FOLDER).iterdir():
        (folder / source.name).write_bytes(source.read_bytes())
    python, *args = command()
    (folder / "binding.json").write_text(json.dumps({"format": 1, "python": python, "args": args}), "utf-8")
    # Some installers leave no bytecode, and the plugin would then compile its modules at each start.
    library = Path(PLUGIN_FOLDER).parent.parent
    for package in (library, library / "bridge", library / "memory"):
        compileall.compile_dir(package, maxlevels=0, quiet=2)
