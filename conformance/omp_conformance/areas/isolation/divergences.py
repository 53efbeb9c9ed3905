"""Where the reference knowingly does not follow omp. Reasons: divergences.yaml."""

from .merge_divergences import OF_MERGES
from .yield_divergences import OF_YIELDS

DIVERGENCES = OF_MERGES | OF_YIELDS
