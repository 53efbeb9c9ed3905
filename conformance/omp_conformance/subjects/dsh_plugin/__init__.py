"""A dsh memory plugin as a subject, and the relations by which its answers count as omp's."""

SHARES = {"memory.learn": 1 / 4, "memory.redact": 1 / 4, "memory.inject": 1 / 8, "memory.project_key": 1 / 8}
"""The operations that can be played, and how much of each search is. A prompt costs a new conversation."""
