"""Text that takes up room and decides nothing. No stretch of it repeats, so a lost or doubled piece shows."""

import functools
import random
from dataclasses import dataclass
from typing import Self

_PLAIN = ("mild", "hum", "jig", "quilt", "moth", "lily", "wind", "vow")
_WIDE = ("项目", "größe", "🌲", "мир", "mild", "日本語の文")
"""Two, three and four bytes to a character, so that some lie across any boundary of a buffer."""
_BLOCK = 5000
"""The endless line is made in blocks of so many characters."""


@dataclass(frozen=True)
class Filler:
    wide: bool = False

    @classmethod
    def any(cls, chance: random.Random) -> Self:
        return cls(wide=chance.random() < 1 / 3)

    def words(self, size: int, start: int = 0) -> str:
        """One line of exactly `size` characters, from character `start` of an endless one."""
        size, (first, skipped) = max(0, size), divmod(start, _BLOCK)
        blocks = range(first, first + (skipped + size) // _BLOCK + 1)
        return "".join(_block(self.wide, number) for number in blocks)[skipped : skipped + size]

    def lines(self, count: int, width: int = 20, start: int = 0) -> list[str]:
        """Lines that differ from each other, and begin and end with a letter or digit. The first is number `start`."""
        stock = self.words(max(0, count) * width, start * width)
        return [f"n{start + at} {stock[at * width : (at + 1) * width - 6]}z" for at in range(count)]


@functools.cache
def _block(wide: bool, number: int) -> str:
    words, count = _WIDE if wide else _PLAIN, _BLOCK // 5
    return "".join(f"{words[n % len(words)]} {n} " for n in range(number * count, (number + 1) * count))[:_BLOCK]
