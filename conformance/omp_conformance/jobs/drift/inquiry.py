"""One area of two omps, compared depth by depth. Each result is in the report before its work begins."""

import contextlib
import dataclasses
import functools
import json
from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from omp_conformance.checks.settings import Settings
from omp_conformance.protocol import operations
from omp_conformance.protocol.messages import Answer, Request
from omp_conformance.results import Finding, Report, Result
from omp_conformance.search.sides import OpenSides, Sides
from omp_conformance.search.triage import explained
from omp_conformance.suite import known
from omp_oracle.areas import Build
from omp_oracle.errors import SetupError, UnfitMachine
from omp_oracle.watch import Change

from . import acceptance, behaviour, source
from .acceptance import DEFAULT, SCENARIO, WHOLE_ANSWER, Accepted
from .options import Depth, Options
from .pair import Pair

if TYPE_CHECKING:
    from .last_word import LastWord

_SAME_CODE = "The code that runs is the same, or behaves the same"


class Inquiry:
    def __init__(
        self,
        report: Report,
        pair: Pair,
        area: str,
        options: Options,
        entries: Mapping[str, known.Entry],
        witnesses: Mapping[str, Request] | None = None,
    ) -> None:
        """`witnesses` have shown a difference between other omps, and are tried first."""
        self._report, self._pair, self._area, self._options = report, pair, area, options
        self._accepted = Accepted(entries, area, pair.after)
        self._witnesses = {**(witnesses or {}), **known.witnesses(self._accepted.listed)}
        settings = Settings(omp=pair.before.label, seed=options.seed)
        self._sides = OpenSides(Sides(settings, pair.after.label, self._accepted.earlier))
        self._found = behaviour.Differences()
        self._results: dict[str, Result] = {}

    def run(self) -> None:
        depths = self._report.depths.setdefault(self._area, [Depth.SOURCE.value])
        with contextlib.closing(self._sides):
            self._compare_defaults()
            self._compare_wiring()
            if not self._compare_slices():
                self._add("behaviour", "The slices give the same answers", "the same code; no search needed")
                self._report.results += acceptance.stale(self._accepted.of_slices().values())
            elif self._goes_on_to(Depth.SLICES):
                self._search_slices()
                depths += [Depth.SLICES.value] * bool(self._found.fixed)
            if not (self._changes or self._found.broken or self._slice_findings()):
                self._report.results += self._accepted.unmet(SCENARIO, WHOLE_ANSWER)
            elif self._goes_on_to(Depth.WHOLE) or (self._options.depth == Depth.WHOLE and self._slice_findings()):
                self._ask_whole(depths)
            self._conclude()

    def findings(self) -> list[Finding]:
        """Those that are not accepted."""
        return [one for result in self._results.values() for one in result.findings if not one.known]

    @functools.cached_property
    def _changes(self) -> list[Change]:
        return self._pair.watch.changes(self._area)

    def _goes_on_to(self, depth: Depth) -> bool:
        return self._options.depth.reaches(depth) and not (self._options.fail_fast and self.findings())

    def _compare_defaults(self) -> None:
        result = self._add("defaults", "The settings that the area uses have the same defaults")
        result.findings = list(source.changed_defaults(self._pair, self._area, self._accepted))
        if result.findings:
            result.message = "changed: " + ", ".join(one.id.partition(DEFAULT)[2] for one in result.findings)
        result.settle()
        self._report.results += self._accepted.unmet(DEFAULT)

    def _compare_wiring(self) -> None:
        changes = self._changes
        result = self._add("wiring", "The code between the user and the area is the same, or behaves the same")
        if changes:
            result.message, result.source_diff = source.named(changes), source.listed(changes)

    def _compare_slices(self) -> bool:
        """Whether they have to be run."""
        try:
            old, new = self._builds()
        except UnfitMachine:
            raise
        except SetupError as error:
            self._found.broken = dict.fromkeys(operations.of_area(self._area), str(error))
            self._add("slices", _SAME_CODE, "they cannot be cut or run").status = "unsupported"
            return True
        self._report.notes += old.all_notes() + new.all_notes()
        changed = source.changed_files(old, new) if old is not new else []
        self._add("files", "Files may differ", "changed: " * bool(changed) + ", ".join(changed))
        result = self._add("slices", _SAME_CODE)
        if old is new or old.digest() == new.digest():
            return False
        result.message, result.source_diff = "they differ", source.diff(old, new)
        return True

    def _builds(self) -> tuple[Build, Build]:
        before = self._sides.context.oracle
        old = before.build(self._area)
        before.worker(self._area)  # Equal code that will not load is no agreement.
        same = self._pair.before.label == self._pair.after.label
        return old, old if same else self._sides.oracle(self._pair.after.label).build(self._area)

    def _search_slices(self) -> None:
        found, accepted, options = self._found, self._accepted, self._options
        inputs = known.witnesses(accepted.of_slices())
        earlier = {id_: request for id_, request in inputs.items() if accepted.entries[id_].release in accepted.earlier}
        with self._working("behaviour", "The slices give the same answers") as result:
            try:
                if not found.broken:
                    behaviour.find(
                        found,
                        self._sides,
                        self._area,
                        witnesses={id_: one for id_, one in self._witnesses.items() if WHOLE_ANSWER not in id_},
                        more_cases=earlier.values(),
                        jobs=options.jobs,
                        generated=options.generated,
                        first_is_enough=options.fail_fast,
                    )
            finally:
                result.findings = [accepted.weigh(one, lambda _: False) for one in found.findings.values()]
                result.inputs = found.fixed + found.generated
            for id_, request in ((id_, one) for id_, one in inputs.items() if one.op in found.shared):
                plain = dataclasses.replace(self._sides.comparison(self._area), excuses={})
                if not (differing := plain.judge(request)[1]):
                    self._report.results += acceptance.stale([accepted.entries[id_]])
                elif id_ in earlier:
                    result.findings.append(finding := explained(plain, differing, check=id_))
                    finding.excuse("listed", accepted.entries[id_].reason)
        self._describe_search()

    def _describe_search(self) -> None:
        found, result = self._found, self._results["behaviour"]
        result.status = "passed"
        result.settle()
        result.message = (
            f"{self._count(result)} in {found.effort}"
            + f"; {len(found.differing)} of the fixed cases differ" * bool(found.differing)
            + f"; only the later has {', '.join(found.new_operations)}" * bool(found.new_operations)
        )
        if found.broken:
            result.status = result.status if found.fixed else "unsupported"
            unjudged = f"the slices cannot judge {', '.join(found.broken)}: {next(iter(found.broken.values()))}"
            result.message = f"{result.message}; {unjudged}" if found.fixed else unjudged

    def _slice_findings(self) -> list[Finding]:
        return [one for one in self._found.findings.values() if not one.known]

    def _ask_whole(self, depths: list[str]) -> None:
        from .last_word import LastWord, WillNotRun  # The harness is slow to load.

        pair = self._pair
        word = LastWord(self._area, pair.observer, pair.before.label, pair.after.label, self._accepted)
        with self._working("whole", "The two whole omps do the same") as result:
            try:
                remarks = self._confirm(word)
                for finding in self._whole_findings(word) if self._goes_on_to(Depth.WHOLE) else ():
                    result.findings.append(finding)
                    if not self._goes_on_to(Depth.WHOLE):
                        break
            except WillNotRun as error:
                remarks, word.errors = [], {self._area: str(error)}
            else:
                depths.append(Depth.WHOLE.value)
        result.inputs = word.requests
        effort = f"{self._count(result)} in {word.plays} scenarios and {word.requests} requests"
        effort += f", and {word.left_out} more could not be put" * bool(word.left_out)
        unsteady = [f"differed once and not again: {', '.join(word.unsteady)}"] * bool(word.unsteady)
        result.message = "; ".join([effort, *remarks, *unsteady])
        if Depth.WHOLE in depths:
            self._report.notes += [
                note for side in (pair.before, pair.after) for note in pair.observer(side.label).whole.notes
            ]
        else:
            result.status, result.message = "unsupported", "not run"
        if unjudged := [*(f"{what}: {why}" for what, why in word.errors.items()), *pair.foreign_engines(self._area)]:
            self._cannot_judge("\n".join(unjudged))
        elif not self._options.fail_fast and self._options.whole_cases is None and self._options.scenarios is None:
            self._report.results += self._accepted.unmet(SCENARIO, WHOLE_ANSWER)

    def _confirm(self, word: "LastWord") -> list[str]:
        """Drop what the slices found and the whole omp does not do. Remarks for the report."""
        found, remarks = self._found, []
        witnesses = {one.id: Request(**one.request) for one in self._slice_findings() if one.request}
        verdicts = {one.id: word.bears_out(one) for one in self._slice_findings()}
        for op in {witnesses[id_].op for id_, differs in verdicts.items() if not differs}:
            own = {id_: differs for id_, differs in verdicts.items() if witnesses[id_].op == op}
            others = (word.differ_on(request) for request in found.differing if request.op == op)
            # An adapter that is wrong once is not believed where the whole omp cannot be asked.
            if False in own.values() or next((one for one in others if one is not None), None) is False:
                found.give_up(op, "the whole omp does not do as they do, so the adapter no longer fits")
                verdicts |= {id_: bool(differs) for id_, differs in own.items()}
        for said, verdict in (("confirmed", True), ("refuted", False), ("cannot be put to the whole omp", None)):
            ids = [id_.rpartition("/")[2] for id_, differs in verdicts.items() if differs is verdict]
            remarks += [f"{said}: {', '.join(ids)}"] * bool(ids)
        if refuted := [id_ for id_, differs in verdicts.items() if differs is False]:
            found.findings = {id_: one for id_, one in found.findings.items() if id_ not in refuted}
            result = self._results["behaviour"]
            result.findings = [one for one in result.findings if one.id not in refuted]
            self._describe_search()
        return remarks

    def _whole_findings(self, word: "LastWord") -> Iterator[Finding]:
        from . import whole_requests

        # A file that was written without this depth lists only what the slices made of the release that it accepts.
        came_with = self._accepted.listed and self._accepted.listed.keys() <= self._accepted.of_slices().keys()
        for finding in word.in_scenarios(self._options.scenarios):
            if came_with and not finding.known:
                finding.excuse("listed", f"it came with the accepted omp {self._pair.after.label}")
            yield finding
        inputs = {**self._witnesses, **known.witnesses(self._accepted.of_kind(WHOLE_ANSWER))}
        witnesses = [request for id_, request in inputs.items() if WHOLE_ANSWER in id_]
        for op, requests in whole_requests.of_area(self._area, self._changes, self._found.broken, self._options):
            suspects = [
                one for one in (*witnesses, *self._found.differing * (op in self._found.broken)) if one.op == op
            ]
            unique = {
                json.dumps(request.args): request for request in (*suspects[: whole_requests.MOST_SUSPECTS], *requests)
            }
            yield from word.in_answers(list(unique.values()), self._slices_explain)

    def _slices_explain(self, request: Request, later: Answer) -> bool:
        if request.op not in self._found.shared or not self._results["behaviour"].findings:
            return False
        return later.agrees_with(self._sides.oracle(self._pair.after.label).ask(request))

    def _conclude(self) -> None:
        results, options = self._results, self._options
        if self._found.broken and options.depth == Depth.SLICES and "behaviour" in results:
            self._cannot_judge(results["behaviour"].message)
        for changed, judge in (("slices", "behaviour"), ("wiring", "whole")):
            code, verdict = results[changed], results.get(judge)
            if code.message == "identical":
                continue
            if verdict is None:
                code.message += "; this run does not go deep enough to judge that"
            elif verdict.status == "failed":
                verdict.source_diff, code.source_diff = code.source_diff, ""
            if options.strict and not any(result.findings for result in results.values()):
                code.status, code.message = "failed", f"{code.message}; --strict allows no change"

    def _cannot_judge(self, why: str) -> None:
        changed = f"\nNot judged: {source.named(self._changes)}" if self._changes else ""
        self._report.results.append(
            Result(f"{self._area}/drift", self._area, "error", "Both omps can be run", why + changed)
        )

    def _count(self, result: Result) -> str:
        new = sum(not finding.known for finding in result.findings)
        kinds = "no difference" if not new else f"{new} {'kind' if new == 1 else 'kinds'} of difference"
        return kinds + " beyond the accepted" * bool(self._accepted.entries)

    def _add(self, name: str, what: str, message: str = "") -> Result:
        result = self._results[name] = Result(
            f"{self._area}/drift/{name}", self._area, "passed", what, message or "identical"
        )
        self._report.results.append(result)
        return result

    @contextlib.contextmanager
    def _working(self, name: str, what: str) -> Iterator[Result]:
        """If the work is cut short, the result keeps its findings and does not pass."""
        result = self._add(name, what, "it was not finished")
        result.status = "unsupported"
        try:
            yield result
            result.status = "passed"
        finally:
            result.settle()
