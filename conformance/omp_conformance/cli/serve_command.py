"""`omp-conformance subject` and `omp-conformance oracle`."""

import contextlib
import sys
from typing import Annotated

import typer

from . import _shared as shared


def subject(omp: shared.Omp = None) -> None:
    """Serve the Python reference over the protocol. Uses standard input and output."""
    from omp_conformance.protocol import operations
    from omp_conformance.subjects import server
    from omp_conformance.subjects.reference import Reference
    from omp_oracle import npm
    from omp_oracle.pinned import pins

    version = omp or pins().omp
    if not npm.VERSION.fullmatch(version):
        from omp_oracle.upstream import Upstream

        version = Upstream.named(version).version
    server.serve(Reference(version), lambda: list(operations.everything()), sys.stdin.buffer, sys.stdout.buffer)


def oracle(
    omp: shared.Omp = None,
    whole: Annotated[bool, typer.Option("--whole", help="Ask a real omp, through its tools and files.")] = False,
) -> None:
    """Serve omp's own code over the protocol. Uses standard input and output."""
    from omp_conformance.protocol import operations
    from omp_conformance.subjects import server
    from omp_conformance.subjects.oracle import Oracle
    from omp_conformance.subjects.whole.subject import WholeOmp
    from omp_oracle import areas
    from omp_oracle.upstream import Upstream

    served = (WholeOmp if whole else Oracle)(Upstream.named(omp))

    def offered() -> list[str]:
        return [op for area in areas.names() for op in operations.of_area(area) if not whole or served.supports(op)]

    with contextlib.closing(served):
        server.serve(served, offered, sys.stdin.buffer, sys.stdout.buffer)
