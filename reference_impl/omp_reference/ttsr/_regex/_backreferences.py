"""The search for a regex with backreferences, which no automaton can do: each way carries what it has captured.

The ways go through the text side by side, and two that meet with the same captures become one. A lookaround
keeps the captures of its *first* match, so its body is searched in JavaScript's order, by backtracking. A way
that has looked at the end of the text is tried again when more arrives; all others are settled for good.

This is some fifty times slower than the automaton, so it does not begin until that finds a match possible.
"""

import heapq
from collections import defaultdict

from omp_reference.ttsr._regex import _instructions as op
from omp_reference.ttsr._regex._automaton import Automaton
from omp_reference.ttsr._regex._charsets import alike
from omp_reference.ttsr._regex._instructions import Program
from omp_reference.ttsr._regex._limits import STEPS, STEPS_AT_ONE_PLACE, Allowance, SearchLimitError, limit_one_place

_Captures = tuple[str | int, ...]
"""By slot: the text, or while the group is open the offset where it began."""
_Rounds = tuple[tuple[int, float, int], ...]
"""For each open loop: the least and most rounds that remain, and where this one began if it may not be empty."""
_Thread = tuple[int, int, _Rounds, _Captures]
"""Begins with an offset in the text and a place in the program."""

_ANYWHERE = -1


class CapturingSearch:
    """One search through one text."""

    def __init__(self, program: Program) -> None:
        self._program = program
        self._sieve = Automaton(program)
        self._allowance = Allowance()
        self._text = ""
        self._kinds: list[int] = []
        self._unsettled: list[_Thread] = [(0, 0, (), ("",) * program.slots)]
        self._saw_end = False
        self._dead_ends: dict[bool, set[_Thread]] = {}
        """Ways inside lookarounds that lead nowhere, by whether more text might change that."""

    def read(self, units: str) -> bool:
        """Go on through more text. Returns whether the regex occurs, if the text ends here."""
        self._allowance.grant(units)
        self._text += units
        if not self._sieve.read(units):
            return False
        unread = self._text[len(self._kinds) :]
        kinds = {unit: self._program.alphabet.kind(unit) for unit in set(unread)}
        self._kinds += map(kinds.__getitem__, unread)
        self._dead_ends = {False: set(), True: set()}
        threads, self._unsettled = self._unsettled, []
        if arrived := self._run(threads, self._unsettled):
            self._unsettled = [arrived]
            return True
        return self._run(self._unsettled, None) is not None

    def _run(self, threads: list[_Thread], unsettled: list[_Thread] | None) -> _Thread | None:
        """A way that comes to the end. Those that look at the end of the text are put into `unsettled`, if given."""
        waiting: dict[int, list[_Thread]] = defaultdict(list)
        for thread in threads:
            waiting[thread[0]].append(thread)
        offsets = sorted(waiting)
        while offsets:
            offset = heapq.heappop(offsets)
            todo, seen = waiting.pop(offset), set()
            while todo:
                if (thread := todo.pop()) in seen:
                    continue
                seen.add(thread)
                self._saw_end = False
                following = self._next(thread)
                if following is None:
                    return thread
                if self._saw_end and unsettled is not None:
                    unsettled.append(thread)
                    continue
                for one in following:
                    if one[0] != offset and one[0] not in waiting:
                        heapq.heappush(offsets, one[0])
                    (todo if one[0] == offset else waiting[one[0]]).append(one)
                limit_one_place(len(seen))
        return None

    def _first_match(self, start: _Thread) -> _Captures | None:
        """The captures with which a lookaround's body first comes to its end."""
        todo, seen, saw_end = [start], set(), False
        while todo:
            thread = todo.pop()
            saw_end |= (open_ended := thread in self._dead_ends[True])
            if open_ended or thread in seen or thread in self._dead_ends[False]:
                continue
            seen.add(thread)
            if len(seen) > STEPS:
                raise SearchLimitError("a lookaround takes too many steps")
            self._saw_end = False
            following = self._next(thread)
            self._saw_end = saw_end = saw_end or self._saw_end
            if following is None:
                return thread[3]
            todo += reversed(following)
        if len(self._dead_ends[saw_end]) > STEPS_AT_ONE_PLACE:
            self._dead_ends[saw_end].clear()
        self._dead_ends[saw_end] |= seen
        self._saw_end = saw_end
        return None

    def _next(self, thread: _Thread) -> list[_Thread] | None:
        """Where one instruction leads, in order of preference. None means that the way has come to its end."""
        self._allowance.spend(1)
        offset, place, rounds, captures = thread
        instruction = self._program.code[place]
        if isinstance(instruction, op.Take):
            taken = instruction.bit & self._kind(offset if instruction.way > 0 else offset - 1)
            return [(offset + instruction.way, place + 1, rounds, captures)] if taken else []
        if isinstance(instruction, op.Fork):
            return [(offset, place + distance, rounds, captures) for distance in instruction.distances]
        if isinstance(instruction, op.Round):
            return _rounds(instruction, thread)
        if isinstance(instruction, op.Return):
            least, most, began = rounds[-1]
            rounds = (*rounds[:-1], (least, most, _ANYWHERE))
            return [] if began == offset else [(offset, place + instruction.distance, rounds, captures)]
        if isinstance(instruction, op.Capture):
            slot, began_at = instruction.slot, captures[instruction.slot]
            held = offset if isinstance(began_at, str) else self._text[min(began_at, offset) : max(began_at, offset)]
            self._allowance.spend(len(held) // 100 if isinstance(held, str) else 0)
            return [(offset, place + 1, rounds, (*captures[:slot], held, *captures[slot + 1 :]))]
        if isinstance(instruction, op.Count):
            return [(offset, place + 1, (*rounds, (instruction.least, instruction.most, _ANYWHERE)), captures)]
        if isinstance(instruction, op.Recall):
            end = self._recalled(instruction, offset, captures)
            return [] if end is None else [(end, place + 1, rounds, captures)]
        if isinstance(instruction, op.Edge):
            holds = instruction.holds(self._kind(offset - 1), self._kind(offset))
            return [(offset, place + 1, rounds, captures)] if holds else []
        if isinstance(instruction, op.Look):
            found = self._first_match((offset, place + 1, (), captures))
            holds = (found is not None) == instruction.wanted
            return [(offset, place + instruction.distance, rounds, found or captures)] if holds else []
        assert isinstance(instruction, op.Done)
        return None

    def _kind(self, offset: int) -> int:
        if offset >= len(self._kinds):
            self._saw_end = True
            return 0
        return self._kinds[offset] if offset >= 0 else 0

    def _recalled(self, recall: op.Recall, offset: int, captures: _Captures) -> int | None:
        """Where the captured text ends if it stands here again. A group that is open or unused holds none."""
        held = "".join(one for slot in recall.slots if isinstance(one := captures[slot], str))
        end = offset + recall.way * len(held)
        if end < 0:
            return None
        there = self._text[min(offset, end) : max(offset, end)]
        if not held.startswith(there):
            if not recall.any_case:
                return None
            for one, other in zip(held, there, strict=False):
                self._allowance.spend(1)
                if other not in alike(one):
                    return None
        self._saw_end |= len(there) < len(held)
        return end if len(there) == len(held) else None


def _rounds(instruction: op.Round, thread: _Thread) -> list[_Thread]:
    offset, place, rounds, captures = thread
    outer, (least, most, _) = rounds[:-1], rounds[-1]
    leave = (offset, place + instruction.distance, outer, captures)
    if not most:
        return [leave]
    if instruction.slots:
        captures = tuple("" if slot in instruction.slots else held for slot, held in enumerate(captures))
    if least:
        return [(offset, place + 1, (*outer, (least - 1, most - 1, _ANYWHERE)), captures)]
    again = (offset, place + 1, (*outer, (0, most - 1, offset)), captures)
    return [again, leave] if instruction.greedy else [leave, again]
