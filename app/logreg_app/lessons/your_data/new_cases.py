"""Scoring a case that is typed in, with the exact fit."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table, tag
from logreg_app.lessons.your_data.columns import file_button
from logreg_app.parameters import parse_number
from logreg_app.reports import Fit, encode_case, is_zero_or_one
from logreg_app.tables import Prepared, TableError
from logreg_app.views.bars import bar
from logreg_core.arrays import Floats

_FILE_HINT = (
    "A second table with the same feature columns comes back with a prediction beside each row."
)


_MOST_TRIED = 20  # features
NEAR = 0.02  # to a probability that a question asks for


class _Aim(kit.Button):
    """Pressed only by a question's "Show me", with the probability to reach on the open table."""

    def __init__(self, action: Callable[[float], None]) -> None:
        super().__init__("aim", "", str)
        self._reach = action

    def __html__(self) -> str:
        return ""

    def receive(self, value: Any) -> None:
        self._reach(parse_number(str(value), 0, 1))


def _last_chances(fit: Fit, X: Floats) -> Floats:
    return fit.model.probabilities(fit.model.scores(X)).reshape(len(X), -1)[:, -1]


def _usual(prepared: Prepared, column: str) -> str:
    """The reference level, or a number from the middle of the table, as that was written."""
    if levels := prepared.levels.get(column):
        return levels[0]
    values = prepared.data.X[:, prepared.sources.index(column)]
    middle = prepared.rows[np.argpartition(values, len(values) // 2)[len(values) // 2]]
    return prepared.table.column(column).texts(slice(middle, middle + 1))[0].strip()


class NewCases(param.Parameterized):
    def __init__(self, fit: Callable[[], Fit]) -> None:
        super().__init__()
        self._fit = fit
        self._form = kit.Slot("case-form", "div.case")
        self._answer = kit.Slot("case-answer", "div.stack", role="status")
        self.typed: dict[str, str] = {}  # by column number, as in the link
        self._prepared: Prepared | None = None
        self._drawn: object = None
        self._asked: object = None

    def _write(self) -> str:
        return "~".join(
            f"{number}_{text.replace('~', '')}" for number, text in sorted(self.typed.items())
        )

    def _read(self, text: str) -> None:
        self.typed = {
            number: value
            for number, _, value in (part.partition("_") for part in text.split("~") if part)
        }

    case = kit.derived(param.String, _write, _read)

    def scene(self) -> kit.Scene:
        second = kit.row(file_button("Score a file", "cases"), tag("p.hint.grows", _FILE_HINT))
        panel = [kit.hideable("cases", "Score a file", second), _Aim(self._aim)]
        form = kit.scrolling("div.sheet", "The new case", self._form, self._answer)
        return kit.Scene(
            "Score a new case",
            "Type its values, and the exact fit answers.",
            [form],
            panel,
            (),
            "Predict",
        )

    def _field(self, number: str, column: str, usual: str, levels: tuple[str, ...] | None) -> Any:
        def read(_: object) -> str:
            text = self.typed.get(number, usual)
            return usual if levels and text not in levels else text

        def write(_: object, text: str) -> None:
            self.typed[number] = text

        if levels:
            return kit.derived(param.Selector, read, write, objects=list(levels), label=column)
        return kit.derived(param.String, read, write, label=column)

    def _lay_out(self, prepared: Prepared) -> None:
        if prepared is self._prepared:
            return
        self._prepared, names = prepared, prepared.table.names
        X = np.asarray(prepared.data.X)
        self._extremes = X.min(axis=0), X.max(axis=0)
        asked = [
            (str(names.index(name) + 1), name, _usual(prepared, name), prepared.levels.get(name))
            for name in prepared.columns
        ]
        if asked == self._asked:
            return
        fields = {f"case{each[0]}": self._field(*each) for each in asked}
        self._asked = asked
        self._fields = kit.declared(type("Case", (param.Parameterized,), fields)())
        self._form.show(
            join(
                (kit.menu if each.label in prepared.levels else kit.box)(each)
                for each in self._fields
            )
        )

    def _encoded(self) -> Floats:
        self._lay_out(prepared := self._fit().prepared)
        texts = {each.label: getattr(each.owner, each.name) for each in self._fields}
        return encode_case(prepared, texts)

    def last_chance(self) -> float | None:
        """The probability of the last class, if the case can be scored."""
        try:
            return float(_last_chances(self._fit(), self._encoded()[np.newaxis])[0])
        except TableError:
            return None

    def _aim(self, goal: float) -> None:
        """Takes the usual case, and changes the one measurement that has least far to go."""
        fit, found = self._fit(), []
        prepared, X = fit.prepared, fit.prepared.data.X
        usual = encode_case(prepared, {name: _usual(prepared, name) for name in prepared.columns})
        moves = np.linspace(-8, 8, 1601)  # in standard deviations
        for j in np.flatnonzero(~is_zero_or_one(X))[:_MOST_TRIED]:
            tried, notch = np.tile(usual, (len(moves), 1)), X[:, j].std()
            places = 2 - math.floor(math.log10(notch))
            tried[:, j] = np.round(usual[j] + moves * notch, places)
            misses = np.abs(_last_chances(fit, tried) - goal)
            if misses[best := misses.argmin()] < NEAR:
                found.append((abs(moves[best]), prepared.sources[j], tried[best, j]))
        if not found:
            raise kit.Refusal("no one measurement of this table gets there, so try the sample")
        _, name, value = min(found)
        style = prepared.table.column(name).style
        text = f"{100 * value:.12g}%" if style.percent else f"{value:.12g}"
        self.typed = {str(prepared.table.names.index(name) + 1): text.replace(".", style.mark)}

    def draw(self, fit: Fit, threshold: float) -> None:
        self._lay_out(fit.prepared)
        if self._drawn != (fit, threshold, self.case):
            self._drawn = fit, threshold, self.case
            try:
                self._answer.show(self._scored(fit, threshold))
            except TableError as error:
                self._answer.show(tag("p.warning", f"{error.reason}."))

    def _scored(self, fit: Fit, threshold: float) -> object:
        data, x = fit.prepared.data, self._encoded()
        z = fit.model.scores(x[np.newaxis])
        p, called = fit.model.probabilities(z).ravel(), int(fit.model.decide(z, threshold)[0])
        rows = (
            [
                legend.class_key(k, formats.shortened(data.classes[k])),
                tag("span.measure", bar(0, chance, palette.class_color(k)), formats.chance(chance)),
            ]
            for k, chance in enumerate([1 - p[0], p[0]] if fit.model.binary else p)
        )
        why = (
            f"at a threshold of {formats.plain(threshold)}"
            if fit.model.binary
            else "the likeliest class"
        )
        verdict = tag(
            "p.verdict-line",
            f"Predicted {fit.prepared.target}: ",
            tag("b", data.classes[called]),
            tag("span.aside", f", {why}"),
        )
        low, high = self._extremes
        beyond = (
            tag(
                "p.warning",
                f"The table’s {data.features[j]} runs only from {formats.plain(low[j])} to "
                f"{formats.plain(high[j])}, so this is a guess beyond the data.",
            )
            for j in np.flatnonzero((x < low) | (x > high))[:1]
        )
        return join(
            [verdict, table([fit.prepared.target, "probability"], rows, "tight.scores"), *beyond]
        )
