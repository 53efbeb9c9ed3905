"""Measures the release matrix, and writes it and the findings into a folder."""

import json
import os
import sys
from pathlib import Path

from omp_conformance.protocol import data

from . import findings, matrix

if __name__ == "__main__":
    folder = Path(sys.argv[1])
    folder.mkdir(exist_ok=True)
    measured = matrix.measure(jobs=os.cpu_count() or 1)
    (data.FOLDER / "matrix.json").write_text(json.dumps(measured, indent=1) + "\n")
    (folder / "matrix.md").write_text(matrix.page(measured), encoding="utf-8")
    (folder / "findings.md").write_text(findings.page(), encoding="utf-8")
