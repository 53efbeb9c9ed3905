"""Several writers on one learned.md at once: the bridge's, and upstream's own, which takes no lock."""

import contextlib
import dataclasses
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Failure, Outcome, Unsupported, require_equal
from omp_conformance.protocol.messages import Request
from omp_conformance.subjects.process import ProcessSubject
from omp_oracle import toolchain, worker
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins

from .learning import lessons
from .project import Project

Writer = Callable[[str], bool]
"""Saves a lesson, and says whether that was acknowledged."""

EARLIER = lessons(4)
_ROUNDS = 40


class Race(NamedTuple):
    acknowledged: list[set[str]]
    """By writer, as lines."""
    kept: set[str]

    @property
    def lost(self) -> list[int]:
        return [len(lines - self.kept) for lines in self.acknowledged]

    @property
    def strange(self) -> set[str]:
        """Lines that nobody was told of."""
        return self.kept.difference(EARLIER.decode().splitlines(), *self.acknowledged)

    @property
    def earlier_lost(self) -> int:
        return len(set(EARLIER.decode().splitlines()) - self.kept)


def race(project: Project, writers: Sequence[Writer], each: int, pause: float = 0) -> Race:
    """All the lessons must fit under the cap, so that none is evicted. Each follows a random pause."""
    project.put(EARLIER)

    def write(number: int) -> set[str]:
        saved = set()
        for lesson in (f"Writer {number} learnt thing {n}." for n in range(each)):
            time.sleep(random.uniform(0, pause))
            if writers[number](lesson):
                saved.add(f"- {lesson}")
        return saved

    with ThreadPoolExecutor(len(writers)) as pool:
        acknowledged = list(pool.map(write, range(len(writers))))
    return Race(acknowledged, _kept(project))


def against_omp(project: Project, omp: Writer, each: int, pause: float) -> Race:
    """omp saves its lessons one after another, while as many bridge writes start at random moments of that time.

    A bridge waits after its write, so one alone would hardly ever meet omp.
    """
    bridge, span = bridge_loop(project), each * (pause / 2 + 0.001)
    project.put(EARLIER)

    def save(writer: Writer, lesson: str, longest_delay: float) -> set[str]:
        time.sleep(random.uniform(0, longest_delay))
        return {f"- {lesson}"} if writer(lesson) else set()

    # Lessons of unlike lengths, so that omp also writes over a longer text.
    with ThreadPoolExecutor(each) as pool:
        ours = pool.map(lambda n: save(bridge, f"The bridge learnt {n}{' more' * (n % 7)}.", span), range(each))
        theirs = [save(omp, f"omp learnt {n}{' more' * (n % 5)}.", pause) for n in range(each)]
        return Race([set().union(*ours), set().union(*theirs)], _kept(project))


def _kept(project: Project) -> set[str]:
    return set(project.lessons.read_bytes().decode(errors="replace").splitlines())


def bridge_process(project: Project) -> Writer:
    return lambda lesson: "error" not in project.learn(lesson, inject=False, lockTimeoutMs=60_000)


def bridge_loop(project: Project) -> Writer:
    """Without a process to start for each lesson, the bridge keeps pace with omp."""
    return lambda lesson: "error" not in project.ask("learn", {"memory": lesson}, inject=False, lockTimeoutMs=60_000)


@contextlib.contextmanager
def omp_process(context: Context, project: Project) -> Iterator[Writer]:
    options = {"root": str(project.root), "cwd": str(project.cwd)}
    build = dataclasses.replace(context.oracle.build("memory"), area="memory-writer", options=options)
    scratch = context.scratch()
    command, env = worker.command(build, scratch), toolchain.bun_environment(scratch)
    process = ProcessSubject(command, label="omp's writer", timeout=60, env=env, cwd=scratch)

    def write(lesson: str) -> bool:
        answer = process.ask(Request("save", {"content": lesson}))
        if answer.ok is None:
            raise SetupError(f"omp's writer failed: {answer.message}")
        return bool(answer.ok["stored"])

    with contextlib.closing(process):
        yield write


def eight_bridges(context: Context) -> Outcome:
    project = Project(context.scratch())
    ran = race(project, [bridge_process(project)] * 8, each=2)
    require_equal("lessons were refused", expected=[2] * 8, got=list(map(len, ran.acknowledged)))
    require_equal("acknowledged lessons were lost", expected=[0] * 9, got=[*ran.lost, ran.earlier_lost])
    return Outcome(inputs=16)


def bridge_and_omp(context: Context) -> Outcome:
    project = Project(context.scratch())
    with omp_process(context, project) as omp:
        ran = against_omp(project, omp, each=45, pause=0.01)
    require_equal("earlier lessons were lost", expected=0, got=ran.earlier_lost)
    require_equal("the file has lines that nobody was told of", expected=[], got=sorted(ran.strange))
    if not all(lines & ran.kept for lines in ran.acknowledged):
        raise Failure("none of one writer's lessons is in the file", got=sorted(ran.kept))
    total = sum(map(len, ran.acknowledged))
    return Outcome(inputs=90, message=f"{sum(ran.lost)} of {total} acknowledged lessons lost to the race")


def omp_and_omp(context: Context) -> Outcome:
    project = Project(context.scratch())
    with omp_process(context, project) as first, omp_process(context, project) as second:
        for _ in range(_ROUNDS):
            if lost := sum(race(project, [first, second], each=45).lost):
                return Outcome(inputs=90, message=f"{lost} of 90 acknowledged lessons lost")
    verdict = Failure if context.upstream.label == pins().omp else Unsupported
    raise verdict(f"{context.oracle.name} lost no lesson in {_ROUNDS} races")


CHECKS: dict[str, tuple[str, Callable[[Context], Outcome | None]]] = {
    "eight-bridges": ("Eight bridge processes at once lose no lesson", eight_bridges),
    "bridge-and-omp": (
        "A race with omp's writer damages no line and loses no earlier lesson",
        bridge_and_omp,
    ),
    "omp-and-omp": ("Two omp processes at once lose lessons, because omp takes no lock", omp_and_omp),
}
