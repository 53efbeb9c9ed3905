"""omp's behaviour in plain Python: `memory`, `hashline`, `ttsr`, `isolation`, and the dsh `bridge`."""
