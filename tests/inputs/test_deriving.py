"""An operation that declares nothing gets real sizes, traps and a release's news from its schema alone."""

import random

import pytest

from omp_conformance import declarations
from omp_conformance.inputs import traps
from omp_conformance.inputs.derived import Deriver
from omp_conformance.inputs.growth import Growth
from omp_conformance.inputs.hints import Constants, Hints
from omp_conformance.protocol.messages import Answer, pack, unpack
from omp_conformance.protocol.operations import BYTES, TEXT, Operation, schema
from omp_conformance.search import requests

ITEM = schema({"name": {"type": "string", "pattern": "^[a-z0-9-]+$"}, "note": TEXT})
NEW = Operation(
    "new.thing",
    "",
    {"data": BYTES, "items": {"type": "array", "items": ITEM}, "files": {"additionalProperties": TEXT}},
    {},
    lambda args, _: args,
)
SMALL = [
    {"data": pack(b"KEY\xff"), "items": [{"name": "a", "note": note}], "files": {"a.txt": "text"}}
    for note in ("NOTE", "NOTE too")
]


def deriver(hints=None):
    return Deriver(NEW, Growth(), SMALL, hints or Hints(), lambda request: Answer(request.args), random.Random(0))


def test_every_dimension_grows_with_the_small_input_at_each_place():
    grown = list(deriver().grown(1))
    assert not any(map(NEW.problem, grown))
    for texts, word in (
        ([unpack(args["data"]) for args in grown], b"KEY\xff"),
        ([args["items"][0]["note"] for args in grown], "NOTE"),
    ):
        places = {round(2 * text.find(word) / len(text)) for text in texts if len(text) > 65_536}
        assert places == {0, 1, 2}
    assert max(len({item["name"] for item in args["items"]}) for args in grown) >= 300
    assert max(len(args["files"]) for args in grown) >= 300
    assert max(name.count("/") for args in grown for name in args["files"]) >= 30


def test_every_trap_gets_into_texts_and_keys_but_breaks_no_rule():
    trapped = list(deriver().trapped(1, ["news"]))
    assert not any(map(NEW.problem, trapped))
    for texts in ([args["items"][0]["note"] for args in trapped], [name for args in trapped for name in args["files"]]):
        assert {*traps.NAMES, "news"} <= {*texts}
        assert all(any(piece in text for text in texts) for piece in traps.PIECES)


def test_neighbours_differ_from_each_other():
    near = list(deriver().neighbours(200))
    assert len({str(args) for args in near + SMALL}) == len(near) + 2 > 100
    assert not any(map(NEW.problem, near))


@pytest.mark.parametrize(
    ("area", "name", "argument"),
    [
        ("memory", "keys", "cwd"),
        ("hashline", "tags", "text"),
        ("ttsr", "anchors", "text"),
        ("isolation", "claims", "id"),
    ],
)
def test_a_limit_and_a_word_that_a_release_adds_are_tried_in_each_area(oracle, area, name, argument):
    where, hints = declarations.load(area), Hints(changed=Constants(strings=("fresh-word",), numbers=(243,)))
    prop = next(one for one in where.properties if one.name == name)
    made = requests.of_search(where, prop, hints, oracle, seed=0, examples=10)
    texts = [one.request.args[argument] for one in made]
    assert {243, 244} <= {len(text) for text in texts}
    assert any("fresh-word" in text for text in texts)
