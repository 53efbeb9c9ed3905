"""The search for a regex without backreferences. It reads each unit once and keeps none.

Only *whether* the regex matches is asked, so all ways through the program are followed at once, in no order.
A way that meets a lookahead goes on with a *debt*: the ways through the lookahead's body, which must (or must
not) come to its end. A lookbehind's body is followed from every place in the text, beside the regex itself, so
that its answer is ready wherever it is asked. The ways at one place make a state. A text meets few states, and
each move between them is worked out once, after which a unit costs one look-up.

For a regex with backreferences it only says whether a match is possible: it takes each of them for any text, and
each lookaround for met.
"""

import functools
from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from omp_reference.ttsr._regex import _instructions as op
from omp_reference.ttsr._regex._charsets import united
from omp_reference.ttsr._regex._instructions import Program
from omp_reference.ttsr._regex._limits import Allowance, limit_one_place

_Loops = tuple[tuple[int, float], ...]
"""For each loop that a way is in, the least and the most rounds that remain."""
_Debts = frozenset[tuple[bool, "_Ways"]]
_Way = tuple[int, _Loops, _Debts]
"""The first member is a place in the program."""
_Ways = frozenset[_Way]

_ARRIVED = -1
"""The place of a way that has come to the end and waits only for its debts."""
_FREE: _Debts = frozenset()
_MATCHED: _Ways = frozenset({(_ARRIVED, (), _FREE)})
_END_OF_TEXT = 0
"""The kind of no unit: it is in no set."""
_KEPT_STATES = 5000
_SMALL_STATE = 100
"""Ways. A state of more counts as several, and is not shared between searches, so that what is kept stays small."""


class _Situation(NamedTuple):
    ways: _Ways
    behind: tuple[_Ways, ...]
    """For each lookbehind."""
    last_kind: int


@dataclass(slots=True, eq=False)
class _Junction:
    situation: _Situation
    by_unit: dict[str, "_Junction"] = field(default_factory=dict)
    by_kind: dict[int, "_Junction"] = field(default_factory=dict)


class Automaton:
    """One search through one text."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._allowance = Allowance()
        start = _Situation(frozenset({(0, (), _FREE)}), (frozenset(),) * len(program.lookbehinds), _END_OF_TEXT)
        self._junction = _Junction(start)
        self._known, self._kept = {start: self._junction}, 0

    def read(self, units: str) -> bool:
        """Go on through more text. Returns whether the regex occurs, if the text ends here."""
        self._allowance.grant(units)
        junction = self._junction
        for unit in units:
            junction = junction.by_unit.get(unit) or self._learn(junction, unit)
        self._junction = junction
        return bool((junction.by_kind.get(_END_OF_TEXT) or self._move(junction, _END_OF_TEXT)).situation.ways)

    def _learn(self, junction: _Junction, unit: str) -> _Junction:
        kind = self._program.alphabet.kind(unit)
        # An earlier junction that stayed here would keep all those after it alive.
        self._junction = junction.by_unit[unit] = junction.by_kind.get(kind) or self._move(junction, kind)
        return self._junction

    def _move(self, junction: _Junction, kind: int) -> _Junction:
        # A move that another search has worked out is paid for too, so that no answer depends on earlier ones.
        after = _after if len(junction.situation.ways) > _SMALL_STATE else _shared_after
        situation, steps = after(self._program, junction.situation, kind)
        self._allowance.spend(steps)
        if self._kept > _KEPT_STATES:
            self._known, self._kept = {}, 0
        if situation not in self._known:
            self._known[situation] = _Junction(situation)
            self._kept += 1 + len(situation.ways) // _SMALL_STATE
        junction.by_kind[kind] = self._known[situation]
        return junction.by_kind[kind]


def _after(program: Program, situation: _Situation, kind: int) -> tuple[_Situation, int]:
    """The state after a unit of this kind, and the steps that it takes to work out."""
    move = _Passage(program, situation, kind)
    ways = move.onward(situation.ways)
    if not ways or ways == _MATCHED:
        return _Situation(ways, (frozenset(),) * len(situation.behind), 0), move.steps
    behind = tuple(move.lookbehind(place)[0] for place in program.lookbehinds)
    return _Situation(ways, behind, kind & program.edge_bits), move.steps


_shared_after = functools.lru_cache(maxsize=8192)(_after)


class _Passage:
    """Takes all the ways of one state over one unit."""

    def __init__(self, program: Program, situation: _Situation, kind: int) -> None:
        self._code, self._kinds = program.code, (situation.last_kind, kind)
        self._has_references = bool(program.slots)
        self._behind = dict(zip(program.lookbehinds, situation.behind, strict=True))
        self._followed: dict[_Ways, tuple[_Ways, _Ways]] = {}
        self.steps = 0

    def onward(self, ways: _Ways) -> _Ways:
        going, arrived = self._follow(ways)
        return _MATCHED if arrived >= _MATCHED else going | arrived

    def lookbehind(self, place: int) -> tuple[_Ways, _Ways]:
        return self._follow(self._behind[place] | {(place + 1, (), _FREE)})

    def _follow(self, ways: _Ways) -> tuple[_Ways, _Ways]:
        """The ways that pass over the unit, and those that come to their end before it."""
        if ways in self._followed:
            return self._followed[ways]
        todo = [(place, loops, left) for place, loops, debts in ways if (left := self._carried(debts)) is not None]
        seen: set[_Way] = set()
        going: list[_Way] = []
        arrived: list[_Way] = []
        while todo:
            if (way := todo.pop()) in seen:
                continue
            seen.add(way)
            place, loops, debts = way
            self._spend(1 + len(debts))
            instruction = self._code[place]
            if isinstance(instruction, op.Take):
                if instruction.bit & self._kinds[1]:
                    going.append((place + 1, loops, debts))
            elif isinstance(instruction, op.Recall):
                going += [way] * (self._kinds[1] != _END_OF_TEXT)
                todo.append((place + 1, loops, debts))
            elif isinstance(instruction, op.Done):
                arrived.append((_ARRIVED, (), debts))
            else:
                todo += self._branches(place, loops, debts)
        self._followed[ways] = _fewest(going), frozenset(arrived)
        return self._followed[ways]

    def _branches(self, place: int, loops: _Loops, debts: _Debts) -> list[_Way]:
        """Where an instruction that passes over nothing leads."""
        instruction = self._code[place]
        if isinstance(instruction, op.Fork):
            return [(place + distance, loops, debts) for distance in instruction.distances]
        if isinstance(instruction, op.Count):
            return [(place + 1, (*loops, (instruction.least, instruction.most)), debts)]
        if isinstance(instruction, op.Return):  # An empty round adds no match, so it need not be refused.
            return [(place + instruction.distance, loops, debts)]
        if isinstance(instruction, op.Round):
            outer, (least, most) = loops[:-1], loops[-1]
            again = [(place + 1, (*outer, (max(least - 1, 0), most - 1)), debts)] if most else []
            return again if least else [*again, (place + instruction.distance, outer, debts)]
        if isinstance(instruction, op.Edge):
            return [(place + 1, loops, debts)] if instruction.holds(*self._kinds) else []
        if isinstance(instruction, op.Capture):
            return [(place + 1, loops, debts)]
        assert isinstance(instruction, op.Look)
        if self._has_references:
            return [(place + instruction.distance, loops, debts)]
        body = self.lookbehind(place)[1] if instruction.behind else self.onward(frozenset({(place + 1, (), _FREE)}))
        owed = _with_debt(debts, instruction.wanted, body)
        return [] if owed is None else [(place + instruction.distance, loops, owed)]

    def _carried(self, debts: _Debts) -> _Debts | None:
        """The debts after the unit, or None if one can no longer be met."""
        self._spend(len(debts))
        left: _Debts | None = _FREE
        for wanted, body in [(wanted, self.onward(body)) for wanted, body in debts]:
            left = None if left is None else _with_debt(left, wanted, body)
        return left

    def _spend(self, steps: int) -> None:
        self.steps += steps
        limit_one_place(self.steps)


def _with_debt(debts: _Debts, wanted: bool, body: _Ways) -> _Debts | None:
    if body and not body >= _MATCHED:
        return debts | {(wanted, body)}
    return debts if bool(body) == wanted else None


def _fewest(ways: list[_Way]) -> _Ways:
    """Ways that differ only in the rounds left to their innermost loop become one, so `.{0,200}` is not 200."""
    rounds: dict[_Way, list[tuple[int, float]]] = defaultdict(list)
    for place, loops, debts in ways:
        if loops:
            rounds[place, loops[:-1], debts].append(loops[-1])
    looping = [(place, (*outer, one), debts) for (place, outer, debts), left in rounds.items() for one in united(left)]
    return frozenset([*looping, *(way for way in ways if not way[1])])
