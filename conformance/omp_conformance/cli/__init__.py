"""The `omp-conformance` command."""

import logging
import os
import signal
import sys
import traceback
from importlib import metadata
from typing import Annotated

import typer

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
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # So that children and scratch folders go too.
    try:
        app()
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(2)
    except (SetupError, OSError) as error:
        print(f"omp-conformance: {error}", file=sys.stderr)
        sys.exit(2)
    except Exception:  # Python's own status would be 1, which means a disagreement.
        traceback.print_exc()
        sys.exit(2)
