"""Lessons and memory files, for the memory area and the bridge."""
