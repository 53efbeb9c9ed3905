"""What only the library offers: kinds, messages and the shape of a result. Bytes are the cases' job."""

import doctest
import pickle
from typing import get_args

import pytest

from omp_reference import hashline
from omp_reference.hashline import Refusal, apply, tag
from omp_reference.hashline._refusal import Kind

TEXT = "ash\nbirch\ncedar\nelm\n"
FILES = {"a.txt": TEXT, "b.txt": TEXT, "a.pb.go": TEXT, "a.ipynb": TEXT, "a.el": TEXT}

REFUSALS = [
    ("syntax", "[a.txt#TAG]\n\nCUT 3.=2", "a.txt: row 3"),
    ("syntax", "[a.txt#TAG]\nPUT 1:\n+\ud800", "surrogate"),
    ("missing_tag", "[a.txt]\nCUT 1", "#TAG"),
    ("conflict", "[a.txt#TAG]\nCUT 1.=2\nCUT 2.=3", "rows 2 and 3 both change line 2"),
    ("bad_path", "[../a.txt#TAG]\nREM", "../a.txt"),
    ("bad_path", "[a.txt#TAG]\nMV /b", "/b"),
    ("bad_path", "[a.txt#TAG]\nMV b\0", "NUL"),
    ("missing_file", "[c.txt#TAG]\nREM", "c.txt"),
    ("protected_file", "[a.pb.go#TAG]\nREM", "generated"),
    ("notebook", "[a.ipynb#TAG]\nCUT 1", "not JSON"),
    ("no_grammar", "[a.el#TAG]\nPUT >1*:\n+oak", "elisp"),
    ("stale", "[a.txt#0000]\nCUT 1", "#0000"),
    ("out_of_range", "[a.txt#TAG]\nCUT 9", "line 9"),
    ("no_block", "[a.txt#TAG]\nCUT 1*", "no grammar"),
    ("register", "[a.txt#TAG]\nCUT 1\nPUT >2 @x", "@x"),
    ("register", "[a.txt#TAG]\nPUT 1 @x", "@x"),
    ("ambiguous", "[a.txt#TAG]\nPUT 2.=3:\n+ash", "lines 2 to 3"),
    ("no_change", "[a.txt#TAG]\nCUT 1\n[b.txt#TAG]\nPUT 1:\n+ash", "b.txt"),
    ("too_large", "[a.txt#TAG]\nCUT 1.=100001", "100,000"),
]


def run(patch):
    return apply(patch.replace("TAG", tag(TEXT)), FILES)


@pytest.mark.parametrize(("kind", "patch", "words"), REFUSALS, ids=[kind for kind, _, _ in REFUSALS])
def test_a_refusal_names_its_cause(kind, patch, words):
    with pytest.raises(Refusal) as caught:
        run(patch)
    assert caught.value.kind == kind
    assert words in str(caught.value)


def test_every_kind_has_an_example():
    """Only a `Session` knows what is unseen."""
    assert {kind for kind, _, _ in REFUSALS} | {"unseen"} == set(get_args(Kind))


def test_a_refusal_can_cross_processes():
    copy = pickle.loads(pickle.dumps(Refusal("stale", "why")))
    assert (copy.kind, str(copy)) == ("stale", "why")


def test_only_changes_are_returned():
    assert run("[a.txt#TAG]\nMV c.txt") == {"a.txt": None, "c.txt": TEXT}
    assert run("[a.txt#TAG]\nPUT 1:\n+ash") == {}
    assert FILES["a.txt"] == TEXT


def test_the_example_in_the_package_runs():
    assert doctest.testmod(hashline) == (0, 2)
