"""A dsh memory plugin as a subject, and the relations by which its answers count as omp's."""
