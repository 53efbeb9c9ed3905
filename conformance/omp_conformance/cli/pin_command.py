"""`omp-conformance pin` and `omp-conformance record`, which keep this project's own files true."""

import contextlib
import sysconfig
from pathlib import Path
from typing import Annotated

import typer

from omp_conformance import urls
from omp_oracle.errors import SetupError

from . import _shared as shared

GITHUB = "https://raw.githubusercontent.com/can1357/oh-my-pi"


def pin(
    version: Annotated[str | None, typer.Argument(help="The omp release to pin, or `latest`.")] = None,
    verify: Annotated[
        bool, typer.Option("--verify", help="Check the pin and the manifest against the registries.")
    ] = False,
    github: Annotated[bool, typer.Option("--github", help="With --verify: also against the release's tag.")] = False,
    github_url: Annotated[
        str, typer.Option(metavar="URL", help="For --github: serves files as URL/TAG/PATH.")
    ] = GITHUB,
    out: Annotated[Path | None, typer.Option(metavar="DIR", help="With --verify: write reports there.")] = None,
) -> None:
    """Maintainers: move or verify the pin. The manifest and the recorded answers move with it."""
    from omp_conformance.checks import definition
    from omp_conformance.checks.context import Context
    from omp_conformance.checks.settings import Settings
    from omp_conformance.jobs import pin

    if bool(version) == verify:
        raise typer.BadParameter("give either a VERSION or --verify")
    if (github and not verify) or (github_url != GITHUB and not github):
        raise typer.BadParameter("--github goes with --verify, and --github-url with --github")
    if version:
        _require_checkout()
        pin.move(version)
        return
    again = Settings().command("pin", "--verify", *["--github", "--github-url", urls.hide(github_url)] * github)
    with (
        shared.judging("pin", Settings(), out, every_result=True) as report,
        contextlib.closing(Context(Settings())) as context,
    ):
        report.subject, report.oracle = "the committed hashes", context.oracle.name
        for check in pin.checks(github_url if github else None):
            report.results.append(definition.perform(check, context))
            for finding in report.results[-1].findings:
                finding.reproduce = again


def record(area: shared.Areas = None) -> None:
    """Maintainers: record the pin's answers. They go into the fixed cases, and its hashes into the manifest."""
    from omp_conformance.jobs import record

    _require_checkout()
    record.record(area or ())


def _require_checkout() -> None:
    """An installed copy would rewrite its own files, and leave those of the checkout that the user stands in."""
    if Path(__file__).resolve().is_relative_to(Path(sysconfig.get_path("purelib")).resolve()):
        raise SetupError(
            "this is an installed copy, and the command rewrites the project's own files. "
            "In a checkout, run `make lint` once, and then use .venv/bin/omp-conformance"
        )
