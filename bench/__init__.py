"""Benchmarks. Each module has `main() -> bool`, and compares only what it measured in the same run."""
