"""What the course needs of Your data, to hand its table to the other lessons."""

from collections.abc import Callable

from logreg_app.kit.lesson import Lesson
from logreg_app.parameters import Parameter
from logreg_app.scenarios.scenario import Scenario


class OpensTables(Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.upcoming: Callable[[], set[str]] = set  # the events that are waiting, by name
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
