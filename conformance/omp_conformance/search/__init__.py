"""Putting generated requests to two subjects, and shrinking what they disagree on."""
