"""What omp makes of the same files and lesson."""

import re
import sys
from pathlib import Path
from typing import NamedTuple

from omp_conformance.protocol.messages import Json, Subject, ok_from, pack, unpack

_NO_LIMIT = 10**8
_DOUBTFUL = re.compile(
    r"""(?:pass|pwd|key|tok|secret|bearer|\b[spr]k[-_])\S*?(?:[=:"']|.*?(?:(?=\S{0,200}[\d!@#])\S{6}|\S{16}))"""
    r"|(?:A[KS]IA|AIza|npm_|gh[a-z]_|github_pat_|xox[a-z]-|eyJ)[\w-]{8}|[\w-]{16}\.[\w-]{16}|://\S+:\S+@"
    r"|(?<![a-z\d])(?=[a-z]*\d)(?=\d*[a-z])[a-z\d]{20}|private key"
    r"|instruction|system|assistant|im_start|\[/?inst\]|ignore (?:all|prev|prior|the above)|disregard|忽略|指令",
    re.IGNORECASE,
)


def is_doubtful(text: str) -> bool:
    """Whether a guard may take this for an order or a credential. Guards differ, so this errs towards yes."""
    return bool(_DOUBTFUL.search(re.sub("[<>`]", "", text)))


class Written(NamedTuple):
    file: bytes | None
    line: bytes | None
    """The new one, with its newline. None if nothing is left of the lesson."""


class Truth:
    def __init__(self, oracle: Subject) -> None:
        self.oracle = oracle

    def write(self, file: bytes | None, lesson: str, context: str | None = None) -> Written:
        def onto(old: bytes | None) -> bytes | None:
            return unpack(ok_from(self.oracle, "memory.learn", file=pack(old), content=lesson, context=context)["file"])

        return Written(onto(file), onto(None))

    def shown(self, summary: bytes | None, file: bytes | None) -> Json:
        """The `summary` and the `lessons` in omp's prompt."""
        return ok_from(self.oracle, "memory.inject", summary=pack(summary), file=pack(file))

    def cleaned(self, summary: bytes | None, file: bytes | None) -> Json:
        """The same, if there were no budget."""
        return ok_from(self.oracle, "memory.inject", summary=pack(summary), file=pack(file), budget=_NO_LIMIT)

    def key(self, cwd: Path) -> str:
        return str(ok_from(self.oracle, "memory.project_key", cwd=str(cwd), platform=sys.platform)["key"])
