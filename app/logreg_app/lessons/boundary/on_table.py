"""Boundary on a table of two classes."""

from functools import cached_property

import param

from logreg_app import kit
from logreg_app.kit import tag
from logreg_app.lessons.boundary import table_questions
from logreg_app.lessons.boundary.scale import Scale
from logreg_app.lessons.boundary.side_view import SideView
from logreg_app.lessons.boundary.table_words import fit_words, name_words
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.table_lab import TableLab, invitation, predicting
from logreg_core.classifier import Model


class BoundaryOnTable(TableLab):
    side = param.Boolean(False, label="Side view")
    model = param.Boolean(True, label="Show the model")
    pick = kit.derived(
        param.Integer,
        lambda self: 0 if self.bench.picked is None else self.bench.picked + 1,
        lambda self, place: self._pick_row(place - 1 if place else None),
        bounds=(0, None),
        doc="A row's place among those in use; 0 is none",
    )

    def __init__(self, scenario: Scenario) -> None:
        if (count := len(scenario.data.classes)) > 2:
            raise kit.Refusal(
                f"{scenario.target} has {count} classes, and a boundary parts only two. "
                "Choose one of them as the positive class"
            )
        super().__init__(scenario)
        self._opening, self.scale = scenario, Scale(self.run, "them all")
        self._best = Snapshot(scenario.data, self.run.goal.solution.model)

    def _pick_row(self, row: int | None) -> None:
        if row is not None and row >= (rows := len(self.run.data.y)):
            raise kit.Refusal(f"the table has only {rows:,} rows")
        self.bench.picked = row

    def settings(self) -> list[kit.Parameter]:
        shared = [each for each in super().settings() if each.name != "threshold"]
        return [*shared, self.scale.param.scaled, *kit.declared(self)]

    def scenes(self) -> list[kit.Scene]:
        bench = self.bench
        self.side_view = SideView(bench, self._pick_row)
        self._title, self._lede = kit.Slot("title", "span"), kit.Slot("lede", "span")
        options = kit.more_options(
            self.scale.slider,
            tag("div.row.switches", kit.control(self.param.side), kit.control(self.param.model)),
            *self.training_options(),
            kit.row(tag("button", "Restore all defaults", type="button", name="restore")),
        )
        *plots, slicing, example = bench.picture
        picture = [self.warning, *plots, self.side_view.chart, slicing, example]
        title, lede = kit.join([self._title]), kit.join([self._lede])
        return [kit.Scene(title, lede, picture, [*bench.panel(), options])]

    @cached_property
    def _fit_words(self) -> dict[str, str]:
        return fit_words(self._best)

    def numbers(self) -> dict[str, str]:
        return name_words(self.bench.scenario) | self._fit_words

    def draw(self) -> None:
        step, scenario = self.screen.in_step, self.bench.scenario
        self._title.show(predicting(scenario.target))
        self._lede.show(invitation(len(scenario.data.features)))
        self.bench.model_shown = "bare" not in step if step else self.model
        super().draw()
        self.scale.slider.show_if(self.bench.weights.free)
        self.side_view.draw("sideview" in step if step else self.side and self.model)

    def questions(self) -> dict[str, kit.Template]:
        def on_screen() -> Model:
            return self.run.now.model

        asked = table_questions.Asked(self._opening, on_screen)
        return {
            "by-hand": asked.by_hand,
            "place-line": asked.place_line,
            "which-way": asked.which_way,
            "how-sure": asked.how_sure,
        }
