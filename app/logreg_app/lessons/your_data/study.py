"""A visitor's table, how it is read, and the choices that turn it into data to fit.

Each change is worked out in full before anything is replaced, so a refusal loses nothing.
"""

import csv
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import param

from logreg_app import kit
from logreg_app.lessons.your_data.upload import File
from logreg_app.machine import MACHINE
from logreg_app.tables import (
    ENCODINGS,
    Choices,
    Prepared,
    Table,
    TableError,
    first_choices,
    in_page,
    prepare,
    read_table,
)
from logreg_app.tables.compact import compacted
from logreg_app.tables.numbers import MARK_NAMES
from logreg_app.tables.table import WORKBOOKS, Progress

_AUTO = "auto"
_TEXT_GROWS, _WORKBOOK_GROWS = 8, 40  # times its own size, in memory, while it is read
_READER_BYTES = 40_000_000
_LARGE_WORKBOOK = 50_000  # bytes
_TALLIES = ("counts", "trials", "failures")


class Reading(NamedTuple):
    decimal: str = _AUTO
    encoding: str = _AUTO
    missing: str = _AUTO
    sheet: str | None = None


class Source(NamedTuple):
    file: File
    reading: Reading = Reading()

    def read(self, progress: Progress) -> Table:
        decimal, encoding, missing, sheet = self.reading
        words = next(csv.reader([" ".join(missing.split())], skipinitialspace=True), [])
        content, machine = self.file.content, MACHINE.get()
        read = partial(
            read_table,
            content,
            decimal=MARK_NAMES.get(decimal),
            encoding=None if encoding == _AUTO else encoding,
            missing=None if missing.strip().lower() == _AUTO else tuple(words),
            sheet=sheet,
        )

        def report(share: float, words: str) -> None:
            progress(0.7 * share, words)

        if content.startswith(WORKBOOKS) and len(content) > _LARGE_WORKBOOK:
            machine.make_room(_WORKBOOK_GROWS * len(content) + _READER_BYTES)
            return machine.apart(read, report)
        machine.make_room(_TEXT_GROWS * len(content))
        return read(progress=report)


Opened = tuple[Source, Choices, Prepared]


def _prepare(table: Table, choices: Choices) -> Prepared:
    return compacted(prepare(table, choices))


def _first_choices(table: Table, target: str | None = None) -> tuple[Choices, Prepared]:
    choices, prepared = first_choices(table, target)
    return choices, compacted(prepared)


def _reading(kind: type, name: str, **options: Any) -> Any:
    return kit.derived(
        kind,
        lambda study: getattr((study.waiting or study.source).reading, name),
        lambda study, value: study.read_again(**{name: value}),
        **options,
    )


def _tally(name: str) -> Any:
    return kit.derived(
        param.Selector,
        lambda study: getattr(study.prepared, name),
        lambda study, column: study.count_by(name, column),
        numbered=True,
        allow_None=True,
    )


class Study(param.Parameterized):
    prepared: Any = param.Parameter(doc="Follows all the others; watch it")

    decimal = _reading(
        param.Selector,
        "decimal",
        objects={"Detect": _AUTO, "Point": "point", "Comma": "comma"},
        label="Decimal mark",
    )
    encoding = _reading(param.Selector, "encoding", objects={"Detect": _AUTO} | ENCODINGS)
    missing = _reading(param.String, "missing", label="Missing values")
    sheet = _reading(param.Selector, "sheet", numbered=True, allow_None=True)
    target = kit.derived(
        param.Selector,
        lambda study: study.prepared.target,
        lambda study, column: study.predict(column),
        numbered=True,
        label="Predict",
    )
    counts, trials, failures = map(_tally, _TALLIES)
    features = kit.derived(
        param.ListSelector,
        lambda study: list(study.choices.features or study.prepared.columns),
        lambda study, columns: study.choose(features=tuple(columns)),
        numbered=True,
    )
    categories = kit.derived(
        param.ListSelector,
        lambda study: list(study.choices.categorical),
        lambda study, columns: study.choose(categorical=tuple(columns)),
        numbered=True,
    )
    positive = kit.derived(
        param.Selector,
        lambda study: (
            study.prepared.positive if study.prepared.positive in study.prepared.outcomes else None
        ),
        lambda study, value: study.choose(positive=value),
        numbered=True,
        allow_None=True,
    )

    def __init__(self, report: Progress, sample: Opened) -> None:
        super().__init__()
        self._report, self.sample = report, sample
        self.before: Opened | None = None  # the visitor's last table, in case this one was a slip
        self.open_sample()

    def settings(self) -> list[kit.Parameter]:
        return [self.param[name] for name in self.param if name not in ("name", "prepared")]

    @property
    def table(self) -> Table:
        return self.prepared.table

    def _take(self, source: Source, choices: Choices, prepared: Prepared) -> None:
        if self.prepared and source.file is not self.source.file:
            own = self.source.file.number
            self.before = self.opened if own else None
        self._offer(source, choices, prepared)
        self.prepared = prepared

    def _offer(self, source: Source, choices: Choices, prepared: Prepared) -> None:
        self.source: Source = source
        self.choices: Choices = choices
        self.waiting: Source | None = None  # a refused file that another reading may yet open
        self._refused_target: str | None = None  # likewise, one that may be counting successes
        offered = dict.fromkeys(
            ("target", "features", "categories", *_TALLIES), prepared.table.names
        )
        offered |= {"sheet": prepared.table.sheets, "positive": prepared.outcomes}
        for name, objects in offered.items():
            if tuple(self.param[name].objects) != objects:
                self.param[name].objects = list(objects)

    @property
    def opened(self) -> Opened:
        return self.source, self.choices, self.prepared

    def put_back(self, opened: Opened, before: Opened | None) -> None:
        """As if the changes since had not been made. It asks for no new fit."""
        self._offer(*opened)
        with param.parameterized.discard_events(self):
            self.prepared = opened[-1]
        self.before = before

    def open_sample(self) -> None:
        self._take(*self.sample)

    def go_back(self) -> None:
        if self.before:
            self._take(*self.before)

    def open(self, source: Source) -> None:
        self.waiting = None
        try:
            table = source.read(self._report)
            self._report(0.7, "Preparing the rows")
            opening = _first_choices(table)
        except TableError as error:
            self.waiting = source if in_page(error) != str(error) else None  # it names a menu
            raise
        self._take(source, *opening)

    def read_again(self, **changes: Any) -> None:
        before = self.waiting or self.source
        source = before._replace(reading=before.reading._replace(**changes))
        if self.waiting or "sheet" in changes:
            self.open(
                self.source._replace(reading=source.reading) if "sheet" in changes else source
            )
            return
        table = source.read(self._report)
        try:
            self._take(source, self.choices, _prepare(table, self.choices))
        except TableError:
            if table.names == self.table.names:
                raise
            self._take(source, *_first_choices(table))

    def choose(self, **changes: Any) -> None:
        choices = replace(self.choices, **changes)
        self._take(self.source, choices, _prepare(self.table, choices))

    def _without(self, *columns: str | None) -> tuple[str, ...] | None:
        return tuple(name for name in self.choices.features or () if name not in columns) or None

    def predict(self, target: str) -> None:
        self._refused_target = target
        choices, prepared = _first_choices(self.table, target)
        kept = self._without(target, prepared.counts, prepared.trials, prepared.failures)
        if kept or self.choices.categorical:
            with suppress(TableError):
                wanted = replace(
                    choices, features=kept or choices.features, categorical=self.choices.categorical
                )
                choices, prepared = wanted, _prepare(self.table, wanted)
        self._take(self.source, choices, prepared)

    def count_by(self, role: str, column: str | None) -> None:
        if column == getattr(self.prepared, role):
            return
        target = self._refused_target if column and role != "counts" else None
        tallies = {"counts": "", "trials": None, "failures": None} | (
            {role: column} if column else {}
        )
        target = target or self.choices.target
        self.choose(target=target, features=self._without(column, target), positive=None, **tallies)
