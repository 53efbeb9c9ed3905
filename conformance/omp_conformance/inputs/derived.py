"""Deriving inputs from the small ones that a generator made: neighbours, traps and real sizes.

All three walk the arguments by the operation's schema, so a new operation gets them without a word.
"""

import contextlib
import dataclasses
import functools
import itertools
import math
import random
import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from omp_conformance.protocol.messages import Answer, Json, Request
from omp_conformance.protocol.operations import Operation

from . import traps, variants, ways
from .corpus import Corpus
from .filler import Filler
from .growth import END, MIDDLE, START, Aim, Growth, Way
from .hints import Hints
from .spots import Edit, Seed, Sort, Spot, novel, put

LAPS = ((1 / 16, END), (1 / 4, START), (1 / 2, MIDDLE), (1, END))
"""Each way is tried at these shares of its largest size, with the small input in these places."""
MIXTURES = (200, 200, 200, 200, 30, 30, 30, 30, 8, 8, 8, 8, 8, 8, 8, 8)
"""Each text is given this many traps at once. Fewer are likelier to leave the input usable."""
ROUND_SIZES = (*(2**power for power in range(4, 17)), 10, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
"""Where a port's own limits and buffers are likely to end."""
TELLING, PROBES = 12, 48
"""For each dimension, so many spots that decide the answer are sought among at most so many."""
TRIES = 8
REHEARSAL = 12
"""A way is first tried at this size, to see whether the spot still decides the answer."""
CHEAP_LAPS = 3


@dataclass
class _Dimension:
    found: list[tuple[Seed, Spot]] = field(default_factory=list)
    telling: list[tuple[Seed, Spot]] | None = None

    @property
    def first(self) -> Spot:
        return self.found[0][1]

    @functools.cached_property
    def values(self) -> list[Any]:
        return [spot.value for _, spot in self.found]


class Deriver:
    def __init__(
        self,
        operation: Operation,
        growth: Growth,
        small: Sequence[Json],
        hints: Hints,
        ask: Callable[[Request], Answer],
        chance: random.Random,
    ) -> None:
        """`ask` is the oracle. What is derived depends on its answers, and never on the subject's."""
        self._operation, self._growth, self._hints, self._ask, self._chance = operation, growth, hints, ask, chance
        self._seeds = [Seed(args, operation.args) for args in small]
        self._answers: dict[tuple[int, int], Answer | None] = {}
        dimensions: dict[tuple[str, Sort], _Dimension] = defaultdict(_Dimension)
        for seed in self._seeds:
            for spot in seed.spots:
                if spot.path[0] not in growth.alone:
                    dimensions[spot.dimension, spot.sort].found.append((seed, spot))
        self._dimensions = list(dimensions.values())

    def neighbours(self, count: int) -> Iterator[Json]:
        """Up to `count` inputs that are one small edit from a generated one, and all differ."""
        chance, words = self._chance, self._hints.known.strings
        # A list or map with ways of its own has an order that a blind edit would break.
        open_to = [one for one in self._dimensions if one.first.sort is Sort.TEXT or not self._own_ways(one)]
        weights = [len(one.found) ** 0.5 for one in open_to]
        seen = {hash(repr(seed.args)) for seed in self._seeds}
        for dimension in chance.choices(open_to, weights, k=count) if open_to else ():
            for _ in range(TRIES):
                seed, spot = chance.choice(dimension.found)
                args = self._edited(seed, spot, variants.any_edit(spot, chance.choice(dimension.values), words, chance))
                if args and (mark := hash(repr(args))) not in seen:
                    seen.add(mark)
                    yield args
                    break

    def real(self, corpus: Corpus, count: int) -> Iterator[Json]:
        """Inputs with the user's own files in them."""
        growth, chance = self._growth, self._chance
        texts = [one for one in self._dimensions if one.first.sort is Sort.TEXT and self._holds_a_file(one.first)]
        for _ in range(count if texts else 0):
            seed, spot = next(self._picks(chance.choice(texts)))
            if growth.real:
                args: Json | None = growth.real(seed.args, corpus, chance)
                args = args if args and growth.answerable(args) and not self._operation.problem(args) else None
            else:
                sample = corpus.named(chance, growth.kept_in.get(spot.dimension, "*")) or corpus.any(chance)
                args = self._edited(seed, spot, variants.around(sample.text, chance))
            if args:
                yield args

    def trapped(self, share: float, news: Sequence[str]) -> Iterator[Json]:
        """Every text, key and number with each trap, and with each text that is `news` in a release."""
        chance, share = self._chance, share * self._growth.effort

        def whole(value: object) -> Callable[[Spot], Edit]:
            return lambda _: lambda _: value

        def within(piece: Callable[[], str]) -> Callable[[Spot], Edit]:
            return lambda spot: variants.inserting(spot.value, piece(), chance)

        def renumbered(number: int) -> Callable[[Spot], Edit]:
            return lambda _: functools.partial(re.sub, "[0-9]+", str(number))

        mixtures = [within(functools.partial(traps.mixture, chance, most)) for most in MIXTURES]
        fresh = [plan for text in news for plan in (whole(text), *[within(functools.partial(str, text))] * 3)]
        for dimension in self._dimensions:
            if dimension.first.sort is Sort.NUMBER:
                plans = self._some([whole(one) for one in (*traps.NUMBERS, *self._hints.changed.numbers)], share)
            elif dimension.first.sort in (Sort.TEXT, Sort.KEY):
                plans = self._some(mixtures, share) + self._some([whole(name) for name in traps.NAMES], share) + fresh
                plans += self._some([renumbered(number) for number in traps.IN_TEXT], share)
            else:
                continue
            for plan in plans:
                tries = (self._edited(seed, spot, plan(spot)) for seed, spot in self._picks(dimension))
                yield from itertools.islice(filter(None, tries), 1)

    def grown(self, share: float) -> Iterator[Json]:
        """Every dimension in every way: at real sizes, and around upstream's numbers. The smaller come first."""
        chance, plan = self._chance, []
        for dimension in self._dimensions:
            for way in self._ways(dimension):
                *aims, largest = [(math.ceil(way.most * part), place) for part, place in LAPS]
                limits = [n for n in (*self._hints.known.numbers, *ROUND_SIZES) if n <= way.most / 4]
                aims += [(n + chance.randint(-1, 1), chance.choice([START, END])) for n in self._few(limits, 2)]
                effort = self._growth.effort * (CHEAP_LAPS if way.cheap and self._growth.effort >= 1 else 1)
                aims = self._some(aims, share * effort) + self._some([largest], share * max(1, effort))
                # A number that a release brings may be a new limit, perhaps in KiB, and beyond the usual sizes.
                news = [n * unit for n in self._hints.changed.numbers for unit in (1, 1024) if n * unit <= 8 * way.most]
                # There one input, just past it, has to do: omp 18.2.0 takes seconds to redact a word of 64 KiB.
                exact = [(n + step, END) for n in self._few(news, 4) for step in ((1,) if n > way.most else (-1, 0, 1))]
                plan += [(size, place, Filler.any(chance), dimension, way) for size, place in aims]
                plan += [(size, place, Filler(), dimension, way) for size, place in exact]
        for size, place, filler, dimension, way in sorted(plan, key=lambda step: step[0] / step[-1].most):
            aims_at = [
                Aim(seed, spot, size, place, chance, filler, dimension.values) for seed, spot in self._picks(dimension)
            ]
            # The rest are left to chance, since growing may also be what changes the answer.
            rehearsed = self._growth.effort >= 1 and (size == way.most or chance.random() < 3 / 4)
            sure = (aim for aim in aims_at if rehearsed and self._still_decides(dimension, way, aim))
            tries = (self._grown(dimension, way, aim) for aim in itertools.chain(sure, aims_at))
            yield from itertools.islice(filter(None, tries), 1)

    def _holds_a_file(self, spot: Spot) -> bool:
        longest = self._growth.longest.get(spot.dimension, ways.LONGEST_TEXT)
        return longest > ways.LONGEST_NAME and not spot.ruled and self._growth.ways.get(spot.dimension) != []

    def _own_ways(self, dimension: _Dimension) -> bool:
        return dimension.first.dimension in self._growth.ways

    def _ways(self, dimension: _Dimension) -> Sequence[Way]:
        name = dimension.first.dimension
        return self._growth.ways.get(name, ways.usual(dimension.first, self._growth.longest.get(name)))

    def _few(self, options: Sequence[Any], most: int) -> list[Any]:
        return self._chance.sample(options, min(most, len(options)))

    def _some(self, options: list[Any], share: float) -> list[Any]:
        """All of them as often as the share allows, and a sample for the rest."""
        whole, rest = divmod(share, 1)
        return options * int(whole) + self._few(options, int(rest * len(options) + self._chance.random()))

    def _picks(self, dimension: _Dimension) -> Iterator[tuple[Seed, Spot]]:
        """Mostly spots that decide the answer: an input that is refused, or matches nothing, shows little."""
        if dimension.telling is None:
            probed = self._few(dimension.found, min(PROBES, len(self._seeds) // 3 + 1))
            dimension.telling = list(itertools.islice((pair for pair in probed if self._decides(*pair)), TELLING))
        for attempt in range(TRIES):
            yield self._chance.choice((attempt < TRIES - 2 and dimension.telling) or dimension.found)

    def _decides(self, seed: Seed, spot: Spot) -> bool:
        """Whether omp accepts the input, and answers otherwise once the spot is blank."""
        answer = self._answer(seed)
        if answer is None or answer.ok is None or not self._growth.telling(seed.args, answer.ok):
            return False
        return answer != self._answer(seed, spot)

    def _still_decides(self, dimension: _Dimension, way: Way, aim: Aim) -> bool:
        if not self._decides(aim.seed, aim.spot):
            return False
        args = self._grown(
            dimension, way, dataclasses.replace(aim, size=min(aim.size, REHEARSAL + len(aim.spot.value)))
        )
        answer = args and self._ask(Request(self._operation.name, args))
        return bool(answer and answer.ok is not None and answer != self._answer(aim.seed, aim.spot))

    def _answer(self, seed: Seed, blank: Spot | None = None) -> Answer | None:
        """To the input, or to it with one spot blank. None if that is no input."""
        if (key := (id(seed), id(blank))) not in self._answers:
            args: Json | None = seed.args
            if blank:
                value = (
                    "z" if blank.sort is Sort.KEY or (blank.ruled and blank.sort is Sort.TEXT) else type(blank.value)()
                )
                args = seed.args if value == blank.value else self._admitted(seed, blank, put(seed.args, blank, value))
            self._answers[key] = self._ask(Request(self._operation.name, args)) if args else None
        return self._answers[key]

    def _edited(self, seed: Seed, spot: Spot, edit: Edit) -> Json | None:
        with contextlib.suppress(UnicodeError):
            return self._admitted(seed, spot, self._growth.mend(seed.args, seed.edited(spot, edit)))
        return None

    def _grown(self, dimension: _Dimension, way: Way, aim: Aim) -> Json | None:
        if (args := way.grow(aim)) is None:
            return None
        return self._admitted(
            aim.seed, aim.spot, args if self._own_ways(dimension) else self._growth.mend(aim.seed.args, args)
        )

    def _admitted(self, seed: Seed, spot: Spot, args: Json) -> Json | None:
        """The arguments, if they are new and within the operation's contract."""
        operation = self._operation
        # What must not be cut may still be added to.
        kept = (str(args[name]).startswith(str(seed.args[name])) for name in operation.fixed if name in args)
        if args == seed.args or not all(kept) or not self._growth.answerable(args):
            return None
        # Validation costs more than most answers, and an edit keeps the type of what it edits.
        return None if seed.is_ruled(spot) and operation.problem(novel(args, seed.args)) else args
