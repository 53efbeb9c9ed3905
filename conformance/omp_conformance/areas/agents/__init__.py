"""Memory as the real omp and the real dsh show it: scenarios from data, played and judged."""
