# omp-conformance check --subject "python3 adapter.py"
import json
import re
import sys
import traceback


class Refusal(Exception):
    """Raise this where omp refuses the input, such as a patch that does not apply."""

    def __init__(self, message, files=None):
        """If your port writes files, give them as they are now, so that a partial write shows."""
        super().__init__(message)
        self.files = files


def project_key(args):
    cwd = re.sub("[\ud800-\udfff]", "\ufffd", args["cwd"]).replace("\\", "/").removeprefix("/")
    return {"key": "--" + re.sub("[/:]", "-", cwd) + "--"}


# Call your port here: each function takes `args` and returns `ok`. A `bytes` field is base64 or None.
OPERATIONS = {"memory.project_key": project_key}

# What your port leaves out on purpose, such as "hashline/blocks". `check --list-features` has the names.
WITHOUT = []


def answer(op, args):
    if op == "hello":
        return {"ok": {"protocol": 1, "name": "my Python port", "ops": list(OPERATIONS), "without": WITHOUT}}
    if op not in OPERATIONS:
        return {"error": {"kind": "unknown_op", "message": op}}
    try:
        return {"ok": OPERATIONS[op](args)}
    except Refusal as refusal:
        return {"error": {"kind": "refused", "message": str(refusal), "files": refusal.files}}
    except Exception:
        return {"error": {"kind": "internal", "message": traceback.format_exc()}}


answers, sys.stdout = sys.stdout, sys.stderr  # Standard output is for answers only.
for line in sys.stdin:
    request = json.loads(line)
    print(json.dumps({"id": request["id"], **answer(request["op"], request["args"])}), file=answers, flush=True)
