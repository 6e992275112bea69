"""Descent on a visitor's table."""

from collections.abc import Mapping
from typing import Any

import param

from logreg_app import kit
from logreg_app.lessons.descent import Descent, table_questions
from logreg_app.lessons.descent.plan import Plan
from logreg_app.lessons.descent.table_words import words
from logreg_app.lessons.descent.tuning import slider_rates, table_plan
from logreg_app.scenarios.in_view import once_for_each
from logreg_app.scenarios.scenario import Scenario
from logreg_app.views.scope import Scope


@once_for_each
def _prepared(table: Scenario) -> tuple[Plan, dict[str, str]]:
    plan = table_plan(table)
    return plan, words(plan)


class DescentOnTable(Descent):
    sample: Any = param.Selector(objects={"All rows": "all", "Five": "five"}, label="Rows")

    def __init__(self, scenario: Scenario) -> None:
        plan, self._words = _prepared(scenario)
        super().__init__(plan)

    def _switch(self, standardize: bool) -> None:
        """A rate that suits grams would get nowhere on standardized ones, so it changes too."""
        if standardize != self.run.standardize:
            self.run.param.update(standardize=standardize, rate=self.plan.rates[standardize])

    standardize = kit.derived(
        param.Boolean,
        lambda self: self.run.standardize,
        _switch,
        label="Standardize the features while training",
    )

    def _standardizing(self) -> kit.Parameter:
        return self.param.standardize

    def scenes(self) -> list[kit.Scene]:
        scope = Scope(self.plan.everything.caption)
        return [scope.under(scene) for scene in super().scenes()]

    def numbers(self) -> dict[str, str]:
        return self._words

    def questions(self) -> Mapping[str, kit.Template]:
        return table_questions.templates(self.run, self.plan)

    def draw(self) -> None:
        rate, span = self.run.param.rate, slider_rates(self.plan.rates[self.run.standardize])
        if rate.softbounds != span:
            rate.softbounds = span
        super().draw()
