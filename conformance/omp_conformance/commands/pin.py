"""`omp-conformance pin` and `omp-conformance record`, which rewrite files of this project."""

from . import _shared as shared


def record(area: shared.Areas = None) -> None:
    """Maintainers: record the pin's answers into the fixed cases, and its hashes into the manifest."""
    from .. import recording

    recording.record(area or ())
