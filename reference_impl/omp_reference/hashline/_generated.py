"""Files that omp will not edit, move or remove because a tool seems to have written them.

A file counts as generated if its name is one that generators use, or if the comments that open it say so within its
first 40 lines and 1,024 bytes. What a comment is depends on the file's type, and other types are judged by name alone.

Upstream: `auto_generated_message` in pi-edit's path_policy.rs (`assertEditableFileContent` in omp 17).
"""

import re

from omp_reference._languages import extension

from ._text import BOM, SPACE, S

_NAME = re.compile(
    r"""^zz_generated\. | ^generated\.(go|ts|js|py)$ | _pb2(_grpc)?\.py$ | \.swagger\.json$
    | \.pb\.(go|cc|h|c|js|ts)$ | \.gen\.(go|ts|js|py)$ | \.mocks?\.(go|ts|js)$""",
    re.VERBOSE,
)
_TOOLS = (
    "protoc|sqlc|buf|swagger|openapi|grpc-gateway|mockery|stringer|easyjson|kysely-codegen|napi-rs"
    "|(?:deepcopy|defaulter|conversion|client|lister|informer)-gen"
)
_CLAIM = re.compile(
    rf"@generated\b|\bcode{S}+generated{S}+by{S}+[a-z0-9_.-]|\bgenerated{S}+by{S}+(?:{_TOOLS})\b"
    rf"|\bthis{S}+file{S}+was{S}+automatically{S}+generated\b",
    re.IGNORECASE,
)

# A comment of one line, or all the lines that a block comment touches, with the files that use it.
_COMMENTS = {
    r"//.*|(?=/\*)(?s:.*?)(?:\*/.*|\Z)": (
        ".c .cc .cpp .cs .dart .go .h .hpp .java .js .jsx .kt .kts .mjs .cjs .php .rs .scala .swift .ts .tsx"
    ),
    r"#.*": (".py .rb .sh .bash .zsh .yml .yaml .toml .ini .cfg .conf .env .pl .r dockerfile makefile justfile"),
    r"--.*": ".sql",
    r"(?=<!--)(?s:.*?)(?:-->.*|\Z)": ".html .htm .xml .svg .xhtml",
}
_OPENING_COMMENTS = {
    file_type: re.compile(rf"(?:{S}*+(?:{comment}))*+")
    for comment, file_types in _COMMENTS.items()
    for file_type in file_types.split()
}

_HEAD_BYTES = 1024
_HEAD_LINES = 40


def looks_generated(path: str, text: str) -> bool:
    """By its name, or by what the comments at its very top say."""
    name = path.replace("\\", "/").rpartition("/")[2]
    if _NAME.search(name):
        return True
    name = name.encode().lower().decode()
    pattern = _OPENING_COMMENTS.get(f".{extension(name)}" if "." in name else name)
    head = text[:_HEAD_BYTES].encode()[:_HEAD_BYTES].decode(errors="replace").removeprefix(BOM)
    lines = head.split("\n")[:_HEAD_LINES]
    if lines[0].lstrip(SPACE).startswith("#!"):
        del lines[0]
    comments = pattern and pattern.match("\n".join(lines))
    return bool(comments and _CLAIM.search(comments[0]))
