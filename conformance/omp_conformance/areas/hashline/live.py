"""The real omp reads and edits. What it shows and the bytes that it leaves must be the reference's."""

import re
from collections.abc import Mapping

from pydantic import Field

from omp_conformance.blackbox.frame import Place, Prose, Script, Step
from omp_conformance.blackbox.observations import WORDS, content_of
from omp_conformance.blackbox.playbook import Evidence, Playbook
from omp_conformance.blackbox.stage import Stage
from omp_conformance.checks.definition import Failure, Outcome, require_equal
from omp_conformance.harness import call
from omp_conformance.protocol import data
from omp_conformance.protocol.messages import Json
from omp_reference import hashline

from . import talking

_HEADER = re.compile(r"^\[(.+)#([0-9A-F]{4})\]$", re.MULTILINE)


class ReadAndEdit(Step):
    """The model reads files, and patches them under the headers that omp showed. It works out no tag."""

    folder: Place
    """For its files alone."""
    files: dict[Place, Prose]
    hunks: dict[Place, Prose] = Field(min_length=1)
    meanwhile: dict[Place, Prose] = Field(default_factory=dict)
    """Files as someone rewrites them between the read and the patch."""
    lines: str | None = None
    """A range to read instead of the whole file."""
    shows: str | None = None
    """For the judge: what `read` prints, where that is not the editor's view."""
    refused: str | None = None
    """For the judge: the kind of the reference's refusal. It keeps a step from testing something else than it says."""

    def placed(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {f"{self.folder}/{name}": text for name, text in texts.items()}

    def play(self, stage: Stage) -> Script:
        hunks = self.placed(self.hunks)
        stage.write(self.placed(self.files))
        request = yield [call("read", i="look", path=f"{path}:{self.lines}" if self.lines else path) for path in hunks]
        shown = dict(zip(hunks, request.results, strict=True))
        patch = "".join(f"{_first_line(shown[path])}\n{rows}\n" for path, rows in hunks.items())
        stage.write(self.placed(self.meanwhile))
        request = yield [call("edit", i="change", input=patch)]
        reply = "\n".join(request.results)
        files = sorted(file for file in stage.directory(self.folder).rglob("*") if file.is_file())
        return {
            "shown": shown,
            "patch": patch,
            "files": {file.relative_to(stage.sandbox.project).as_posix(): content_of(file) for file in files},
            "tags": dict(_HEADER.findall(reply)),
            WORDS: {"reply": reply},
        }


def _judge(evidence: Evidence) -> Outcome:
    for launch in evidence.launches:
        require_equal("omp asked the model again after its last reply", expected=0, got=launch["extra_requests"])
    for edit, seen in evidence.own_steps():
        if isinstance(edit, talking.Converse):
            talking.judge(edit, seen, evidence.context.upstream.version)
            continue
        _judge_reading(edit, seen)
        _judge_editing(edit, seen)
        if edit.refused and not any(other.get("tags") for _, other in evidence.steps()):
            raise Failure("omp applied no patch at all, so this refusal shows nothing", got=seen[WORDS]["reply"])
    return Outcome(inputs=len(evidence.own_steps()))


def _judge_reading(edit: ReadAndEdit, seen: Json) -> None:
    for path, shown in seen["shown"].items():
        view = hashline.view(path, edit.placed(edit.files)[path])
        if not edit.lines:
            require_equal("`read` shows another tag or other lines", expected=edit.shows or view, got=shown)
            continue
        require_equal("`read` shows another tag", expected=_first_line(view), got=_first_line(shown))
        for number in re.findall(r"\d+", edit.placed(edit.hunks)[path]):
            if f"\n{number}:" in shown:
                raise Failure(f"`read` showed line {number}, which was to stay unread", got=shown)


def _judge_editing(edit: ReadAndEdit, seen: Json) -> None:
    read = edit.placed(edit.files)
    now = read | edit.placed(edit.meanwhile)
    try:
        changes, refused = hashline.apply(seen["patch"], now, read, allow_empty_paste=True), None
    except hashline.Refusal as refusal:
        changes, refused = {}, refusal.kind
    require_equal("the reference's refusal is not the one in live.yaml", expected=edit.refused, got=refused)

    expected = {path: text for path, text in (now | changes).items() if text is not None}
    what = f"omp left other bytes than the reference, and said: {seen[WORDS]['reply']}"
    require_equal(what, expected=expected, got=seen["files"])
    # A file that a later section of the same patch removes is reported too, and has no text to compare.
    reported = {path: tag for path, tag in seen["tags"].items() if changes.get(path, "") is not None}
    tags = {path: hashline.tag(text) for path, text in changes.items() if text is not None}
    require_equal("omp's reply gives other tags for the next edit", expected=tags, got=reported)


def _first_line(text: str) -> str:
    return text.partition("\n")[0]


_STEPS: dict[str, type[Step]] = {"edit": ReadAndEdit, "converse": talking.Converse}

PLAYBOOK = Playbook("hashline", data.FOLDER / "hashline" / "live.yaml", _STEPS, _judge)
