"""What the course needs of Your data, to hand its table to the other lessons."""

from collections.abc import Callable
from functools import partial
from typing import Any

from logreg_app.kit.lesson import Lesson
from logreg_app.machine import Report
from logreg_app.parameters import Parameter
from logreg_app.scenarios.scenario import Scenario

# Given the work, how to report progress, and whether it has long stretches with no checkpoint.
# It returns the work's result, or None if that is not there yet.
RunFit = Callable[[partial[Any], Report, bool], Any]


def run_here(work: partial[Any], progress: Report, is_heavy: bool) -> Any:
    return work(progress=progress)


class OpensTables(Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.upcoming: Callable[[], set[str]] = set  # the events that are waiting, by name
        self.run_fit: RunFit = run_here  # a host may have another place for it
        self.unfinished = False  # its fit was dropped for one of them, so it must not be drawn

    def finish(self) -> None:
        """Makes the fit that is owed, unless yet another event will replace it."""
        raise NotImplementedError

    def holdings(self) -> dict[int, int]:
        """The bytes in each large thing that it keeps, by the thing's id."""
        raise NotImplementedError

    @property
    def table(self) -> Scenario:
        """As it is now being used."""
        raise NotImplementedError

    def column_settings(self) -> list[Parameter]:
        """Those that make `table` out of the file."""
        raise NotImplementedError

    def model_settings(self) -> list[Parameter]:
        """Those that mean the same on a copy of `table`, whose columns have other numbers."""
        raise NotImplementedError
