"""The browser in which the HTML report is tested: the machine's own, or else Debian's, unpacked into the checkout.

`make` runs this module first, before there is a virtual environment, so it uses the standard library alone.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "microsoft-edge",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
)
UNPACKED = Path(__file__).resolve().parent.parent / ".browser"
PACKAGES = ("chromium-headless-shell", "chromium-common")
FLAGS = (
    "--headless",
    "--no-sandbox",  # An unpacked Chromium has no setuid helper, and it is shown our own pages only.
    "--disable-gpu",
    "--allow-file-access-from-files",
    "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND",
)


class NoBrowser(Exception):
    pass


def dom_of(page):
    """The page as HTML, once its scripts have run."""
    program, environment = _find()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        return _run(program, *FLAGS, f"--user-data-dir={profile}", "--dump-dom", page.as_uri(), env=environment)


def _find():
    if own := next(filter(None, map(shutil.which, NAMES)), None):
        return own, None
    if not UNPACKED.exists():
        _unpack()
    libraries = sorted({str(file.parent) for file in UNPACKED.rglob("lib*.so*")})
    environment = {"LD_LIBRARY_PATH": os.pathsep.join(libraries), "FONTCONFIG_FILE": str(UNPACKED / "fonts.conf")}
    return UNPACKED / "usr/lib/chromium/chromium-headless-shell", os.environ | environment


def _unpack():
    """Chromium and the libraries that this machine lacks. It takes no root, and leaves the system as it is."""
    if not shutil.which("apt-get"):
        raise NoBrowser("none is on PATH, and there is no apt-get to fetch one with")
    print(f"Fetching Debian's Chromium into {UNPACKED}", file=sys.stderr)
    with tempfile.TemporaryDirectory(prefix=UNPACKED.name, dir=UNPACKED.parent) as folder:
        lists, archives, tree = (Path(folder, name) for name in ("lists", "archives", "tree"))
        for made in (lists / "partial", archives / "partial", tree):
            made.mkdir(parents=True)
        options = [f"Dir::State::Lists={lists}", f"Dir::Cache={folder}", f"Dir::Cache::Archives={archives}"]
        apt = ["apt-get", "-qq", *(word for option in [*options, "Debug::NoLocking=1"] for word in ("-o", option))]
        _run(*apt, "update")
        _run(*apt, "install", "--download-only", "--reinstall", "--no-install-recommends", *PACKAGES)
        for archive in archives.glob("*.deb"):
            _run("dpkg-deb", "--extract", archive, tree)
        fonts = '<dir>/usr/share/fonts</dir><dir prefix="relative">usr/share/fonts</dir>'
        (tree / "fonts.conf").write_text(f"<fontconfig>{fonts}</fontconfig>")
        tree.rename(UNPACKED)


def _run(*command, env=None):
    done = subprocess.run(command, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=600)
    if done.returncode:
        last = done.stderr.strip().rpartition("\n")[2]
        raise NoBrowser(f"{command[0]} ended with status {done.returncode} ({last})")
    return done.stdout


def main():
    with tempfile.TemporaryDirectory() as folder:
        page = Path(folder, "page.html")
        page.write_text("<script>document.write(6 * 7)</script>")
        try:
            if "42" not in dom_of(page):
                raise NoBrowser(f"{_find()[0]} did not run a page's script")
        except (NoBrowser, OSError, subprocess.TimeoutExpired) as error:
            print(f"The tests need a browser: {error}. Install Chrome or Chromium.", file=sys.stderr)
            sys.exit(2)


if __name__ == "__main__":
    main()
