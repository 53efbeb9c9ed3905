"""Names for what a shrunk conversation is about, the most telling first."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable

from omp_conformance.declarations import Trait
from omp_conformance.protocol.messages import Json
from omp_reference import hashline
from omp_reference.internal.javascript import length

from . import anatomy
from .conversation import OP, Conversation, patches, versions


def _trait(name: str, behaviour: str, test: Callable[[Json], object], *, broad: bool = False) -> Trait:
    return Trait(name, behaviour, lambda request: request.op == OP and bool(test(request.args)), broad=broad)


def _pastes_an_earlier_cut(args: Json) -> bool:
    cut: set[str] = set()
    for patch in patches(args):
        if cut & set(re.findall(r"^PUT [^:\n]* @([\w-]+)", patch, re.MULTILINE)):
            return True
        cut.update(re.findall(r"^CUT .* @([\w-]+)", patch, re.MULTILINE))
    return False


def _refused(kind: str) -> Callable[[Json], bool]:
    def test(args: Json) -> bool:
        conversation = Conversation(args)
        with contextlib.suppress(hashline.Refusal):
            for step in args["steps"]:
                conversation.take(step)
        return kind in conversation.refusals

    return test


def _repeats_a_no_op(args: Json) -> bool:
    return max(Counter(patches(args)).values(), default=0) >= 3 and _refused("no_change")(args)


def _uses_an_old_tag(args: Json) -> bool:
    conversation = Conversation(args)
    with contextlib.suppress(hashline.Refusal):
        for step in args["steps"]:
            for path, tag in re.findall(r"^\[(.+)#(\w{4})\]$", step.get("edit", ""), re.MULTILINE):
                text = conversation.session.files.get(path)
                if text is not None and tag != anatomy.tag_of(path, text):
                    return True
            conversation.take(step)
    return False


def _has_a_long_line(args: Json) -> bool:
    return any(length(line) > 768 for _, text in versions(args) for line in text.split("\n"))


TELLING = [
    _trait(
        "unseen-line",
        "With enforceSeenLines, a patch that names a line which no read of this version showed is refused; "
        "the refusal shows up to 40 such lines of up to 512 characters, and then they count as seen",
        _refused("unseen"),
    ),
    _trait(
        "kept-register",
        "A named register keeps its lines from one edit to the next, unless the edit that cut them was refused",
        _pastes_an_earlier_cut,
    ),
    _trait(
        "repeated-no-op",
        "The same patch is refused from the third time in a row that it changes nothing in a file",
        _repeats_a_no_op,
    ),
    _trait(
        "earlier-version",
        "A stale patch is recovered from any of a file's last four versions that a read, an edit or a refusal "
        "for a stale tag has met; they move with MV and go with REM",
        _uses_an_old_tag,
    ),
    Trait(
        "long-line",
        "`read` shows the first 768 UTF-16 units of a longer line, and then …; an edit's reply shows all of it",
        lambda request: request.op == OP and _has_a_long_line(request.args),
        about_size=True,
    ),
    Trait(
        "page",
        "`read` shows 300 lines if no count is given, and never more than 3000",
        lambda request: request.op == OP and any(text.count("\n") >= 300 for _, text in versions(request.args)),
        about_size=True,
    ),
]

GENERAL = [
    _trait(
        "edit-reply",
        "An edit's reply has the tag of the new text, the new lines (of over five, the first and last two), two "
        "lines on each side of each change, and the other end of each block that starts or ends in those",
        patches,
        broad=True,
    ),
    _trait(
        "read",
        "`read` shows the tag of the whole file, one line above the range and three below, and the other end of "
        "each block that starts or ends in those",
        lambda args: True,
        broad=True,
    ),
]
