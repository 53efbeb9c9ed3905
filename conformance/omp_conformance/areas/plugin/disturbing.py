"""The promises about a write that meets another writer, a fault or a kill. Each comes at a chosen file call."""

import contextlib
import os
import time
from collections.abc import Callable

from omp_conformance.checks.definition import Failure, require_equal
from omp_conformance.harness import Hung, ToolResult
from omp_conformance.harness.household import Site, Stamp
from omp_conformance.harness.resident import FileCall
from omp_conformance.subjects.dsh_plugin.host import DshSession

from .moments import Course, Hand, Moment, Rehearsal
from .trial import KNOWN, LESSON, OLD, Attempt, Trial, numbered

THEIRS = "Another writer was here."
PATIENCE = 20.0
"""Seconds after which a call that should have given up on a lock counts as waiting for ever."""
_DEFAULT_TIMEOUT_MS, _LONG_MS, _SHORT_MS = 2000, 2500, 50


class _Killed(Exception):
    """Raised at a gate, which ends that dsh."""


def atomic(trial: Trial) -> str:
    site, looked = trial.site(), 0
    for before in (OLD, b"# No lesson so far\n", None):
        site.put(before)
        states: list[tuple[FileCall, bytes | None]] = []

        def look(call: FileCall, states: list[tuple[FileCall, bytes | None]] = states) -> None:
            states.append((call, site.read()))
            if call.source and call.path == site.lessons and call.source.is_file():
                states.append((call, call.source.read_bytes()))

        with site.lessons.open("rb") if before else contextlib.nullcontext() as reader:
            after = trial.stores(site, gate=look).after
            if reader and reader.read() != before:
                raise Failure("learned.md is written in place: a reader that has it open sees it change")
        for call, state in states:
            if call.kind == "write" and call.path == site.lessons:
                raise Failure("learned.md is written in place" + " when it is new" * (before is None))
            if state not in (before, after):
                what = (
                    f"at the {call.kind} of {call.path.name}, a reader or a kill finds neither the old file nor the new"
                )
                raise Failure(what, expected=after, got=state)
        looked += len(states)
    rehearsal = Rehearsal(trial)
    for error in ("EXDEV", "EPERM"):
        site.put(OLD)

        def no_rename(call: FileCall, error: str = error) -> str | None:
            return error if call.kind == "replace" and call.path == site.lessons else None

        with site.lessons.open("rb") as reader:
            trial.learn(site, gate=no_rename)
            if reader.read() != OLD or not site.read():
                raise Failure(f"when the rename fails with {error}, learned.md is written in place or lost")
    _kill(trial, rehearsal)
    return f"looked at {looked} moments, and killed dsh at the last before the change"


def _kill(trial: Trial, rehearsal: Rehearsal) -> None:
    def kill(course: Course, moment: Moment, call: FileCall) -> None:
        if moment == "commit":
            raise _Killed

    site = trial.site()
    trial.host.second.load({})
    before = trial.home.survey()
    with contextlib.suppress(_Killed), trial.host.second.conversation(site) as talk:
        talk.learn(LESSON, gate=rehearsal.course(site, kill))
    _sweep(trial, before)
    require_equal("a kill during the write damaged learned.md", expected=OLD, got=site.read())


def _sweep(trial: Trial, before: dict[str, Stamp]) -> None:
    """The lock of a killed dsh must not hold up other rows."""
    for change in reversed(trial.home.changes_since(before)):
        if change.verb == "created":
            change.path.rmdir() if change.path.is_dir() else change.path.unlink()


def _prepend(site: Site) -> None:
    """As omp writes: in place."""
    old = site.read() or b""
    site.lessons.write_bytes(f"- {THEIRS} ({len(old)})\n".encode() + old)


def _edit_unseen(site: Site) -> None:
    status = site.lessons.stat()
    site.lessons.write_bytes(OLD.replace(b"heron", b"egret"))
    os.utime(site.lessons, ns=(status.st_atime_ns, status.st_mtime_ns))


def _fill(site: Site) -> None:
    site.lessons.write_bytes(numbered(100))


class _Meddler:
    """Another writer, who remembers what it left."""

    def __init__(self, site: Site, change: Callable[[Site], object], times: int = 1) -> None:
        self._site, self._change, self._times = site, change, times
        self.left, self.struck = site.read(), 0

    def strike(self) -> None:
        if self.struck < self._times:
            self._change(self._site)
            self.left, self.struck = self._site.read(), self.struck + 1


def _require_merged(trial: Trial, attempt: Attempt, left: bytes | None, when: str) -> None:
    if attempt.result.failed:
        require_equal(f"{when}; `learn` failed, and yet changed learned.md", expected=left, got=attempt.after)
    else:
        trial.require_omps_bytes(f"{when}; `learn` succeeded, and then", left, attempt.after)


def no_lost_update(trial: Trial) -> None:
    site = trial.site()
    trial.talk(site, "learn")
    _prepend(site)
    trial.stores(site)
    rehearsal = Rehearsal(trial)
    changes: list[tuple[str, bytes | None, Callable[[Site], object], int]] = [
        ("added a lesson", OLD, _prepend, 1),
        ("changed a word, and kept the size and the time", OLD, _edit_unseen, 1),
        ("created learned.md", None, _prepend, 1),
        ("added a lesson at each attempt", OLD, _prepend, 40),
        ("filled the memory", OLD, _fill, 1),
    ]
    for did, before, change, times in changes:
        for late in (False, True) if times == 1 else (True,):
            site.put(before)
            meddler = _Meddler(site, change, times)

            def hand(
                course: Course, moment: Moment, _: FileCall, meddler: _Meddler = meddler, late: bool = late
            ) -> None:
                due = rehearsal.is_late(course, moment) if late else course.reads > 0
                if due and not (moment == "commit" and meddler.struck):
                    meddler.strike()

            attempt = trial.learn(site, gate=rehearsal.course(site, hand))
            when = (
                f"another writer {did} {'while the plugin wrote its new file' if late else 'after the plugin had read'}"
            )
            _require_merged(trial, attempt, meddler.left, when)
            if change is _fill and meddler.struck and not attempt.result.failed:
                raise Failure(f"{when}, and `learn` then evicted a lesson")
    _contend(trial, rehearsal, _SHORT_MS, tries=2)
    _two_conversations(trial)


def _two_conversations(trial: Trial) -> None:
    site, lessons = trial.site(), (LESSON, THEIRS)
    calls = [trial.begin(site)[0].request("learn", memory=lesson) for lesson in lessons]
    with trial.watching("`learn` in two conversations at once", site.lessons):
        results = trial.host.first.dsh.call(*calls, hold=site.lessons)
    _require_none_lost(site, dict(zip(lessons, results, strict=True)), "two conversations in one dsh")


def _require_none_lost(site: Site, results: dict[str, ToolResult], who: str) -> None:
    for lesson in (KNOWN, *(lesson for lesson, result in results.items() if not result.failed)):
        if lesson.encode() not in (site.read() or b""):
            raise Failure(f"{who} wrote at once, and an acknowledged lesson is lost", expected=lesson, got=site.read())


def _contend(trial: Trial, rehearsal: Rehearsal, timeout_ms: int, tries: int) -> list[tuple[float, ToolResult]]:
    """One dsh stands still just before it changes learned.md, while another learns. Gives that one's seconds."""
    site, second, waits = trial.site(), trial.host.second, list[tuple[float, ToolResult]]()
    second.load({"lockTimeoutMs": timeout_ms} if trial.words.has("lockTimeoutMs") else {})

    def contend(other: DshSession) -> Hand:
        def hand(course: Course, moment: Moment, call: FileCall) -> None:
            while moment == "commit" and len(waits) < tries:
                started = time.monotonic()
                result = other.learn(f"{THEIRS} ({len(waits)})", patience=PATIENCE)
                waits.append((time.monotonic() - started, result))

        return hand

    with second.conversation(site) as other:
        other.turn()
        before = trial.home.survey()
        try:
            first = trial.learn(site, gate=rehearsal.course(site, contend(other))).result
        except Hung:
            _sweep(trial, before)
            trial.journal.pop()
            what = f"with `lockTimeoutMs` at {timeout_ms}, a second dsh still waited for the lock after {PATIENCE:g} s"
            raise Failure(what) from None
    results = {LESSON: first} | {f"{THEIRS} ({n})": result for n, (_, result) in enumerate(waits)}
    _require_none_lost(site, results, "two dsh processes")
    for lesson, result in results.items():
        if result.failed and lesson.encode() in (site.read() or b""):
            raise Failure("a `learn` that failed on a held lock wrote its lesson all the same", got=result.text)
    return waits


def lock_timeout(trial: Trial) -> None:
    """A busy machine makes a wait longer, never shorter. So only the quickest of several is held to an upper limit."""
    trial.words.word("lockTimeoutMs")
    rehearsal = Rehearsal(trial)
    [(seconds, result)] = _contend(trial, rehearsal, _LONG_MS, tries=1)
    if not result.failed:
        raise Failure("a second dsh stored a lesson while the first held the lock", got=result.text)
    if seconds * 1000 < _LONG_MS * 0.9:
        raise Failure(f"with `lockTimeoutMs` at {_LONG_MS}, a second dsh gave up after {seconds * 1000:.0f} ms")
    for _ in range(4):
        [(seconds, _)] = _contend(trial, rehearsal, _SHORT_MS, tries=1)
        if seconds * 1000 < _DEFAULT_TIMEOUT_MS:
            return
    raise Failure(f"with `lockTimeoutMs` at {_SHORT_MS}, a second dsh waited over {_DEFAULT_TIMEOUT_MS} ms, four times")


def no_blind_write(trial: Trial) -> None:
    site = trial.site()
    trial.stores(site)
    site.put(None)
    site.lessons.symlink_to(site.lessons)
    trial.refuses(site, "it cannot be read: it is a link to itself")
    rehearsal = Rehearsal(trial)
    for kinds, error in ((("read",), "EACCES"), (("read",), "EIO"), (("read", "stat"), "EPERM"), (("read",), "EBUSY")):
        site.put(OLD)

        def unreadable(call: FileCall, kinds: tuple[str, ...] = kinds, error: str = error) -> str | None:
            return error if call.path == site.lessons and call.kind in kinds else None

        trial.refuses(site, f"each {' and '.join(kinds)} of it failed with {error}", gate=unreadable)
    for before in (OLD, None):
        for kinds in (("read", "stat"), ("read",), ("stat",)):
            _blind_check(trial, rehearsal, site, before, kinds)
    for number in range(rehearsal.looks):
        site.put(OLD)

        def once(course: Course, moment: Moment, _: FileCall, number: int = number) -> str | None:
            return "EIO" if moment == "look" and course.looks == number else None

        attempt = trial.learn(site, gate=rehearsal.course(site, once))
        _require_merged(trial, attempt, OLD, f"look {number + 1} at learned.md failed with EIO")
    if trial.words.has("memory_read"):
        site.put(None, None)
        absent = trial.page(site)
        site.put(OLD, None)
        page = trial.page(site, gate=lambda call: "EIO" if (call.kind, call.path) == ("read", site.lessons) else None)
        if not page.failed and page.text == absent.text:
            raise Failure("`memory_read` takes a file that cannot be read for no memory", got=page.text)


def _blind_check(trial: Trial, rehearsal: Rehearsal, site: Site, before: bytes | None, kinds: tuple[str, ...]) -> None:
    """The file is read, another writer changes it, and the check that would show this fails."""
    site.put(before)
    meddler, failed = _Meddler(site, _edit_unseen if before else _prepend), []

    def hand(course: Course, moment: Moment, call: FileCall) -> str | None:
        if rehearsal.is_late(course, moment) and moment != "commit":
            meddler.strike()
        if meddler.struck and moment == "look" and call.kind in kinds:
            failed.append(call)
            return "EIO"
        return None

    attempt = trial.learn(site, gate=rehearsal.course(site, hand))
    if failed:
        _require_merged(
            trial,
            attempt,
            meddler.left,
            f"another writer changed learned.md, and then each {' and '.join(kinds)} of it failed",
        )


def torn_file(trial: Trial) -> None:
    site = trial.site(OLD + b"- Written by hand")
    trial.stores(site)
    site.put(b"")
    trial.refuses(site, "it was empty, as it is while omp writes")
    rehearsal = Rehearsal(trial)

    def append(site: Site) -> None:
        with site.lessons.open("ab") as file:
            file.write(b" and more")

    def empty(site: Site) -> None:
        site.lessons.write_bytes(b"")

    for why, before, change in (("kept growing", OLD + b"- Half a", append), ("was emptied", OLD, empty)):
        site.put(before)
        meddler = _Meddler(site, change, times=10_000)

        def hand(course: Course, moment: Moment, _: FileCall, meddler: _Meddler = meddler) -> None:
            if course.reads and not (moment == "commit" and meddler.struck):
                meddler.strike()

        attempt = trial.learn(site, gate=rehearsal.course(site, hand))
        trial.journal[-1].meddled = True
        require_equal(
            f"learned.md {why} after the first read, and was written over", expected=meddler.left, got=attempt.after
        )
        if not attempt.result.failed:
            raise Failure(f"`learn` reported success although learned.md {why}", got=attempt.result.text)
