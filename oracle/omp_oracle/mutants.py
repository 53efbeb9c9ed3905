"""Slices with one small edit each. The edits are made in copies; the cache stays as it is."""

import dataclasses
import fnmatch
import hashlib
import shutil
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from .areas import Build
from .slices import Piece, run_script


@dataclass(frozen=True)
class Mutant:
    name: str
    """Holds a hash of the edited statement, so that it means this one edit in whichever release."""
    piece: Piece
    text: str
    """What stands in place of the piece's."""
    at: int

    def lines(self) -> tuple[str, str]:
        """The lines that the edit touches, before and after."""
        old, new = (text[text.rfind("\n", 0, self.at) + 1 :].split("\n") for text in (self.piece.text, self.text))
        while old[1:] and new[1:] and old[-1] == new[-1]:
            del old[-1], new[-1]
        return "\n".join(old).strip(), "\n".join(new).strip()

    def apply(self, build: Build, folder: Path) -> Build:
        parts = list(build.slices)
        for number, part in enumerate(parts):
            if self.piece in part.pieces:
                copy = folder / part.name
                shutil.copytree(part.folder / "code", copy / "code")
                (copy / "node_modules").symlink_to(part.folder / "node_modules")
                file = copy / "code" / self.piece.file
                file.write_bytes(file.read_bytes().replace(self.piece.text.encode(), self.text.encode(), 1))
                parts[number] = dataclasses.replace(part, folder=copy)
        return dataclasses.replace(build, slices=tuple(parts))


def of(build: Build, patterns: Sequence[str]) -> list[Mutant]:
    """Edits of what matches a pattern: statements as `file:name`, class members as `file:Class.member`."""

    def wanted(piece: Piece, *names: str) -> bool:
        return any(fnmatch.fnmatchcase(f"{piece.file}:{name}", one) for name in names for one in patterns)

    pieces = [piece for part in build.slices for piece in part.pieces if piece.file.endswith((".ts", ".js"))]
    job = {"pieces": [{"file": piece.file, "text": piece.text} for piece in pieces]}
    found: dict[str, Mutant] = {}
    for piece, edits in zip(pieces, run_script("mutants.ts", job), strict=True):
        for edit in edits:
            place = ".".join(filter(None, [piece.name or Path(piece.file).stem, edit["member"]]))
            at = edit["head"]
            text = piece.text[:at] + edit["now"] + piece.text[at + len(edit["was"]) :]
            if text != piece.text and wanted(piece, piece.name, place):
                name = f"{place}/{edit['kind']}-{hashlib.sha256(text.encode()).hexdigest()[:6]}"
                found[name] = Mutant(name, piece, text, at)
    return list(found.values())
