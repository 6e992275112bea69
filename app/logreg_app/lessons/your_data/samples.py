"""The table that Your data opens on: the penguins, or one from the course or a link."""

import csv
import io
from functools import cache
from weakref import WeakKeyDictionary

from logreg_app.lessons.your_data.study import Opened, Reading, Source
from logreg_app.lessons.your_data.upload import File
from logreg_app.parameters import write_number
from logreg_app.refusal import Refusal
from logreg_app.scenarios.scenario import Scenario
from logreg_app.tables import Choices, prepare
from logreg_assets import read_text

PENGUINS_CREDIT = (
    "The sample is real: the Palmer penguins, measured in Antarctica by Kristen Gorman and the "
    "Palmer Station Long Term Ecological Research Program, and published under CC0 by Allison "
    "Horst, Alison Hill and Kristen Gorman."
)
_samples: WeakKeyDictionary[Scenario, Opened] = WeakKeyDictionary()


@cache
def penguins() -> Opened:
    source = Source(File("penguins.csv (sample)", read_text("samples/penguins.csv").encode()))
    choices = Choices("sex", ("bill_depth_mm", "body_mass_g"))
    return source, choices, prepare(source.read(lambda *_: None), choices)


def _as_file(table: Scenario) -> File:
    data, text = table.data, io.StringIO()
    numbers = [*data.X.T, *([] if data.counts is None else [data.counts])]
    names = [table.target, *data.features, "cases"][: 1 + len(numbers)]
    labels = (data.classes[label] for label in data.y.tolist())
    columns = (map(write_number, column.tolist()) for column in numbers)
    csv.writer(text).writerows([names, *zip(labels, *columns, strict=True)])
    return File(table.name or "the course’s table", text.getvalue().encode())


def as_sample(table: Scenario) -> Opened:
    """Every visitor to a course shares the one reading of its table."""
    if table not in _samples:
        _samples[table] = _read(table)
    return _samples[table]


def _read(table: Scenario) -> Opened:
    """By way of a file, so that its columns can be chosen and its predictions downloaded."""
    data, source = table.data, Source(_as_file(table), Reading("point", "utf-8", ""))
    read = source.read(lambda *_: None)
    target, *names = read.names
    features, tally = names[: len(data.features)], names[len(data.features) :]
    positive = data.classes[1] if len(data.classes) == 2 else None
    choices = Choices(target, tuple(features), positive=positive, counts="".join(tally))
    prepared = prepare(read, choices)
    if prepared.data.X.shape != data.X.shape:
        raise Refusal("some of its rows or columns would be left out")
    return source, choices, prepared
