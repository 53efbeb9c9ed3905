"""Data only: fixed cases, black-box scenarios, declared divergences and findings, by area."""
