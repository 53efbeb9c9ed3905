"""Hashline: omp's edit format."""
