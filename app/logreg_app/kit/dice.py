"""The chance in a question's numbers."""

import random
from collections.abc import Iterable, Sequence
from typing import TypeVar

Item = TypeVar("Item")


class Dice:
    """A seed gives the same throws in every Python, since only `random()` is called."""

    def __init__(self, seed: str) -> None:
        self._share = random.Random(seed).random

    def whole(self, low: int, high: int) -> int:
        """From `low` to `high`, both included."""
        return low + int(self._share() * (high - low + 1))

    def number(self, low: float, high: float, step: float) -> float:
        """From `low` to `high`, in steps of this size."""
        return round(low + step * self.whole(0, round((high - low) / step)), 12) + 0.0

    def sign(self) -> int:
        """−1 or 1."""
        return self.pick((-1, 1))

    def pick(self, options: Sequence[Item]) -> Item:
        """One of them."""
        return options[self.whole(0, len(options) - 1)]

    def shuffled(self, items: Iterable[Item]) -> list[Item]:
        """A new list."""
        return sorted(items, key=lambda _: self._share())
