"""Reading and rewriting a file of known failures."""

import codecs
import dataclasses
import resource
import subprocess
import sys

import pytest

from omp_conformance.protocol.messages import Request
from omp_conformance.suite import known, known_writer
from omp_conformance.suite.known import Entry, Pinned
from omp_oracle.errors import SetupError

FILE = """\
format: 2
known:
- check: memory/case/a
  reason: 项目名 stays
- check: memory/generated/b
  reason: later
  input:
    op: memory.redact
    args:
      text: "a\\r\\n"
pinned_answers:
  memory/case/a:
    checks:
      memory/case/a: refuses 0123456789ab
"""
ENTRIES = {
    "memory/case/a": Entry("memory/case/a", "项目名 stays", pinned=Pinned({"memory/case/a": "refuses 0123456789ab"})),
    "memory/generated/b": Entry("memory/generated/b", "later", Request("memory.redact", {"text": "a\r\n"})),
}
SAVED = {
    "clean": FILE.encode(),
    "bom-crlf": codecs.BOM_UTF8 + FILE.replace("\n", "\r\n").encode(),
    "utf-16": FILE.encode("utf-16"),
    "comments-blanks": ("# mine\n---\n\n" + FILE.replace("\n", "  \n\n")).rstrip().encode(),
}
COMMENTED = """\
# one
format: 1  # two
# three
known:  # four
  # five
  - check: memory/case/a  # six
    # seven
    reason: 'first # is no comment'  # eight

  # nine
  - check: memory/generated/b
    reason: >
      second
    input:  # ten
      op: memory.redact
      args: {text: a}  # eleven
  # twelve
  - {check: memory/case/c, reason: third}  # thirteen
# fourteen
"""
COMMENTS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "known.yaml"


def test_any_input_survives_writing(file):
    shared = {"a.txt": "\ud800 \0 \x85 \u2028 \r\n\n  x \ufeff 😀 ", "yes": "1.0", "": "~", "<<": "=", "1e3": "0o7"}
    request = Request("hashline.apply", {"files": shared, "seen": shared, "patch": "a\n\n b\n"})
    entries = [
        Entry("hashline/generated/x", "a: b\n# c", request, "18.10"),
        Entry("hashline/generated/y", "no", pinned=Pinned({}, ((request, "accepts 000000000000"),))),
    ]
    for _ in range(2):
        known_writer.write(file, entries)
        assert list(known.read(file).values()) == entries


@pytest.mark.parametrize("how", SAVED)
def test_the_file_as_people_save_it(file, how):
    file.write_bytes(SAVED[how])
    assert known.read(file) == ENTRIES
    more = ENTRIES | {"memory/case/z": Entry("memory/case/z", "new")}
    known_writer.write(file, more.values())
    assert known.read(file) == more
    assert (b"# mine" in SAVED[how]) == (b"# mine" in file.read_bytes())


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("format: 2", "format: 3", "has format 3"),
        ("known:", "Known:", "unknown key `Known`"),
        ("  reason: later\n", "", "entry 2 needs a `check` and a `reason`"),
        ("reason: later", "reason: 2026-13-45", "month must be in"),
        ("- check: memory/generated/b", "  check: memory/generated/b", "is a `-` missing"),
        ("memory/generated/b", "memory/case/b", "and no other, has the `input`"),
        ("memory/generated/b", "ttsr/generated/b", "no operation of the area ttsr"),
        ("memory/case/a", "memory/search/keys", "would hide all that it finds"),
        ("known:\n", "known:\n- {check: memory/case/a, reason: b}\n", "lists memory/case/a twice"),
        ("known:\n", "known:\n- &a [*a]\n", "cannot read"),
        ("known:\n", f"known:\n- &a {'x' * 100_000}\n" + "- *a\n" * 3000, "with each alias written out"),
        ("refuses 0123", "0123", "are damaged"),
        ("text:", "txt:", "'text' is a required property"),
        ("later", "x" * known.MAX_BYTES, "over 8 MiB"),
    ],
    ids=range(14),
)
def test_a_bad_file_is_refused_with_its_cause(file, old, new, said):
    file.write_text(FILE.replace(old, new), encoding="utf-8")
    with pytest.raises(SetupError, match=said):
        known.read(file)


@pytest.mark.parametrize("kept", ["", "a", "b", "c", "ab", "ac", "bc", "abc"])
def test_no_comment_is_lost_whichever_entries_go(file, kept):
    file.write_text(COMMENTED)
    pinned = Pinned({}, ((Request("memory.redact", {"text": "a"}), "refuses 0123456789ab"),))
    before = known.read(file)
    entries = [
        dataclasses.replace(one, request=None, pinned=pinned) if one.trait else one
        for one in before.values()
        if one.check[-1] in kept
    ]
    notes = known_writer.write(file, entries)
    text = file.read_text()
    assert [word for word in COMMENTS if text.count(f"# {word}\n") != 1] == []
    assert all(one.reason in text + "".join(notes) for one in before.values())
    known_writer.write(file, entries)
    assert file.read_text() == text


def test_a_file_of_comments_alone_keeps_them(file):
    file.write_text("# Ask first.")
    known_writer.write(file, ENTRIES.values())
    assert (file.read_text(encoding="utf-8").partition("\n")[0], known.read(file)) == ("# Ask first.", ENTRIES)


def test_a_full_disk_leaves_the_file_whole(file):
    file.write_bytes(SAVED["clean"])
    program = """
import pathlib, sys
from omp_conformance.suite import known, known_writer
known_writer.write(pathlib.Path(sys.argv[1]), [known.Entry("memory/case/a", "long" * 1000)])
"""
    done = subprocess.run(
        [sys.executable, "-B", "-c", program, file],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000)),
        capture_output=True,
        text=True,
    )
    assert "cannot write" in done.stderr
    assert (file.read_bytes(), list(file.parent.iterdir())) == (SAVED["clean"], [file])
