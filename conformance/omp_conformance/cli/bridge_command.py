"""`omp-conformance bridge install` and `omp-conformance bridge uninstall`."""

import shlex
from typing import Annotated

import typer

app = typer.Typer(help="Share omp's project memory with dsh.", no_args_is_help=True)

Profile = Annotated[str, typer.Option(metavar="NAME", help="A profile in dsh's home, such as web or headless.")]


@app.command()
def install(profile: Profile) -> None:
    """Add the bridge to a dsh profile. Run it again after an upgrade, or if this Python has moved."""
    from omp_conformance.reports.display import printable
    from omp_conformance.sharing import doctor, install

    folder = install.install(profile)
    print(f"The bridge is in {folder}. Restart dsh to load it.")
    print("Its options go into cordis.patch.yml there, in place of the [] that a new file holds.")
    print(f"To undo: omp-conformance bridge uninstall --profile {shlex.quote(profile)}")
    for point in doctor.after_install(folder):
        print(printable("\n".join(point.lines())))


@app.command()
def uninstall(profile: Profile) -> None:
    """Take the bridge out of a dsh profile. The memory is left as it is."""
    from omp_conformance.sharing import install

    print("The bridge is removed." if install.uninstall(profile) else "The bridge is not in this profile.")
