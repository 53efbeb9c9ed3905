"""The memory operations, answered by the reference."""

from omp_conformance.protocol.messages import Json, pack, unpack
from omp_conformance.protocol.operations import BYTES, FLAG, PLATFORM, TEXT, TEXT_OR_NULL, Operation
from omp_reference import memory
from omp_reference.internal.memory import BUDGET_TOKENS

_BUDGET: Json = {"type": "number", "description": "omp's setting memories.summaryInjectionTokenLimit"}


def _redact(args: Json, omp: str) -> Json:
    return {"text": memory.redact(args["text"])}


def _project_key(args: Json, omp: str) -> Json:
    return {"key": memory.project_key(args["cwd"], args["platform"], omp=omp)}


def _learn(args: Json, omp: str) -> Json:
    write = memory.learn(unpack(args["file"]), args["content"], args["context"])
    return {"file": pack(write.file), "stored": write.stored}


def _inject(args: Json, omp: str) -> Json:
    return memory.inject(unpack(args["summary"]), unpack(args["file"]), args.get("budget", BUDGET_TOKENS))._asdict()


def _root(args: Json, omp: str) -> Json:
    exists = set(args["existing"]).__contains__
    return {
        "root": memory.root(args["env"], home=args["home"], cwd=args["cwd"], platform=args["platform"], exists=exists)
    }


OPERATIONS = [
    Operation("memory.redact", "Replace what looks like a credential.", {"text": TEXT}, {"text": TEXT}, _redact),
    Operation(
        "memory.project_key",
        "The name of a project's memory folder.",
        {"cwd": TEXT, "platform": PLATFORM},
        {"key": TEXT},
        _project_key,
    ),
    Operation(
        "memory.learn",
        "Add a lesson to learned.md.",
        {"file": BYTES, "content": TEXT, "context": TEXT_OR_NULL},
        {"file": BYTES, "stored": FLAG},
        _learn,
    ),
    Operation(
        "memory.inject",
        "The summary and the lessons as the model receives them, without omp's headings; empty if left out.",
        {"summary": BYTES, "file": BYTES, "budget": _BUDGET | {"default": BUDGET_TOKENS}},
        {"summary": TEXT, "lessons": TEXT},
        _inject,
    ),
    Operation(
        "memory.inject_within",
        "As memory.inject, with a budget. A subject lists this if it heeds one: checks send a budget only here.",
        {"summary": BYTES, "file": BYTES, "budget": _BUDGET},
        {"summary": TEXT, "lessons": TEXT},
        _inject,
    ),
    Operation(
        "memory.root",
        "The folder of all projects' memory, on a machine where just the `existing` folders exist.",
        {
            "env": {"type": "object", "additionalProperties": TEXT},
            "home": TEXT,
            "cwd": TEXT,
            "platform": PLATFORM,
            "existing": {"type": "array", "items": TEXT},
        },
        {"root": TEXT},
        _root,
        fixed=("home", "cwd"),
    ),
]
