"""A visitor's table, and the choices that turn it into data to fit.

Each change is worked out in full before anything is replaced, so a refusal loses nothing.
Columns go by number, which keeps their names out of links.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import cache

from logreg_app.models.settings import Setting, Settings, parse_within, quoted
from logreg_app.models.upload import File
from logreg_app.refusal import Refusal
from logreg_app.tables import (
    Choices,
    Prepared,
    Table,
    TableError,
    first_choices,
    prepare,
    read_table,
)
from logreg_app.tables.numbers import Mark
from logreg_app.tables.table import Progress
from logreg_assets import read_text

_SAMPLE_CHOICES = Choices("sex", ("bill_depth_mm", "body_mass_g"))
DECIMAL_MARKS: dict[str, Mark | None] = {"auto": None, "point": ".", "comma": ","}


@cache
def _sample() -> tuple[File, Table, Prepared]:
    file = File("penguins.csv (sample)", read_text("samples/penguins.csv").encode())
    table = read_table(file.content)
    return file, table, prepare(table, _SAMPLE_CHOICES)


class Study:
    def __init__(self, report: Progress) -> None:
        self._report = report
        self.on_open: Callable[[], None] = lambda: None  # a new table; `on_change` follows
        self.on_change: Callable[[], None] = lambda: None
        self.open_sample()

    def open_sample(self) -> None:
        self.file, self.table, prepared = _sample()
        self._offered, self.decimal, self.sheet = self.file, "auto", ""
        self._take(_SAMPLE_CHOICES, prepared, is_new=True)

    def open(self, file: File, decimal: str = "auto", sheet: str = "") -> None:
        self._offered = file  # if it is refused, another decimal mark may yet open it
        table = read_table(
            file.content,
            decimal=DECIMAL_MARKS[decimal],
            sheet=self.table.sheets[int(sheet) - 1] if sheet else None,
            progress=lambda share, words: self._report(0.7 * share, words),
        )
        self._report(0.7, "Preparing the rows")
        choices, prepared = first_choices(table)
        is_new = file is not self.file or sheet != self.sheet
        self.file, self.table, self.decimal, self.sheet = file, table, decimal, sheet
        self._take(choices, prepared, is_new)

    def _take(self, choices: Choices, prepared: Prepared, is_new: bool = False) -> None:
        self.choices, self.prepared = choices, prepared
        self.features = choices.features or prepared.columns
        self.levels = prepared.outcomes
        if is_new:
            self.on_open()
        self.on_change()

    def _choose(self, choices: Choices) -> None:
        if choices != self.choices:
            self._take(choices, prepare(self.table, choices))

    def _numbers(self, names: tuple[str, ...]) -> str:
        return "_".join(str(n) for n, name in enumerate(self.table.names, 1) if name in names)

    def _named(self, text: str) -> tuple[str, ...]:
        return tuple(self._one(part, self.table.names) for part in text.split("_") if part)

    def _one(self, text: str, names: tuple[str, ...]) -> str:
        return names[int(parse_within(text, 1, len(names), whole=True)) - 1]

    def _set_target(self, text: str) -> None:
        target, before = self._one(text, self.table.names), self.choices
        if target != before.target:
            kept = tuple(name for name in before.features or () if name != target)
            self._choose(Choices(target, kept or None, before.categorical))

    def _get_positive(self) -> str:
        positive = self.prepared.positive
        return str(self.levels.index(positive) + 1) if positive in self.levels else ""

    def _set_positive(self, text: str) -> None:
        if text != self._get_positive():
            self._choose(
                replace(self.choices, positive=self._one(text, self.levels) if text else None)
            )

    def _set_features(self, text: str) -> None:
        if text != self._numbers(self.features):
            self._choose(replace(self.choices, features=self._named(text)))

    def _set_categories(self, text: str) -> None:
        self._choose(replace(self.choices, categorical=self._named(text)))

    def _set_decimal(self, text: str) -> None:
        if text not in DECIMAL_MARKS:
            raise Refusal(f"{quoted(text)} is not one of {', '.join(DECIMAL_MARKS)}")
        if self._offered is not self.file:
            with suppress(TableError):  # then the mark was not what was wrong with that file
                self.open(self._offered, text)
                return
            self._offered = self.file
        if text != self.decimal:
            self.open(self.file, text, self.sheet)

    def _set_sheet(self, text: str) -> None:
        if text and not self.table.sheets:
            raise Refusal("this table has no sheets")
        number = text and str(int(parse_within(text, 1, len(self.table.sheets), whole=True)))
        if number != self.sheet:
            self.open(self.file, self.decimal, number)

    def settings(self) -> Settings:
        return {
            "decimal": Setting(lambda: self.decimal, self._set_decimal),
            "sheet": Setting(lambda: self.sheet, self._set_sheet),
            "target": Setting(lambda: self._numbers((self.choices.target,)), self._set_target),
            "features": Setting(
                lambda: self._numbers(self.features), self._set_features, follows=True
            ),
            "categories": Setting(
                lambda: self._numbers(self.choices.categorical), self._set_categories
            ),
            "positive": Setting(self._get_positive, self._set_positive, follows=True),
        }
