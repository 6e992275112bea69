"""What the command line tells every benchmark."""

from typing import NamedTuple


class Options(NamedTuple):
    quick: bool
    seed: int
