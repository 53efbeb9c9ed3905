"""Jupyter notebooks, as the various tools save them, and lines to put into their cells."""

import json

from omp_conformance.protocol.messages import Json

from . import texts
from .dice import Dice

_TYPES = ("code", "code", "markdown", "raw")
_NUMBERS = (
    *("1.0", "-0.0", "0.1", "1e-6", "1.5e-7", "1E21", "1e20", "2.5e+300", "0.30000000000000004"),
    *("9007199254740993", "18446744073709551615", "18446744073709551616", "-9223372036854775809"),
)
_DAMAGE = (("{", ""), ('"cells"', '"sheets"'), ('"raw"', '"heading"'), ('"NUMBER"', "NaN"), ("ash", "\\ud800"))


def marker(dice: Dice) -> str:
    """A cell's marker, or nearly one."""
    number = dice.rarely(f" cell:{dice.between(0, 3)}", ("", "", " cell:01", " cell:٣", " cell:0 "), 2)
    return f"# {dice.rarely('%%', ('%%%', '%%%%', '%'), 4)} [{dice.rarely(dice.pick(_TYPES), ('sql',), 12)}]{number}"


def line(dice: Dice) -> str:
    return marker(dice) if dice.one_in(4) else texts.line(dice)


def saved(dice: Dice, cells: list[Json]) -> str:
    notebook = {
        "cells": cells,
        "metadata": {"n": "NUMBER", "2": [], "1": "é\x7f\b"},
        "nbformat": 4,
        "nbformat_minor": 5,
    }
    text = json.dumps(notebook, indent=dice.pick((1, 1, 2, None)), ensure_ascii=dice.one_in(3)) + dice.pick(("\n", ""))
    if dice.one_in(20):
        text = text.replace(*dice.pick(_DAMAGE))
    text = text.replace('"NUMBER"', dice.pick(_NUMBERS))
    return dice.rarely("", ("\ufeff",), 10) + text.replace("\n", dice.rarely("\n", ("\r\n",), 6))


def cells(dice: Dice) -> list[Json]:
    return dice.several(lambda: cell(dice), *dice.rarely((0, 4), ((100, 150),), 20))


def cell(dice: Dice) -> Json:
    kind = dice.pick(_TYPES)
    source = [line(dice) + dice.rarely("\n", ("\r\n",), 12) for _ in range(dice.between(0, 3))]
    if source and not dice.one_in(4):
        source[-1] = source[-1].rstrip("\r\n")
    sources: tuple[object, ...] = ("".join(source), "".join(source), None, [*source, 1])
    fields: Json = {"cell_type": kind, "id": f"c{dice.between(0, 99)}", "metadata": {}}
    fields["source"] = dice.rarely(source, sources, 5)
    if (kind == "code") != dice.one_in(8):
        output = {"output_type": "stream", "name": "stdout", "text": ["1\n"]}
        fields |= {"execution_count": dice.pick((1, None)), "outputs": dice.pick(([output], [], None))}
    return fields if dice.one_in(3) else dict(sorted(fields.items()))
