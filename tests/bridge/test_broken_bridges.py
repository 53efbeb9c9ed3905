"""Each promise is broken once, in a copy of the library, and its check must go red."""

import os
import shutil
from pathlib import Path

import pytest

import omp_reference
from tests.judging import judge
from tests.ports import running

REPLACE = "os.replace(temporary, self.target)"

# Faults of one row do not hide each other, so they share a run.
BROKEN = {
    "writes in place": (
        [
            ("_replacing.py", REPLACE, 'with open(self.target, "wb") as out: out.write(open(temporary, "rb").read())'),
            ("_replacing.py", "finally:\n            _discard(temporary)", "finally:\n            pass"),
        ],
        ["fault/killed", "fault/disk-full", "plugin/promise/atomic"],
    ),
    "careless with the file": (
        [
            ("_replacing.py", "os.fchmod(file.fileno(), like.mode)", "pass"),
            ("_writer.py", "os.path.realpath(place.lessons)", "place.lessons"),
            ("_writer.py", "_require_folder(place)", "os.makedirs(place.folder, exist_ok=True)"),
            ("_replacing.py", "if _files.version(self.target) != first:", "if False:"),
            (
                "_replacing.py",
                "return False\n            except OSError:\n                return False",
                "pass\n            except OSError:\n                raise",
            ),
            ("_replacing.py", "if old and not (old.mode & 0o222", "if False and not (old.mode & 0o222"),
            ("_lock.py", "while not _taken(handle):", "while False:"),
            ("_files.py", "except FileNotFoundError:", "except OSError:"),
        ],
        [
            *("fault/torn", "fault/stale-lock", "fault/unreadable", "fault/busy-once", "promise/write-protected"),
            *("plugin/extra/keeps-mode", "plugin/extra/keeps-link", "plugin/promise/creates-no-folder"),
            *("plugin/promise/no-lost-update", "plugin/promise/no-blind-write"),
        ],
    ),
    "careless with records": (
        [
            ("_serve.py", 'if options["ledger"]:', "if True:"),
            ("_ledger.py", 'os.path.join(own_folder(), "ledger.jsonl")', 'place.lessons + ".log"'),
            ("_ledger.py", "os.makedirs(own_folder(), exist_ok=True)", "pass"),
            ("_gates.py", 'options["enabled"] and options["writeEnabled"]', "True"),
        ],
        ["promise/ledger", "search/writes"],
    ),
    "careless with text": (
        [
            ("_wrapper.py", "if TAG in body.lower():", "if False:"),
            ("_screening.py", "if hidden(raw, line):", "if False:"),
            ("_window.py", "int(room * omp.HEAD_SHARE)", "room // 2"),
            ("_window.py", 'omp.window("\\n".join(head + tail), tokens)', '"\\n".join(head + tail)'),
            ("_pages.py", 'min(limit, options["maxPageLines"])', "limit"),
            ("_gates.py", "map(credential_in, given)", '("test" in text for text in given)'),
        ],
        [
            *("read/wrapper", "read/read-filter", "read/line-window", "read/large-file", "read/parity-window"),
            *("read/paging", "guards/ordinary", "guards/hostile"),
        ],
    ),
    "forgets what was there": (
        [("_writer.py", "merge(old.data if old else None,", "merge(None,")],
        ["race/eight-bridges", "race/bridge-and-omp"],
    ),
}


@pytest.mark.parametrize("name", BROKEN)
@pytest.mark.agents
def test_a_broken_promise_fails_its_check(tmp_path, monkeypatch, name):
    edits, names = BROKEN[name]
    library = shutil.copytree(Path(omp_reference.__file__).parent, tmp_path / "library" / "omp_reference")
    for file, old, new in edits:
        text = (library / "bridge" / file).read_text()
        assert text.count(old) == 1, old
        (library / "bridge" / file).write_text(text.replace(old, new))
    monkeypatch.setitem(running.ENV, "PYTHONPATH", os.fspath(library.parent))
    monkeypatch.setitem(running.ENV, "DSH_HOME", os.fspath(tmp_path / "dsh"))
    checks = {name if name.startswith("plugin/") else f"bridge/{name}" for name in names}
    run = judge(tmp_path, "check", "-j", 1, *(f"--only={check}" for check in checks))
    assert run.having("failed") == checks
