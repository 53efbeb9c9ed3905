"""Scenarios that are played on the real agents."""
