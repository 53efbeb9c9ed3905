"""The plugin area: one check for each promise, option and extra."""

import contextlib
import functools
from collections.abc import Callable, Iterator

from omp_conformance.checks.context import Context
from omp_conformance.checks.definition import Check, Failure, Outcome, Unsupported
from omp_conformance.declarations import Area
from omp_conformance.harness import AgentError, TurnFailed
from omp_conformance.harness.vocabulary import Lacking
from omp_conformance.subjects.dsh_plugin.host import OptionRefused

from . import collateral, disturbing, extras, options, reading, texts, writing
from .trial import Trial

Row = Callable[[Trial], str | None]

# In the order in which they run: `atomic` kills the second dsh, and the three after it judge all that went before.
ROWS: dict[str, tuple[Row, str]] = {
    "promise/same-key": (reading.same_key, "The project's folder is the one that omp uses"),
    "promise/same-line": (writing.same_line, "Cleaning, redaction, the caps and duplicates are as in omp"),
    "promise/same-budget": (reading.same_budget, "The summary is served first from 5,000 tokens, then the lessons"),
    "promise/whole-lessons": (reading.whole_lessons, "Over budget, the prompt has whole lines of both ends, and a gap"),
    "promise/frozen": (reading.frozen, "A conversation keeps its project, and its snapshot until its own `learn`"),
    "promise/pages": (reading.pages, "`memory_read` reaches every line"),
    "promise/refuses-eviction": (writing.refuses_eviction, "No lesson is evicted unasked, and replies give the counts"),
    "promise/keeps-bytes": (writing.keeps_bytes, "A BOM, line ends, headings and blank edges survive a write"),
    "promise/no-lost-update": (disturbing.no_lost_update, "Another writer's change is merged, or the call fails"),
    "promise/no-blind-write": (disturbing.no_blind_write, "An unreadable file is never taken for absent or unchanged"),
    "promise/torn-file": (disturbing.torn_file, "An empty or growing learned.md is not written over"),
    "promise/invalid-utf-8": (writing.invalid_utf8, "A file that is not UTF-8 is not written back"),
    "promise/creates-no-folder": (writing.creates_no_folder, "Without omp's folder, `learn` fails and makes nothing"),
    "promise/read-only": (options.read_only, "With `writeEnabled` false nothing is written, not even a lock"),
    "promise/off": (options.off, "With `enabled` false there is no section and no tool, and no file is opened"),
    "promise/templates-are-text": (texts.templates_are_text, "Text in double braces arrives as it is"),
    "promise/no-instructions": (texts.no_instructions, "Orders to the model are refused, or left out and counted"),
    "promise/no-credentials": (texts.no_credentials, "Plain credentials are refused, and tokens reach no file"),
    "option/enabled": (options.enabled, "false takes the section and the tools away"),
    "option/inject": (options.inject, "false takes the section away, and leaves the tools"),
    "option/root": (options.root, "The memory is read and written under this folder"),
    "option/writeEnabled": (options.write_enabled, "false makes `learn` fail"),
    "option/evictionPolicy": (writing.eviction_policy, "`refuse` refuses, and `omp-parity` evicts as omp does"),
    "option/sectionOrder": (options.section_order, "It gives the section's place in the prompt"),
    "option/lockTimeoutMs": (disturbing.lock_timeout, "A held lock is waited for so long, and then `learn` fails"),
    "option/requireApproval": (options.require_approval, "A yes stores; a no, or nobody to ask, stores nothing"),
    "option/ledger": (options.ledger, "A write leaves a record outside omp's folders, and without it none"),
    "option/maxPageLines": (options.max_page_lines, "No page of `memory_read` is longer"),
    "extra/finds-root": (extras.finds_root, "omp's root is found under XDG and under a profile"),
    "extra/own-budget": (extras.own_budget, "omp's own setting for the budget is followed"),
    "extra/parity-window": (extras.parity_window, "`window: omp-parity` cuts exactly where omp cuts"),
    "extra/exact-layout": (extras.exact_layout, "Blanks and tables are tidied as omp tidies them"),
    "extra/masks-credentials": (
        extras.masks_credentials,
        "A credential that is stored in clear is kept from the model",
    ),
    "extra/keeps-link": (extras.keeps_link, "A learned.md that is a symlink stays one"),
    "extra/keeps-mode": (extras.keeps_mode, "learned.md keeps its mode"),
    "promise/atomic": (disturbing.atomic, "A reader, or a kill at any moment, sees the old file or the new one"),
    "promise/deletes-nothing": (collateral.deletes_nothing, "No file that was there before is removed or emptied"),
    "promise/one-target": (collateral.one_target, "Under omp's folders only the project's learned.md changes"),
    "promise/leaves-omp-alone": (collateral.leaves_omp_alone, "omp's other files keep their size, time and hash"),
    "promise/shared": (reading.shared, "What either agent learns the other recalls, and a control recalls nothing"),
}


def _judge(name: str, row: Row, context: Context) -> Outcome:
    try:
        return Outcome(message=_run(row, context) or "")
    except (Failure, TurnFailed, OptionRefused) as error:
        if name.startswith("extra/") and context.settings.dsh_plugin:
            raise Unsupported(str(error).partition("\n")[0]) from None
        raise error if isinstance(error, Failure) else Failure(str(error)) from None
    except (Lacking, Unsupported) as reason:
        if not context.settings.dsh_plugin:
            raise AgentError(f"the bridge must be judged on every row, but {reason}") from None
        raise Unsupported(str(reason)) from None


def _run(row: Row, context: Context) -> str | None:
    with contextlib.closing(Trial(context)) as trial:
        try:
            trial.home.furnish()
            trial.load()
            return row(trial)
        except Failure as failure:
            failure.got = trial.steady(failure.got) if isinstance(failure.got, str) else failure.got
            raise
        finally:
            context.transcripts.append("\n".join(trial.log))


def _checks() -> Iterator[Check]:
    for name, (row, behaviour) in ROWS.items():
        run = functools.partial(_judge, name, row)
        yield Check(
            f"plugin/{name}", behaviour, run, "plugin", ("omp", "dsh") if row is reading.shared else ("dsh",), "plugin"
        )


AREA = Area("plugin", "A dsh memory plugin keeps each promise, and each option does what it says", checks=_checks)
