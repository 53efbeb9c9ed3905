"""Isolated sub-agents."""
