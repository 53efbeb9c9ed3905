"""What the reference assumes of PyYAML's inner methods, which it overrides to read YAML as Bun does."""

import inspect

import pytest
import yaml

from omp_conformance.checks.context import Context
from omp_conformance.checks.settings import Settings
from omp_conformance.protocol.messages import Request
from omp_reference.ttsr._yaml_tokens import BunLoader

NEEDED_BY = {
    "parse_block_mapping_key": ": x\ncondition:\n  - a",
    "check_printable": "condition:\n  - a\x1bb",
    "peek": "condition:\n  - a\x85b",
    "forward": "condition:\n  - a\x85b: c\n    d: e\n  - f",
    "stale_possible_simple_keys": f"{'k' * 1100}: a\ncondition: [a,\n  b]",
    "scan_to_next_token": "condition: [a,\nb]",
    "scan_plain_spaces": "condition: [a\nb]",
    "fetch_plain": "condition: [?]",
    "fetch_flow_collection_start": "k: {a\n  : b}\ncondition:\n  - a",
    "fetch_flow_collection_end": "k: [\n]: x\ncondition:\n  - a",
    "fetch_value": "k: {:}\ncondition:\n  - a",
    "scan_flow_scalar_breaks": "condition: 'a\nb'",
    "check_value": "condition: [:a]",
    "check_plain": "condition: [-, a]",
    "fetch_flow_entry": "condition:\n  - ,a",
    "fetch_block_scalar": "condition:\n|\n  a",
    "scan_anchor": "condition:\n  - &a.b c",
    "scan_tag": "condition:\n  - !!int 1",
}
"""For each override, front matter that PyYAML's own method reads otherwise than omp does."""


@pytest.fixture(scope="module")
def context():
    context = Context(Settings())
    yield context
    context.close()


def test_every_override_is_listed():
    assert {name for name in vars(BunLoader) if not name.startswith("_")} == set(NEEDED_BY)


@pytest.mark.parametrize("name", NEEDED_BY)
def test_an_override_fits_pyyaml_and_is_what_gives_omp_s_answer(context, monkeypatch, name):
    ours, theirs = (inspect.signature(getattr(loader, name)).parameters for loader in (BunLoader, yaml.BaseLoader))
    assert list(ours) == list(theirs)
    request = Request("ttsr.parse", {"rule": f"---\n{NEEDED_BY[name]}\n---\nObey.\n"})
    expected = context.oracle.ask(request)
    assert context.subject.ask(request).ok == expected.ok
    monkeypatch.delattr(BunLoader, name)
    assert context.subject.ask(request).ok != expected.ok
