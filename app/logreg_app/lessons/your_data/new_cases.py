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


def _field(prepared: Prepared, column: str, typed: str | None) -> Any:
    """It opens on a value from the middle of the table, as that was written."""
    if levels := prepared.levels.get(column):
        return param.Selector(
            default=typed if typed in levels else levels[0], objects=list(levels), label=column
        )
    values = prepared.data.X[:, prepared.sources.index(column)]
    middle = prepared.rows[np.argpartition(values, len(values) // 2)[len(values) // 2]]
    written = prepared.table.column(column).texts(slice(middle, middle + 1))[0]
    return param.String(written.strip() if typed is None else typed, label=column)


class NewCases(kit.Slot):
    """The form. What is typed in it outlives a reload or an outage."""

    def __init__(self) -> None:
        super().__init__("case-form", "div.case")
        self._answer = kit.Slot("case-answer", "div.stack", role="status")
        self._prepared: Prepared | None = None
        self._typed: dict[str, str] = {}  # by column
        self._drawn: object = None

    def scene(self) -> kit.Scene:
        second = kit.row(file_button("Score a file", "cases"), tag("p.hint.grows", _FILE_HINT))
        panel = [kit.hideable("cases", "Score a file", second)]
        form = kit.scrolling("div.sheet", "The new case", self, self._answer)
        return kit.Scene(
            "Score a new case",
            "Type its values, and the exact fit answers.",
            [form],
            panel,
            (),
            "Predict",
        )

    def recall(self, memo: Any) -> None:
        self._typed, self._prepared = {str(name): str(text) for name, text in memo.items()}, None

    def _lay_out(self, prepared: Prepared) -> None:
        if self._prepared and self._prepared.table is not prepared.table:
            self._typed = {}
        self._prepared = prepared
        columns = {f"case{prepared.table.names.index(name) + 1}": name for name in prepared.columns}
        fields = {
            key: _field(prepared, name, self._typed.get(name)) for key, name in columns.items()
        }
        case = type("Case", (param.Parameterized,), fields)()

        def note(*_: object) -> None:
            self._typed = self._typed | {name: getattr(case, key) for key, name in columns.items()}

        note()
        case.param.watch(note, list(fields))
        self.show(
            join(
                (kit.menu if columns[key] in prepared.levels else kit.box)(case.param[key])
                for key in fields
            )
        )

    def draw(self, fit: Fit, threshold: float) -> None:
        if fit.prepared is not self._prepared:
            self._lay_out(fit.prepared)
        if self._drawn != (fit, threshold, self._typed):
            self._drawn = fit, threshold, self._typed
            self.put("memo", self._typed)
            try:
                self._answer.show(self._scored(fit, threshold))
            except TableError as error:
                self._answer.show(tag("p.warning", f"{error.reason}."))

    def _scored(self, fit: Fit, threshold: float) -> object:
        data, x = fit.prepared.data, encode_case(fit.prepared, self._typed)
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
