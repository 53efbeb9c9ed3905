"""A sub-agent's calls of `yield`, and the verdict on its task.

It answers to `YieldTool` in omp's `src/tools/yield.ts`, `assembleYieldResult` in `src/task/yield-assembly.ts`, and
`finalizeSubprocessOutput` in `src/task/executor.ts`.

A call with an `error` cancels the task. One whose `type` is a list of labels adds a section to the result, and any
other ends the task. Data that does not fit the schema is sent back three times in a row, and the fourth time it is
taken: the task then fails in strict mode, and otherwise completes with data that is not valid. The fourth empty call
in a row cancels. A sub-agent that never yields completes if its last words are JSON that fits, or if there is no
schema and it said anything.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal

from omp_reference import _js
from omp_reference.isolation._contract import Contract
from omp_reference.isolation._json import as_parsed, parse_or

_REFUSALS = 3
"""After so many bad results in a row omp takes the next as it is; after so many empty ones it cancels."""
_NOTHING: Any = object()


@dataclass(frozen=True)
class Verdict:
    status: Literal["completed", "failed", "cancelled"]
    """Only a completed task is merged."""
    valid: bool = False
    """Whether a completed task's data is reported as fitting the schema."""
    data: Any = None


@dataclass(frozen=True)
class _Part:
    labels: list[str]
    """Empty for the part that ends the task."""
    data: Any
    """None stands for the sub-agent's last text."""
    waved_through: bool = False


class Yields:
    """One task's `outputSchema` (None for none) and `schemaMode`. Raises ValueError for an unusable schema."""

    def __init__(self, schema: Any, *, strict: bool = False) -> None:
        self._contract, self._strict = Contract(as_parsed(schema)), strict
        self._sections: list[_Part] = []
        self._last: _Part | None = None
        self._cancelled = False
        self._bad = self._empty = 0

    @property
    def over(self) -> bool:
        """Whether a call has ended the task."""
        return self._cancelled or self._last is not None

    def submit(self, call: Any, text: str = "") -> bool:
        """Whether omp accepts these arguments of `yield`. `text` is what the sub-agent last said."""
        if self.over:
            raise ValueError("the task is over")
        if not _is_well_formed(call):
            return False
        if call.get("error"):
            self._cancelled = True
            return True
        kind, data = call.get("type"), as_parsed(call.get("data"))
        labels = kind if isinstance(kind, list) else []
        if not all(map(self._contract.has_room_for, labels)):
            return False
        if data is not None:
            return self._submit_data(labels, data)
        needs_text = bool(labels) or not self._sections
        if kind is not None and not labels and needs_text and self._contract.enforced:
            return False
        if kind is None or (needs_text and not _js.trim(text)):
            self._empty += 1
            self._cancelled = self._empty > _REFUSALS
            return self._cancelled
        return self._keep(_Part(labels, None))

    def verdict(self, text: str = "") -> Verdict:
        """Once the sub-agent has stopped, with `text` as its last words."""
        if self._cancelled:
            return Verdict("cancelled")
        if self._last is None and not self._sections:
            return self._from_text(text)
        if self._last and self._last.data is not None:
            return self._judge(_unwrapped(self._last.data), self._last.waved_through)
        if sections := self._gathered(text):
            if text or all(part.data is not None for part in self._sections):
                return self._judge(sections, any(part.waved_through for part in self._sections))
        elif self._last and text:
            return self._judge(text, False)
        return Verdict("failed" if self._strict else "completed")

    def _submit_data(self, labels: list[str], data: Any) -> bool:
        fits = self._test(labels)
        # Models often send the result as JSON inside a string.
        readings = [data, parse_or(data, None)] if isinstance(data, str) else [data]
        good = next((one for one in readings if one is not None and fits(one)), None)
        if good is None and self._bad < _REFUSALS:
            self._bad += 1
            return False
        self._bad = 0
        return self._keep(_Part(labels, data if good is None else good, waved_through=good is None))

    def _test(self, labels: list[str]) -> Callable[[Any], bool]:
        if labels:
            return lambda data: all(self._contract.fits_section(label, data) for label in labels)
        return lambda data: not self._contract.enforced or self._contract.fits(data)

    def _keep(self, part: _Part) -> bool:
        self._empty = 0
        if part.labels:
            self._sections.append(part)
        else:
            self._last = part
        return True

    def _gathered(self, text: str) -> dict[str, Any]:
        """The sections as one object. A label that comes again makes a list, or lengthens the one that is there."""
        values: dict[str, list[Any]] = {}
        for part in self._sections:
            for label in filter(None, map(_js.trim, part.labels)):
                values.setdefault(label, []).append(text if part.data is None else part.data)

        def joined(label: str, first: Any, *more: Any) -> Any:
            if self._contract.is_list(label):
                return [first, *more]
            return [*(first if isinstance(first, list) else [first]), *more] if more else first

        return {label: joined(label, *parts) for label, parts in values.items()}

    def _judge(self, data: Any, waved_through: bool) -> Verdict:
        if waved_through:
            return Verdict("failed") if self._strict else Verdict("completed", False, data)
        return Verdict("completed", self._contract.given, data) if self._contract.fits(data) else Verdict("failed")

    def _from_text(self, text: str) -> Verdict:
        """Without a yield, last words that are JSON may serve as the result."""
        said = parse_or(_js.trim(text), _NOTHING)
        data = _unwrapped(said.get("data", said) if isinstance(said, dict) else said)
        if data is not _NOTHING and self._contract.fits(data):
            return Verdict("completed", True, data)
        return Verdict("completed" if _js.trim(text) and not self._contract.given else "failed")


def _is_well_formed(call: Any) -> bool:
    if not isinstance(call, dict):
        return False
    kind, error = call.get("type"), call.get("error")
    labelled = isinstance(kind, list) and bool(kind) and all(isinstance(label, str) for label in kind)
    both = bool(error) and call.get("data") is not None
    return (labelled or isinstance(kind, str | None)) and isinstance(error, str | None) and not both


def _unwrapped(data: Any) -> Any:
    """An object or an array that was sent as a string."""
    inner = parse_or(_js.trim(data), None) if isinstance(data, str) else None
    return inner if isinstance(inner, dict | list) else data
