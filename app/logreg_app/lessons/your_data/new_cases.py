"""Scoring a case that is typed in, with the exact fit."""

from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table, tag
from logreg_app.lessons.your_data.columns import file_button
from logreg_app.reports import Fit, encode_case
from logreg_app.tables import Prepared, TableError
from logreg_app.views.bars import bar

_FILE_HINT = (
    "A second table with the same feature columns comes back with a prediction beside each row."
)


def _usual(prepared: Prepared, column: str) -> str:
    """The reference level, or a number from the middle of the table, as that was written."""
    if levels := prepared.levels.get(column):
        return levels[0]
    values = prepared.data.X[:, prepared.sources.index(column)]
    middle = prepared.rows[np.argpartition(values, len(values) // 2)[len(values) // 2]]
    return prepared.table.column(column).texts(slice(middle, middle + 1))[0].strip()


class NewCases(param.Parameterized):
    def __init__(self) -> None:
        super().__init__()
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
        panel = [kit.hideable("cases", "Score a file", second)]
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
        self._prepared, names = prepared, prepared.table.names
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

    def draw(self, fit: Fit, threshold: float) -> None:
        if fit.prepared is not self._prepared:
            self._lay_out(fit.prepared)
        if self._drawn != (fit, threshold, self.case):
            self._drawn = fit, threshold, self.case
            try:
                self._answer.show(self._scored(fit, threshold))
            except TableError as error:
                self._answer.show(tag("p.warning", f"{error.reason}."))

    def _scored(self, fit: Fit, threshold: float) -> object:
        texts = {each.label: getattr(each.owner, each.name) for each in self._fields}
        data, x = fit.prepared.data, encode_case(fit.prepared, texts)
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
        low, high = data.X.min(axis=0), data.X.max(axis=0)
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
