"""What import-linter cannot say about the engine's layout."""

import ast
from collections import defaultdict
from pathlib import Path

import omp_conformance

ENGINE = Path(omp_conformance.__file__).parent
TREES = {str(file.relative_to(ENGINE)): ast.parse(file.read_bytes()) for file in ENGINE.rglob("*.py")}


def imported(tree):
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


def test_the_engine_imports_no_private_name_of_the_reference():
    names = [(file, name) for file, tree in TREES.items() for name in imported(tree)]
    of_reference = [(file, name) for file, name in names if name.startswith("omp_reference.")]
    assert of_reference
    assert [(file, name) for file, name in of_reference if "._" in name] == []


def test_no_two_classes_share_a_name():
    files = defaultdict(list)
    for file, tree in TREES.items():
        for node in tree.body:
            if isinstance(node, ast.ClassDef) and not node.name.startswith("_"):
                files[node.name].append(file)
    assert {name: places for name, places in files.items() if len(places) > 1} == {}
