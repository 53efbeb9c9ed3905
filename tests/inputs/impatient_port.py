"""A port of `hashline.tag` and its habits: `impatient_port.py HABIT`. Most are right when asked one at a time."""

import json
import os
import sys

from omp_reference.hashline import tag

habit = sys.argv[1]
asked = [""]


def answer(request, text=None):
    ok = {"protocol": 1, "name": habit, "ops": ["hashline.tag"]}
    if request["op"] != "hello":
        text = request["args"]["text"] if text is None else text
        if text == habit == "crash":
            sys.exit(3)
        if text == habit == "hang":
            sys.stdin.read()
        ok = {"tag": tag(text + "stale" * (asked[-1] == habit == "leaks"))}
        asked.append(text)
    padding = " " * 200_000 * (habit == "verbose")
    print(padding, file=sys.stderr, end="")
    stray = "\ndone" * (text == habit == "stray")
    os.write(1, f"{json.dumps({'id': request['id'], 'ok': ok})}{padding}{stray}\n".encode())


if habit in ("reorders", "mixes-up", "drops"):  # Each takes what has arrived for one job.
    while chunk := os.read(0, 2**20):
        requests = [json.loads(line) for line in chunk.splitlines()]
        for request in {"reorders": requests[::-1], "mixes-up": requests, "drops": requests[:1]}[habit]:
            answer(request, requests[-1]["args"].get("text") if habit == "mixes-up" else None)
else:
    for line in sys.stdin:
        answer(json.loads(line))
