"""The reference keeps a notebook's numbers, where omp changes their last digits."""

import json
import random

import pytest

from omp_conformance.areas.hashline.divergences import DIVERGENCES
from omp_conformance.protocol.messages import Answer, Request
from omp_reference import hashline

EXCUSE = DIVERGENCES["notebook-numbers"]


def edit_beside(numbers):
    files = {"a.ipynb": json.dumps({"cells": [{"cell_type": "raw", "source": "a"}], "numbers": numbers})}
    header = hashline.view("a.ipynb", files["a.ipynb"]).partition("\n")[0]
    return Request("hashline.apply", {"files": files, "seen": files, "patch": f"{header}\nPUT 2.=2:\n+b\n"})


def test_the_reference_keeps_every_number_and_omp_does_not(context):
    chance = random.Random(0)
    numbers = [chance.uniform(-1, 1) * 10.0 ** chance.randint(-300, 300) for _ in range(2000)]
    numbers.append(1844618446744073709551615)
    asked = edit_beside(numbers)
    got, expected = context.subject.ask(asked), context.oracle.ask(asked)
    assert list(map(float, json.loads(got.ok["files"]["a.ipynb"])["numbers"])) == list(map(float, numbers))
    assert not got.agrees_with(expected)
    assert EXCUSE(asked, got, expected)


@pytest.mark.parametrize(
    ("right", "wrong"),
    [("0.9251572444269877", "0.9251572444269876"), ("0.9251572444269877", "0.5"), ("0.5", "0.50"), ('"b"', '"c"')],
)
def test_nothing_else_is_excused(context, right, wrong):
    asked = edit_beside([0.9251572444269877, 0.5])
    text = context.subject.ask(asked).ok["files"]["a.ipynb"]
    assert right in text
    assert not EXCUSE(asked, Answer({"files": {"a.ipynb": text.replace(right, wrong)}}), context.oracle.ask(asked))
