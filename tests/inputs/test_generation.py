"""What `search/generation.py` assumes of Hypothesis."""

import importlib

from hypothesis import strategies as st
from hypothesis.internal.conjecture import providers

from omp_conformance.search import generation


def test_a_loaded_module_changes_no_draw_and_would_without_our_override(tmp_path, monkeypatch):
    def draws():
        return generation.samples(st.text(min_size=1), 400)

    before = draws()
    (tmp_path / "users_module.py").write_text(f"WORDS = {[f'word{n}' for n in range(200)]}\n")
    monkeypatch.syspath_prepend(tmp_path)
    module = importlib.import_module("users_module")
    assert draws() == before

    # The function that we replace is still the door by which constants come in.
    monkeypatch.setattr(providers, "_local_constants", providers.constants_from_module(module))
    providers.CONSTANTS_CACHE.cache.clear()
    try:
        assert draws() != before
    finally:
        providers.CONSTANTS_CACHE.cache.clear()
