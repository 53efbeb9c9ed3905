"""Fetches omp, cuts slices from its source and runs them unedited. Internal to omp-conformance."""
