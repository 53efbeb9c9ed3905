"""The reference with faults that real ports have had: `faulty_port.py FAULT…`."""

import re
import sys
import zlib
from unittest import mock

from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Answer
from omp_conformance.subjects import server
from omp_conformance.subjects.reference import Reference
from omp_oracle.pinned import pins
from omp_reference import _js, memory


def folded_names():
    right = memory.project_key
    memory.project_key = lambda *args, **options: re.sub("[^\0-\x7f]", "-", right(*args, **options))


def crlf_rewritten():
    right = _js.read_text
    _js.read_text = lambda data: right(data).replace("\r\n", "\n")


def code_points():
    _js.length = len
    _js.cut = lambda text, start=None, stop=None: text[start:stop]


def no_redaction():
    memory.redact = lambda text, **_: text


def keeps_brackets():
    from omp_reference.memory import _cleaning

    _cleaning._DELIMITERS = re.compile("`")


def other_hash():
    from omp_reference.hashline import _text

    _text.xxhash = mock.Mock(xxh32_intdigest=zlib.crc32)


def edits_write_lf():
    from omp_reference.hashline import _text

    _text.Style.restore = lambda style, text: style.bom + text


def no_blocks():
    from omp_reference import hashline

    right = hashline.apply

    def apply(patch, *args, **options):
        if re.search(r"(?m)^\s*(?:PUT|CUT)[^@\n]*\d\W*\*", patch):
            raise hashline.Refusal("syntax", "unknown hunk")
        return right(patch, *args, **options)

    hashline.apply = apply


def python_dollar():
    from omp_reference.ttsr import _regex
    from omp_reference.ttsr._regex import _pattern

    def mistranslated(token):
        return r"(?=$|\n(?![^]))" if token[0] == "$" else token[0]

    right = _regex._compiled
    _regex._compiled = lambda pattern, *rest, **more: right(_pattern._TOKEN.sub(mistranslated, pattern), *rest, **more)


def spoils_all():
    right = Reference.ask

    def ask(self, request):
        answer = right(self, request)
        return Answer({key: spoilt(value) for key, value in (answer.ok or {"files": {}}).items()})

    def spoilt(value):
        if isinstance(value, dict):
            return {key: spoilt(inner) for key, inner in value.items()}
        return not value if isinstance(value, bool) else value[1:] if isinstance(value, str | list) else value

    Reference.ask = ask


for fault in sys.argv[1:]:
    globals()[fault]()
port = Reference(pins().omp)
port.name = "a faulty port"
server.serve(port, lambda: list(operations.everything()), sys.stdin.buffer, sys.stdout.buffer)
