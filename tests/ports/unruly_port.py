"""A port of `memory.project_key` that misbehaves: `unruly_port.py HOW [WHEN] [FILE]`.

WHEN is a piece of the `cwd` that sets it off, or `hello`. With FILE, it starts only if that is not there,
and leaves its own id and its children's in it.
"""

import json
import os
import re
import subprocess
import sys
import threading
import time

how, when, file = [*sys.argv[1:], "", ""][:3]
if file:
    with open(file, "x") as ids:
        child = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL)
        quiet = {"stdin": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "start_new_session": True}
        detached = subprocess.Popen(["sleep", "600"], stdout=subprocess.DEVNULL, env={}, **quiet)
        daemon = subprocess.check_output("sleep 600 >/dev/null & echo $!", shell=True, **quiet)
        print(os.getpid(), child.pid, detached.pid, int(daemon), file=ids)


def compute(seconds):
    until = time.process_time() + seconds
    while time.process_time() < until:
        pass


def misbehave(number):
    print(f"about to {how}", file=sys.stderr, flush=True)
    match how:
        case "crash":
            sys.exit(3)
        case "abort":
            os.kill(os.getpid(), 15)
        case "hang":
            time.sleep(600)
        case "spin":
            compute(600)
        case "slow":
            time.sleep(2)
        case "work":
            thread = threading.Thread(target=compute, args=[0.15])
            thread.start()
            thread.join()
        case "flood" | "flood-lines" | "flood-stderr":
            while True:
                os.write(2 if how == "flood-stderr" else 1, b"y\n" if how == "flood-lines" else b"x" * 65536)
        case "noise":
            print("debug: working", flush=True)
        case "binary":
            os.write(1, b"\xff\x00\x1b[2J\n")
        case "wrong-id":
            print(json.dumps({"id": 0, "ok": {}}), flush=True)
        case "no-ok":
            print(json.dumps({"id": number, "key": "x"}), flush=True)
        case "nan":
            print(json.dumps({"id": number, "ok": {"key": float("nan")}}), flush=True)
        case "deep":
            print(f'{{"id": {number}, "ok": {{"key": {"[" * 500}{"]" * 500}}}}}', flush=True)
        case "chatty":
            print("log " * 100_000, file=sys.stderr)
            print("\r\n", flush=True)


for line in sys.stdin:
    request = json.loads(line)
    cwd = request["args"].get("cwd", "")
    if when == "hello" if request["op"] == "hello" else when in cwd:
        misbehave(request["id"])
    if how == "dodge" and request["op"] != "hello" and when in cwd:
        print(json.dumps({"id": request["id"], "error": {"kind": "\0left out"}}), flush=True)
        continue
    if request["op"] == "hello":
        ops = {"no-ops": [], "typo": ["memory.project_key", "memory.Redact"]}.get(how, ["memory.project_key"])
        ok = {"protocol": 2 if how == "future" else 1, "name": "unruly", "ops": ops}
    else:
        cwd = re.sub("[\ud800-\udfff]", "\ufffd", re.sub(r"^[/\\]", "", cwd))
        ok = {"key": "--" + re.sub(r"[/\\:]", "-", cwd) + "--"}
    print(json.dumps({"id": request["id"], "ok": ok}), flush=True)
