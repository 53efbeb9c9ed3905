"""Recognising credentials that omp's redaction leaves in clear."""

import re


def credential_in(text: str) -> str | None:
    return "a password" if re.search(r"password=\w", text) else None
