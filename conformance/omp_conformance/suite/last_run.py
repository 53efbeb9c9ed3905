"""Selecting what failed in the last run."""

import json
from pathlib import Path

from omp_conformance.protocol.messages import Request
from omp_conformance.results import Report
from omp_oracle.errors import SetupError

_AGAIN = "again"


def read(file: Path) -> Report:
    try:
        return Report.from_json(json.loads(file.read_bytes()))
    except OSError as error:
        raise SetupError(f"cannot read the earlier report {file}: {error.strerror}") from None
    except (ValueError, KeyError, TypeError, RecursionError):
        raise SetupError(f"{file} is not a report.json of omp-conformance") from None


def failed(report: Report) -> tuple[set[str], dict[str, Request]]:
    """The ids of the checks to run. A search is not repeated: each input that it found becomes a check."""
    ids: set[str] = set()
    again: dict[str, Request] = {}
    for result in report.results:
        if result.status not in ("failed", "error"):
            continue
        found = [one for one in result.findings if not one.known and one.request]
        if not found or (result.kind != "search" and result.id.split("/")[1] != _AGAIN):
            ids.add(result.id)
            continue
        for finding in found:
            for request in filter(None, [finding.request, finding.original and finding.original["request"]]):
                if Request(**request) not in again.values():
                    again[f"{result.area}/{_AGAIN}/{finding.trait}-{len(again) + 1}"] = Request(**request)
    return ids | again.keys(), again
