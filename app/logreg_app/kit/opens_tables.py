"""What the course needs of Your data, to hand its table to the other lessons."""

from logreg_app.kit.lesson import Lesson
from logreg_app.parameters import Parameter
from logreg_app.scenarios.scenario import Scenario


class OpensTables(Lesson):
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
