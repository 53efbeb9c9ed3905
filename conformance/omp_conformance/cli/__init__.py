"""The `omp-conformance` command."""

import contextlib
import logging
import os
import sys
import traceback
from importlib import metadata
from typing import Annotated

import typer

from omp_conformance import environment, interrupts, urls
from omp_oracle.errors import SetupError
from omp_oracle.pinned import pins

from . import (
    bridge_command,
    check_command,
    doctor_command,
    drift_command,
    export_command,
    fuzz_command,
    mutate_command,
    pin_command,
    replay_command,
    serve_command,
)

app = typer.Typer(
    help="Does this code behave as omp (oh-my-pi) does? Exit status: 0 agreement, 1 disagreement, 2 could not judge.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.command()(check_command.check)
app.command()(fuzz_command.fuzz)
app.command()(drift_command.drift)
app.command()(replay_command.replay)
app.command()(export_command.export)
app.command()(doctor_command.doctor)
app.add_typer(bridge_command.app, name="bridge")
app.command()(serve_command.subject)
app.command()(serve_command.oracle)
app.command()(mutate_command.mutate)
app.command()(pin_command.pin)
app.command()(pin_command.record)


def _show_version(wanted: bool) -> None:
    if wanted:
        print(f"omp-conformance {metadata.version('omp-conformance')}, pinned to omp {pins().omp}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", help="Show the version and the pinned omp.", callback=_show_version)
    ] = False,
) -> None:
    pass


def main() -> None:
    fetching = logging.getLogger("omp_oracle")
    fetching.addHandler(logging.StreamHandler())
    fetching.setLevel(logging.INFO)
    environment.withhold_key()
    interrupts.raise_on_signals()
    status = _run()
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:  # Python would try again as it ends, and make up a status of its own.
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
            status = 2
    sys.exit(status)


def _run() -> int:
    """Status 1 is for a command to give. Python, Typer and Rich give it too: for an exception, or a closed pipe."""
    try:
        app()
    except SystemExit as ending:
        return 1 if ending.code == 1 and isinstance(ending.__context__, typer.Exit) else 2 if ending.code else 0
    except (BrokenPipeError, KeyboardInterrupt):
        return 2
    except (SetupError, OSError) as error:
        return _complain(f"omp-conformance: {error}")
    except BaseException:
        return _complain(traceback.format_exc())
    return 0


def _complain(text: str) -> int:
    with contextlib.suppress(ImportError):  # That may be the very complaint.
        from omp_conformance.reports.display import printable

        text = printable(text)
    with contextlib.suppress(OSError):
        print(urls.hide(text), file=sys.stderr)
    return 2
