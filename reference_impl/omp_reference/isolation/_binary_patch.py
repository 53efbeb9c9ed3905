"""A change to a binary file, as git's patch format carries it: the whole new content, or a delta where that is shorter.

A delta says which ranges of the old file to copy and which bytes to put between them. omp checks only that the file
has the old size, so the copied ranges may hold other bytes than the sub-agent saw.
"""

import base64
import io
import re
import zlib

_DELTA = re.compile(rb"^GIT binary patch\ndelta \d+\n(.*?)\n\n", re.MULTILINE | re.DOTALL)


def delta_of(patch: bytes, new: bytes) -> bytes | None:
    """The delta in git's patch, if omp would send it in place of the `new` content."""
    rows = _DELTA.search(patch)
    if not rows:
        return None
    # Each row's first letter is its length, and zlib ignores the padding.
    delta = zlib.decompress(base64.b85decode(b"".join(row[1:] for row in rows[1].split())))
    return delta if _packed_size(delta) < _packed_size(new) else None


def _packed_size(content: bytes) -> int:
    """The nearest that zlib comes to omp's quick compressor. Where the two forms are about as long, it can mislead."""
    packer = zlib.compressobj(level=1, strategy=zlib.Z_FIXED)
    return len(packer.compress(content) + packer.flush())


def applied(delta: bytes, content: bytes) -> bytes:
    _, _, orders = re.split(rb"(?<=[\0-\x7f])", delta, maxsplit=2)  # Two sizes come first, seven bits to a byte.
    stream, pieces = io.BytesIO(orders), []
    while order := int.from_bytes(stream.read(1)):
        if order < 0x80:
            pieces.append(stream.read(order))
            continue
        # Its low bits say which bytes of the offset and of the length are given.
        numbers = b"".join(stream.read(1) if order >> bit & 1 else b"\0" for bit in range(7))
        start, length = int.from_bytes(numbers[:4], "little"), int.from_bytes(numbers[4:], "little") or 0x10000
        pieces.append(content[start : start + length])
    return b"".join(pieces)
