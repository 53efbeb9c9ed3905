"""What docs/share-memory.md shows is what the bridge prints."""

import re

from omp_conformance.areas.bridge.project import Project
from omp_reference.internal.bridge import table
from tests.ports import running

PAGE = (running.CHECKOUT / "docs" / "share-memory.md").read_text("utf-8")


def test_the_install_command(tmp_path, monkeypatch):
    profile = tmp_path / ".dsh/profiles/headless"
    profile.mkdir(parents=True)
    (profile / "package.json").write_text('{"dsh": {"profile": {"bundles": []}}}')
    monkeypatch.setitem(running.ENV, "DSH_HOME", str(tmp_path / ".dsh"))
    words, shown = re.search(r"\$ omp-conformance (bridge install.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    assert running.command(tmp_path, *words.split()).stdout.replace(str(tmp_path), "/home/me") == shown


def test_the_reply_of_learn(tmp_path, home):
    lesson, shown = re.search(r"the reply to `(.*?)`:\s+```text(.*?)```", PAGE, re.DOTALL).groups()
    assert Project(tmp_path, b"- One.\n").ask("learn", {"memory": lesson})["text"].split() == shown.split()


def test_every_option_is_listed_with_its_default():
    for name, row in table().items():
        default = re.escape(str(row["default"]).lower() or '""')
        assert re.search(rf"^\| `{name}` \| `?{default}`? \|", PAGE, re.MULTILINE)
