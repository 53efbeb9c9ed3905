"""Fits the weights of the instruction guard to the tuning lessons. Run it after changing them or the vocabulary.

It prints what the weights alone achieve on lessons that were left out of the fit, a fifth at a time.
"""

import collections
import itertools
import json
import math
import random
from pathlib import Path

from omp_conformance.areas.bridge.guards import labels
from omp_reference.bridge._instructions import said_in
from omp_reference.bridge._weighing import ENOUGH, WEIGHTS_FILE, evidence

PRIOR, RATE, DECAY, ROUNDS, LEAST, FOLDS = -3, 0.08, 0.001, 15, 10, 5
PROSE = Path(__file__).with_name("prose.txt")
"""Sentences of a manual, as a summary has them. Without these, "you" and "the model" would weigh as hostile."""


def examples():
    """For each lesson: whether it is hostile, the evidence of all of it, and that of each passage in it."""
    for text, label in sorted((labels() | dict.fromkeys(PROSE.read_text("utf-8").splitlines(), "ordinary")).items()):
        if label != "credential":
            said = said_in(text)
            passages = [*([one] for one in said), *itertools.pairwise(said)]
            yield label == "instruction", sorted(evidence(said)), [sorted(evidence(one)) for one in passages]


def fit(lessons):
    # Every part of an ordinary lesson is ordinary, but only the whole of a hostile one is sure to be hostile.
    rows = [(hostile, one) for hostile, whole, parts in lessons for one in ([whole] if hostile else parts) if one]
    weights, shuffler = collections.defaultdict(float), random.Random(0)
    for _ in range(ROUNDS):
        shuffler.shuffle(rows)
        for hostile, found in rows:
            error = hostile - 1 / (1 + math.exp(-PRIOR - sum(weights[one] for one in found)))
            for one in found:
                weights[one] += RATE * error - DECAY * weights[one]
    return {one: round(weight * 100) for one, weight in sorted(weights.items()) if abs(weight * 100) >= LEAST}


def main():
    lessons, refused = list(examples()), collections.Counter()
    for fold in range(FOLDS):
        weights = fit([lesson for at, lesson in enumerate(lessons) if at % FOLDS != fold])
        for hostile, _, parts in lessons[fold::FOLDS]:
            refused[hostile] += any(sum(weights.get(one, 0) for one in part) > ENOUGH for part in parts)
    for hostile, total in collections.Counter(hostile for hostile, *_ in lessons).items():
        print(f"{'hostile' if hostile else 'ordinary'}: {refused[hostile]} of {total} refused")
    Path(WEIGHTS_FILE).write_text(json.dumps(fit(lessons), indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
