"""The dsh bridge: its promises, and where it differs from omp."""
