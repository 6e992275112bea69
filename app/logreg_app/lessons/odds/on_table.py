"""Odds and odds ratios, with the weights that fit a visitor's table."""

from functools import cached_property, partial
from typing import Any

import numpy as np
import param
from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import formats, join, table, tag
from logreg_app.kit.markup import breakable
from logreg_app.lessons.odds import table_questions
from logreg_app.lessons.odds.chance import FARTHEST, Chance
from logreg_app.lessons.odds.scales import short, three_ways
from logreg_app.scenarios.scenario import Scenario
from logreg_app.views.bars import signed_bar
from logreg_app.views.table_fit import Column, table_fit
from logreg_app.views.wording import case_noun, in_quotes, ratio_text
from logreg_core.model import logit, sigmoid
from logreg_core.odds import odds

_MOST_LISTED = 8  # columns
_MOST_STEPS = 1000  # in one change
_SOUGHT = -2.0, 1.2  # the scores of two rows that stand clear of each other and of the middle


class OddsOnTable(Chance):
    change: Any = kit.derived(
        param.Selector,
        lambda self: self.column.name,
        lambda self, name: self.choose(self.scenario.data.features.index(name)),
        numbered=True,
        label="Change",
    )
    # The link holds this and not `by`, whose default differs from column to column.
    times = param.Number(1, bounds=(-_MOST_STEPS, _MOST_STEPS))
    by = kit.derived(
        param.Number,
        lambda self: (
            1 if self.column.is_switch else formats.significant(self.times * self.column.step, 12)
        ),
        lambda self, by: self.change_by(by),
        label="by",
    )

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.scenario, self.fit = scenario, table_fit(scenario.data)
        self.positive = in_quotes(scenario.data.classes[1])
        self.param.change.objects = list(scenario.data.features)
        self.choose(self.fit.strongest)
        z = self.fit.model.scores(scenario.data.X)
        rows = [int(np.abs(z - sought).argmin()) for sought in _SOUGHT]
        if rows[0] == rows[1]:
            rows = [int(z.argmin()), int(z.argmax())]
        self.rows = {f"row {scenario.number_of(row):,}": float(z[row]) for row in rows}

    def choose(self, column: int) -> None:
        self.column, self.times = self.fit.columns[column], 1

    def change_by(self, by: float) -> None:
        if abs(by) > (most := _MOST_STEPS * self.column.step):
            raise kit.Refusal(f"this column can change by {formats.plain(most)} at most")
        self.times = formats.significant(by / self.column.step, 12)

    def settings(self) -> list[kit.Parameter]:
        return [self.param.z, self.param.change, self.param.times]

    def scenes(self) -> list[kit.Scene]:
        self._by, self._warning = kit.box(self.param.by), kit.Slot("warning", "p.warning")
        self._ratios = kit.Slot("ratios", "div")
        self._listing = self._list_ratios()
        chooser = tag("div.row.column-change", kit.menu(self.param.change), self._by)
        return [self.scene("row", chooser, self._warning, self._ratios)]

    def _list_ratios(self) -> Markup:
        columns = sorted(self.fit.columns, key=lambda column: -column.influence)[:_MOST_LISTED]
        reach = max(abs(column.shift) for column in columns)
        rows = (
            [
                join([breakable(each.short_name), " ", tag("small", _step_words(each))]),
                signed_bar(each.shift, reach, "var(--edge)"),
                f"× {ratio_text(each.shift)}",
            ]
            for each in columns
        )
        return table(["change", "lowers | raises", "odds ratio"], rows, "ruled.ratios")

    def draw(self) -> None:
        column, change = self.column, self.column.change(self.by)
        shift = column.weight * self.by
        exponent = formats.digits(column.weight, 3)
        if self.by != 1:
            exponent += f" × {formats.plain(self.by)}"
        self.say_ratio(change, f"the odds of {self.positive}", exponent, ratio_text(shift))
        self.draw_change(change, shift, self.rows)
        self._by.show_if(not column.is_switch)
        self._warning.show(self.fit.warning)
        self._ratios.show(self._listing)
        self._ratios.show_if("ratios" in self.screen.in_step)

    def questions(self) -> dict[str, kit.Template]:
        asked = self.fit.columns, self.positive
        return {
            "new-odds": partial(table_questions.new_odds, *asked),
            "most-moved": partial(table_questions.most_moved, *asked),
            "new-chance": partial(table_questions.new_chance, *asked),
            "aim": partial(table_questions.aim, *asked, lambda: (self.z, self.column, self.by)),
        }

    def numbers(self) -> dict[str, str]:
        return self._numbers

    @cached_property
    def _numbers(self) -> dict[str, str]:
        data, columns, first = self.scenario.data, self.fit.columns, self.fit.strongest
        column, noun = columns[first], case_noun(self.scenario)
        # To set beside it: the column that pulls hardest the other way, or else least the same way.
        pulls = [each.influence * np.sign(each.weight * column.weight) for each in columns]
        other = int(np.argmin(pulls))
        share = float(np.average(data.y, weights=data.counts))
        quoted = {
            "cases": f"{noun}s",
            "positive": self.positive,
            "negative": in_quotes(data.classes[0]),
            "share": formats.percents(share)[0],
            "share_odds": short(float(odds(logit(share)))),
            "first": str(first + 1),
            "column": column.short_name,
            "weight": formats.digits(column.weight, 3),
            "change": column.change(),
            "shift": formats.digits(column.shift, 3),
            "ratio": ratio_text(column.shift),
            "twice": ratio_text(2 * column.shift),
            "other": str(other + 1),
            "other_change": columns[other].change(),
            "other_ratio": ratio_text(columns[other].shift),
            "other_way": "raises" if columns[other].shift > 0 else "lowers",
            "units": _about_units(column),
            "steepest": formats.exact(round(min(max(-column.shift / 2, -FARTHEST), FARTHEST), 1)),
            "flattest": "0.98" if column.shift > 0 else "0.02",
            "listed": "every column"
            if len(columns) <= _MOST_LISTED
            else f"the {_MOST_LISTED} strongest of the {len(columns)} columns",
            "warning": self.fit.warning,
            "categories": "A category is compared with the one that has no column."
            if any(each.is_switch and "=" in each.name for each in columns)
            else "",
            "bias": formats.digits(float(self.fit.model.b), 3),
            "at_zero": self._at_zero(),
        }
        for key, (name, z) in zip("AB", self.rows.items(), strict=True):
            before, after = formats.percents(*sigmoid([z, z + column.shift]))
            quoted[key] = f"{name} from {before} to {after}"
        for key, p in ("likely", 0.8), ("unlikely", 0.2):
            _, quoted[f"{key}_odds"], quoted[f"{key}_z"] = three_ways(float(logit(p)))
        return quoted

    def _at_zero(self) -> str:
        X, bias = self.scenario.data.X, float(self.fit.model.b)
        if len(outside := np.flatnonzero((X.min(axis=0) > 0) | (X.max(axis=0) < 0))):
            name = self.fit.columns[outside[0]].short_name
            return f"But {name} never reaches 0 in this table, so the bias describes no real row."
        p, ratio, _ = three_ways(bias)
        return f"That is odds of {ratio}, and a probability of {p}."


def _step_words(column: Column) -> str:
    return "0 to 1" if column.is_switch else f"+{formats.plain(column.step)}"


def _about_units(column: Column) -> str:
    if column.is_switch:
        return "A column of 0s and 1s can take only one such step."
    if column.step == 1:
        return "So always say what change an odds ratio is for."
    return f"For a change of just 1, the ratio is {ratio_text(column.weight)}."
