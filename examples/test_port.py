# python -m pytest test_port.py
import re

import xxhash

from omp_conformance import testing


def tag(text):
    """Stands for your port."""
    text = re.sub("[\ud800-\udfff]", "\ufffd", text.removeprefix("\ufeff"))
    lines = [line.rstrip(" \t") for line in re.split("\r\n|\r|\n", text)]
    digest = xxhash.xxh32_intdigest("\n".join(lines).encode())
    return f"{digest & 0xFFFF:04X}"


test_omp = testing.suite({"hashline.tag": lambda args: {"tag": tag(args["text"])}})
