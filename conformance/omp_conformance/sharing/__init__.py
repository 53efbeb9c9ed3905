"""Tools for a user who shares memory between omp and dsh."""
