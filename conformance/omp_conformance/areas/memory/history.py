"""A state machine of one learned.md: writes and hand edits, starting close to the cap."""

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from omp_conformance.declarations import Ask
from omp_conformance.inputs.hints import Hints
from omp_conformance.inputs.memory import files, generators
from omp_conformance.protocol.messages import Request, pack, unpack

_PLACES = st.sampled_from([0, 1, 50, -2, -1])


def machine(ask: Ask, hints: Hints) -> type[RuleBasedStateMachine]:
    class History(RuleBasedStateMachine):
        file = b""

        @initialize(count=hints.sizes(97, 100, most=1000))
        def start(self, count: int) -> None:
            self.file = "".join(f"{line}\n" for line in files.numbered(count)).encode()

        @rule(number=st.integers(100, 120), context=st.sampled_from([None, "why"]))
        def learn_new(self, number: int, context: str | None) -> None:
            self._learn(f"lesson {number}", context)

        @rule(content=generators.contents(hints))
        def learn_odd(self, content: str) -> None:
            self._learn(content)

        @rule(place=_PLACES)
        def learn_again(self, place: int) -> None:
            lines = self.file.split(b"\n")
            self._learn(lines[place % len(lines)].decode(errors="replace").removeprefix("- "))

        @rule(place=_PLACES, line=files.hand_lines(hints))
        def insert_by_hand(self, place: int, line: str) -> None:
            lines = self.file.split(b"\n")
            lines.insert(place, line.encode(errors="surrogatepass"))
            self._save(b"\n".join(lines))

        @rule(place=_PLACES)
        def delete_by_hand(self, place: int) -> None:
            lines = self.file.split(b"\n")
            del lines[place % len(lines)]
            self._save(b"\n".join(lines))

        @rule(bom=st.sampled_from([b"", b"\xef\xbb\xbf"]))
        def save_on_windows(self, bom: bytes) -> None:
            self._save(bom + self.file.replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))

        def _save(self, file: bytes) -> None:
            """Write after every edit, so that no edit goes unjudged."""
            self.file = file
            self._learn("after an edit")

        def _learn(self, content: str, context: str | None = None) -> None:
            answer = ask(Request("memory.learn", {"file": pack(self.file), "content": content, "context": context}))
            self.file = unpack((answer.ok or {}).get("file")) or b""

    return History
