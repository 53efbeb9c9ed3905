"""The real omp reads and edits. What it shows and the bytes that it leaves must be the reference's."""

import functools
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, require_equal
from omp_conformance.harness import ChatRequest, Chunk, Omp, Sandbox, call, in_turn
from omp_conformance.protocol import data
from omp_reference import hashline

_GROUP = "hashline/live"
_HEADER = re.compile(r"^\[(.+)#([0-9A-F]{4})\]$", re.MULTILINE)


@dataclass(frozen=True)
class Edit:
    """An entry of `live.yaml`. Its files lie in a folder that has its name."""

    name: str
    about: str
    files: Mapping[str, str]
    hunks: Mapping[str, str]
    meanwhile: Mapping[str, str] = field(default_factory=dict)
    """Files as someone rewrites them between the read and the patch."""
    lines: str | None = None
    """A range to read instead of the whole file."""
    shows: str | None = None
    """What `read` prints, where that is not the editor's view."""
    refused: str | None = None
    """The kind of the reference's refusal. It keeps an entry from testing something else than it says."""

    def placed(self, texts: Mapping[str, str]) -> dict[str, str]:
        return {f"{self.name}/{name}": text for name, text in texts.items()}


@dataclass
class _Trial:
    """The model's two turns for one edit, and what came of them."""

    edit: Edit
    project: Path
    shown: dict[str, str] = field(default_factory=dict)
    patch: str = ""
    reply: str = ""
    left: dict[str, bytes] = field(default_factory=dict)

    def read(self, _: ChatRequest) -> Iterator[Chunk]:
        self._write(self.edit.files)
        for path in self.edit.placed(self.edit.hunks):
            yield call("read", i="look", path=f"{path}:{self.edit.lines}" if self.edit.lines else path)

    def send(self, request: ChatRequest) -> Iterator[Chunk]:
        """The headers are copied from what omp showed; the model works out no tag."""
        hunks = self.edit.placed(self.edit.hunks)
        self.shown = dict(zip(hunks, request.results, strict=True))
        self.patch = "".join(f"{_first_line(self.shown[path])}\n{rows}\n" for path, rows in hunks.items())
        self._write(self.edit.meanwhile)
        yield call("edit", i="change", input=self.patch)

    def conclude(self, request: ChatRequest) -> None:
        self.reply = "\n".join(request.results)
        files = filter(Path.is_file, (self.project / self.edit.name).rglob("*"))
        self.left = {file.relative_to(self.project).as_posix(): file.read_bytes() for file in files}

    def _write(self, texts: Mapping[str, str]) -> None:
        for path, text in self.edit.placed(texts).items():
            (self.project / path).parent.mkdir(parents=True, exist_ok=True)
            (self.project / path).write_bytes(text.encode())


def checks() -> Iterator[Check]:
    edits = [Edit(**entry) for entry in data.read("hashline", "live.yaml")["edits"]]
    for index, edit in enumerate(edits):
        run = functools.partial(_check, edits, index)
        yield Check(f"{_GROUP}/{edit.name}", edit.about, run, needs=("omp",), group=_GROUP)


def _check(edits: list[Edit], index: int, context: Context) -> Outcome:
    trials = context.once(_GROUP, lambda: _play(edits, context))
    trial = trials[index]
    _judge_reading(trial)
    _judge_editing(trial)
    if trial.edit.refused and not any(_reported(other) for other in trials):
        raise Failure("omp applied no patch at all, so this refusal shows nothing", got=trial.reply)
    return Outcome(inputs=1)


def _play(edits: list[Edit], context: Context) -> list[_Trial]:
    with Sandbox(context.scratch()) as sandbox:
        trials = [_Trial(edit, sandbox.project) for edit in edits]
        model = in_turn(*(turn for trial in trials for turn in (trial.read, trial.send)))
        run = Omp(sandbox, context.omp_command).ask("Make the edits.", model)
        if len(run.requests) != 2 * len(trials) + 1:
            context.transcripts.append(sandbox.transcript())
            raise Failure(f"omp asked the model {len(run.requests)} times for {len(trials)} reads and edits")
        for trial, request in zip(trials, run.requests[2::2], strict=True):
            trial.conclude(request)
    return trials


def _judge_reading(trial: _Trial) -> None:
    edit = trial.edit
    for path, shown in trial.shown.items():
        view = hashline.view(path, edit.placed(edit.files)[path])
        if not edit.lines:
            require_equal("`read` shows another tag or other lines", expected=edit.shows or view, got=shown)
            continue
        require_equal("`read` shows another tag", expected=_first_line(view), got=_first_line(shown))
        for number in re.findall(r"\d+", edit.placed(edit.hunks)[path]):
            if f"\n{number}:" in shown:
                raise Failure(f"`read` showed line {number}, which was to stay unread", got=shown)


def _judge_editing(trial: _Trial) -> None:
    edit = trial.edit
    read = edit.placed(edit.files)
    now = read | edit.placed(edit.meanwhile)
    try:
        changes, refused = hashline.apply(trial.patch, now, read), None
    except hashline.Refusal as refusal:
        changes, refused = {}, refusal.kind
    require_equal("the reference's refusal is not the one in live.yaml", expected=edit.refused, got=refused)

    expected = {path: text.encode() for path, text in (now | changes).items() if text is not None}
    require_equal(
        f"omp left other bytes than the reference, and said: {trial.reply}", expected=expected, got=trial.left
    )
    # A file that a later section of the same patch removes is reported too, and has no text to compare.
    reported = {path: tag for path, tag in _reported(trial).items() if changes.get(path, "") is not None}
    tags = {path: hashline.tag(text) for path, text in changes.items() if text is not None}
    require_equal("omp's reply gives other tags for the next edit", expected=tags, got=reported)


def _reported(trial: _Trial) -> dict[str, str]:
    """The new tags in omp's reply, by path."""
    return dict(_HEADER.findall(trial.reply))


def _first_line(text: str) -> str:
    return text.partition("\n")[0]
