"""`drift`: one omp against another."""
