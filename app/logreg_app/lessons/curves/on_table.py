"""Curves on a visitor's table."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.lessons.curves import Curves, table_questions
from logreg_app.lessons.curves.table_studies import KINDS, TableStudies
from logreg_app.lessons.curves.table_words import words
from logreg_app.scenarios.in_view import once_for_each
from logreg_app.scenarios.scenario import Scenario
from logreg_app.views.scope import Scope


@once_for_each
def _prepared(table: Scenario) -> tuple[TableStudies, dict[str, str]]:
    studies = TableStudies(table)
    return studies, words(studies)


class CurvesOnTable(Curves):
    data: Any = param.Selector(objects=KINDS, label="Train on")
    _marker_size = 9  # there may be many more rows

    def __init__(self, scenario: Scenario) -> None:
        self.studies, self._words = _prepared(scenario)
        super().__init__(self.studies.study, self.studies.terms)

    def scenes(self) -> list[kit.Scene]:
        [scene], scope = super().scenes(), Scope(self.studies.scenario.caption)
        return [scope.under(scene._replace(title="Bending the boundary"))]

    def numbers(self) -> dict[str, str]:
        return self._words

    def questions(self) -> Mapping[str, kit.Template]:
        return {
            "term": partial(table_questions.term, self.studies),
            "shape": partial(table_questions.shape, self.studies),
            "calm": partial(table_questions.calm, self, self.studies),
        }
