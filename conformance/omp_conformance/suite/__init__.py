"""The list of checks, running them, and the failures that are known."""
