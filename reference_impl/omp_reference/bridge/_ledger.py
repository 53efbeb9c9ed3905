"""The origin of each write, one JSON object a line, under dsh's home."""

import json
import os
import time

from ._places import Place, own_folder
from ._writer import Stored


def record(place: Place, session: str, stored: Stored) -> None:
    entry = {
        "format": 1,
        "time": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
        "session": session,
        "project": place.project,
        "file": place.lessons,
        "line": stored.line,
        "lessons": stored.write.lessons,
        "evicted": stored.write.evicted,
    }
    os.makedirs(own_folder(), exist_ok=True)
    path = os.path.join(own_folder(), "ledger.jsonl")
    with open(path, "ab", opener=lambda path, flags: os.open(path, flags, 0o600)) as file:
        file.write(json.dumps(entry).encode() + b"\n")
