"""Names for what a shrunk memory input is about, the most telling first."""

import re
import unicodedata
from collections.abc import Callable

from omp_conformance.declarations import Trait
from omp_conformance.protocol.messages import Request, unpack

_FILES = ("file", "summary")


def _files(request: Request) -> list[bytes]:
    return [unpack(request.args.get(name)) or b"" for name in _FILES]


def _text(request: Request) -> str:
    """All of a request's text, a field to a line."""
    plain = [request.args.get(name) or "" for name in ("text", "content", "context", "cwd")]
    read = [file.decode("utf-16" if file.startswith(b"\xff\xfe") else "utf-8", "ignore") for file in _files(request)]
    return "\n".join([*plain, *read])


def _has(pattern: str, *ops: str) -> Callable[[Request], bool]:
    compiled = re.compile(pattern, re.MULTILINE)
    names = [f"memory.{op}" for op in ops or ("redact", "learn", "inject")]
    return lambda request: request.op.removesuffix("_within") in names and bool(compiled.search(_text(request)))


def _credential(pattern: str) -> Callable[[Request], bool]:
    """Cleaning comes before redaction, so a credential may have delimiters anywhere in it."""
    plain = _has(pattern)
    return lambda request: (
        plain(request)
        or (
            request.op in ("memory.learn", "memory.inject", "memory.inject_within")
            and bool(re.search(pattern, re.sub("[<>`]", "", _text(request))))
        )
    )


def _starts(prefix: bytes) -> Callable[[Request], bool]:
    return lambda request: any(file.startswith(prefix) for file in _files(request))


def _carriage_return(request: Request) -> bool:
    """As a byte too: a port may change line ends before it decodes."""
    return request.op != "memory.project_key" and ("\r" in _text(request) or b"\r" in b"".join(_files(request)))


def _not_utf8(request: Request) -> bool:
    return any(file.decode(errors="ignore").encode() != file for file in _files(request))


def _sets(*names: str) -> Callable[[Request], bool]:
    return lambda request: any(name in request.args.get("env", ()) for name in names)


def _folded_on_windows(request: Request) -> bool:
    cwd = request.args.get("cwd", "")
    # Letters that are newer than this Python's tables (category Cn) may have a lower case too.
    cased = cwd != cwd.lower() or any(unicodedata.category(letter) == "Cn" for letter in cwd)
    return request.op == "memory.project_key" and request.args["platform"] == "win32" and cased


def _over_budget(request: Request) -> bool:
    return request.op.startswith("memory.inject") and len(_text(request)) > request.args.get("budget", 4000)


def _over_length(request: Request) -> bool:
    return len(request.args.get("content", "")) > 150 or len(request.args.get("context") or "") > 150


def _many_lessons(request: Request) -> bool:
    return request.op == "memory.learn" and _files(request)[0].count(b"\n") > 20


def _other_lines(request: Request) -> bool:
    return request.op == "memory.learn" and any(line[:2] != b"- " for line in _files(request)[0].splitlines())


def _duplicate(request: Request) -> bool:
    content = request.args.get("content", "").strip()
    return bool(content) and f"- {content}".encode(errors="ignore") in _files(request)[0]


TRAITS = [
    Trait(
        "windows-letter-case",
        "From omp 18.2.9 the project key is lower-cased on Windows; before, never",
        _folded_on_windows,
    ),
    Trait(
        "non-ascii-project",
        "A project key keeps every character but / \\ and :",
        _has("[^\0-\x7f]", "project_key"),
    ),
    Trait(
        "profile",
        "A valid OMP_PROFILE, or else PI_PROFILE, moves the root",
        _sets("OMP_PROFILE", "PI_PROFILE"),
    ),
    Trait("agent-folder", "PI_CODING_AGENT_DIR moves the root, and turns XDG off", _sets("PI_CODING_AGENT_DIR")),
    Trait("xdg", "$XDG_STATE_HOME/omp holds the root if it exists, except on Windows", _sets("XDG_STATE_HOME")),
    Trait(
        "utf-16-file",
        "A file that starts with FF FE, and has more, is read as UTF-16LE, less an odd last byte, and written as UTF-8",
        _starts(b"\xff\xfe"),
    ),
    Trait(
        "byte-order-mark",
        "Reading drops one UTF-8 BOM, and writing does not put it back",
        _starts(b"\xef\xbb\xbf"),
    ),
    Trait("invalid-utf-8", "Bytes that are not UTF-8 are read, and written back, as U+FFFD", _not_utf8),
    Trait(
        "lone-surrogate",
        "A lone surrogate is kept in text, and becomes U+FFFD in a file",
        _has("[\ud800-\udfff]"),
    ),
    Trait(
        "control-or-blank",
        "Cleaning turns Unicode's Cc and Cf characters into spaces; "
        "blanks are JavaScript's (U+FEFF is one, U+001C and U+0085 are not)",
        _has(
            "[\0-\x08\x0b\x0c\x0e-\x1f\x7f-\xa0\xad\u1680\u180e\u2000-\u200f\u2028-\u202f\u205f-\u206f\u3000\ufeff\U00013430-\U0001343f\U000e0000-\U000e007f]"
        ),
    ),
    Trait(
        "utf-16-length",
        "Lengths and cuts count UTF-16 units, so an emoji counts twice and a cut can split it",
        _has("[\U00010000-\U0010ffff]"),
    ),
    Trait(
        "carriage-return",
        "Only LF ends a line; a CR stays where it is in the file, and is trimmed when comparing",
        _carriage_return,
    ),
    Trait(
        "budget",
        "Summary and lessons share 5,000 tokens of four units, summary first; over it, the first 60% and last 40% stay",
        _over_budget,
        about_size=True,
    ),
    Trait(
        "length-cap",
        "A lesson is cut to 2,000 units and its context to 400, after cleaning and with no trim after the cut",
        _over_length,
        about_size=True,
    ),
    Trait(
        "lesson-cap",
        "Past 100 lessons the lowest ones in the file are dropped, and no other lines",
        _many_lessons,
        about_size=True,
    ),
    Trait(
        "provider-token",
        "Providers' tokens are redacted by prefix, alphabet and least length",
        _credential("A[KS]IA|gh[a-z]_|github_pat_|npm_|xox[a-z]-|AIza"),
    ),
    Trait(
        "web-token",
        "Three dotted parts of 16 or more characters are redacted, unless the text starts with a dot",
        _credential(r"[\w-]{8}\.[\w-]{8,}\.[\w-]"),
    ),
    Trait(
        "keyword-secret",
        "A lower-case keyword, then - or _, is redacted to the word's end "
        "if a later part has 12 letters and digits, or 16 of one kind",
        _credential(r"(?i:[spr]k|tok|key|secret|password)[\w-]{10}"),
    ),
    Trait("long-word", "Only words shaped like a known credential are redacted", _has(r"[\w-]{12}"), broad=True),
    Trait(
        "table",
        "Rendering strips the padding of table cells, outside code fences",
        _has(r"^\s*\|.*\|\s*$", "inject"),
    ),
    Trait(
        "delimiters",
        "Cleaning removes < > and backticks, and shortens runs of ~; a summary keeps them",
        _has("[<>`]|~~"),
    ),
    Trait(
        "empty-lines",
        "Rendering drops trailing blanks, and any run of two or more empty lines",
        _has(r"\S[ \t]*\n\s*\n\s*\S", "inject"),
    ),
    Trait("duplicate", "A lesson that is already there moves to the top", _duplicate),
    Trait(
        "other-lines",
        "A lesson is a line that starts with `- `. The new one goes above the first, or last if there is none; "
        "other lines stay",
        _other_lines,
        broad=True,
    ),
]
