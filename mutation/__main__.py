"""`python -m mutation`. It ends with 1 if a mutant survives without a reason in `mutation/survivors/`."""

import argparse
import fnmatch
import gc
import hashlib
import math
import os
import pickle
import sys
import tempfile
from collections import Counter
from pathlib import Path

import yaml

from omp_conformance import declarations
from omp_conformance.jobs import survivors
from omp_oracle.errors import SetupError

from . import edits, questions, scope
from .edits import Edit
from .tally import Tally
from .trials import Trials


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m mutation", description=__doc__)
    parser.add_argument("--area", action="append", choices=scope.AREAS)
    parser.add_argument("--only", action="append", metavar="PATTERN", help="only the mutants with a matching name")
    parser.add_argument("--sample", type=int, metavar="N", help="so many of each area, at random")
    parser.add_argument("--skip", type=int, default=0, metavar="N", help="draw the sample after the first N")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--seconds", type=float, default=math.inf, help="CPU time after which a mutant survives")
    parser.add_argument("--keep", type=Path, metavar="DIR", help="keep omp's answers and the traces for the next run")
    parser.add_argument("--jobs", type=int, default=os.cpu_count() or 1)
    options = parser.parse_args()
    if min(options.jobs, options.seconds, 1 if options.sample is None else options.sample) <= 0 or options.skip < 0:
        parser.error("--jobs, --seconds and --sample must be above zero, and --skip may not be below it")
    return options


def _edits(area: str, kept: Path) -> list[Edit]:
    found = []
    for module, source in scope.modules(area).items():
        file = kept / f"edits-{hashlib.sha256((module + source).encode()).hexdigest()[:16]}.pickle"
        if not file.exists():
            file.write_bytes(pickle.dumps(edits.of_module(module, source)))
        found += pickle.loads(file.read_bytes())
    return found


def _chosen(every: list[Edit], options: argparse.Namespace) -> list[Edit]:
    """A mutant's place in the draw depends on its name alone, so a sample outlasts changes to the code."""
    drawn = sorted(every, key=lambda edit: hashlib.sha256(f"{options.seed} {edit.name}".encode()).digest())
    named = [one for one in drawn if any(fnmatch.fnmatchcase(one.name, p) for p in options.only or ["*"])]
    return sorted(named[options.skip :][: options.sample], key=lambda edit: (edit.module, edit.place))


def _measure(options: argparse.Namespace, kept: Path) -> int:
    every = {area: _edits(area, kept) for area in options.area or scope.AREAS}
    chosen = {area: _chosen([one for one in every[area] if not scope.why_left_out(one)], options) for area in every}
    if not any(chosen.values()):
        raise SetupError("no mutant is chosen")
    needed = sorted({name for area in chosen for edit in chosen[area] for name in scope.askers(edit.module, area)})
    asked = {key: one for area in needed for key, one in questions.of_check(declarations.load(area), kept).items()}
    trials = Trials(scope.sources(), asked, kept)
    problems = [f"the reference itself is wrong on {check}" for check in sorted(set(trials.disputed))]
    print(f"{len(asked):,} requests", *problems, sep="\n", flush=True)
    gc.freeze()  # Else each fork's collector touches, and so copies, all requests.
    for area in filter(chosen.get, chosen):
        listed = survivors.by_name(yaml.safe_load((Path(__file__).parent / "survivors" / f"{area}.yaml").read_bytes()))
        for name in sorted(listed.keys() - {edit.name for edit in every[area]}):
            problems.append(f"{name} is listed, but is no mutant: remove the entry")
            print(problems[-1])
        tally = Tally()
        for edit, fate in trials.fates(chosen[area], area, seconds=options.seconds, jobs=options.jobs):
            if problem := tally.add(edit, fate, listed.get(edit.name)):
                problems.append(problem)
                print(problem, flush=True)
        left_out = Counter(filter(None, map(scope.why_left_out, every[area])))
        print(f"{area}: {len(every[area]) - left_out.total():,} mutants in scope; {tally}")
        print(*(f"  {count} left out: {why}" for why, count in left_out.items()), sep="\n", flush=True)
    return 1 if problems else 0


def main() -> int:
    options = _options()
    with tempfile.TemporaryDirectory(prefix="omp-mutation-") as scratch:
        kept = (options.keep or Path(scratch)).absolute()
        kept.mkdir(parents=True, exist_ok=True)
        try:
            return _measure(options, kept)
        except SetupError as error:
            print(error, file=sys.stderr)
            return 2


if __name__ == "__main__":
    sys.exit(main())
