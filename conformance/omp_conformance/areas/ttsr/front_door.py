"""The stream-rule operations on a real omp: its `ttsr` command, its `rule://` addresses, and streamed replies."""

import json
import re
import uuid
from typing import Any

from omp_conformance.harness import AgentError, Run
from omp_conformance.protocol.messages import Json
from omp_conformance.subjects.whole.desk import CannotBePut
from omp_conformance.subjects.whole.door import Caller, Door

from .streaming import require_storable, stream, with_rules


def _match(caller: Caller, args: Json) -> Json:
    require_storable(args["rule"], args["text"])
    options = {name: args[name] or "" for name in ("source", "tool", "path")}
    if not all(value.isprintable() for value in options.values()):
        raise CannotBePut("its tool or path cannot be given on a command line")
    with caller.aside() as (sandbox, omp):
        (sandbox.project / "rule.md").write_bytes(args["rule"].encode())
        (sandbox.project / "text").write_bytes(args["text"].encode())
        flags = [f"--{name}={value}" for name, value in options.items()]
        run = omp.subcommand("ttsr", "test", "--json", "--rule=rule.md", "--file=text", *flags, check=False)
    if run.status and re.search("no usable|does not apply", run.stdout + run.stderr):
        return {"triggered": False}
    return {"triggered": bool(_printed(run)["triggered"])}


def _parse(caller: Caller, args: Json) -> Json:
    require_storable(args["rule"])
    name = f"rule-{uuid.uuid4().hex}"  # `read` adds a remark when it gives the same thing a third time.
    address = f"rule://{name}:raw"
    reading = {"source": "tool", "tool": "read", "path": address, "text": json.dumps({"i": "work", "path": address})}
    if _match(caller, reading | {"rule": args["rule"]})["triggered"]:
        raise CannotBePut("the rule would interrupt the call that reads it")
    desk = with_rules(caller, {name: args["rule"]}, {})
    prompt = desk.prompt().system
    [read] = desk.use("read", {"path": address})
    if read.failed:
        raise CannotBePut("omp shows nothing of a rule that it does not use")
    caller.launches += 1
    listed = [one for one in _printed(desk.omp.subcommand("ttsr", "list", "--json")) if one["name"] == name]
    if not listed and re.search("condition|trigger", args["rule"], re.IGNORECASE):
        raise CannotBePut("omp shows the conditions of stream rules only")
    return {
        "role": "stream" if listed else "on-request" if name in prompt else "always",
        "body": read.text,
        "conditions": [condition for one in listed for condition in one["condition"]],
        "ast_conditions": [condition for one in listed for condition in one["astCondition"]],
    }


def _printed(run: Run) -> Any:
    run.require_success()
    try:
        return json.loads(run.stdout)
    except ValueError:
        raise AgentError(f"`omp {' '.join(run.arguments[:2])}` printed no JSON, but: {run.stdout[:300]}") from None


# The protocol's rules are the request's alone.
DOOR = Door(
    {"ttsr.match": _match, "ttsr.parse": _parse, "ttsr.session": stream},
    sample={"ttsr.match": 2, "ttsr.parse": 1, "ttsr.session": 2},
    settings={"ttsr.builtinRules": False},
)
