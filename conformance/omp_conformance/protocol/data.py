"""Reading the data in `omp_scenarios`."""

from pathlib import Path
from typing import Any

import yaml

import omp_scenarios

FOLDER = Path(omp_scenarios.__file__).parent


def read(area: str, name: str) -> Any:
    """A YAML file of an area, or an empty list if the area has none of that name."""
    file = FOLDER / area / name
    return yaml.load(file.read_bytes(), getattr(yaml, "CSafeLoader", yaml.SafeLoader)) if file.exists() else []
