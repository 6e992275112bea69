"""What to fit first, where there are menus to go on from."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from logreg_app.tables.choices import Choices, Prepared, prepare
from logreg_app.tables.columns import Column, levels
from logreg_app.tables.counts import partner_of, whole_numbers
from logreg_app.tables.limits import MAX_CLASSES, TableError
from logreg_app.tables.suitable import MOST_DEFAULT_CATEGORIES
from logreg_app.tables.table import Table
from logreg_app.tables.target import as_outcome, only_value, target_levels
from logreg_app.tables.text import advice, in_page, key, name_key, quoted
from logreg_app.tables.words import COUNTS_NAME, OUTCOME_NAME, SUCCESSES_NAME, YES_OR_NO

_MOST_COUNTED_ROWS = 100  # a longer table of whole numbers is more likely to hold measurements


def first_choices(table: Table, target: str | None = None) -> tuple[Choices, Prepared]:
    """Choices that can be fitted, for that target or for the likeliest one."""
    choices, note = _guess(table, table.column(target)) if target else _guess_target(table)
    notes = [note] if note else []
    try:
        prepared = prepare(table, choices)
    except TableError as error:
        # Open it on one plain column if that works, so that the visitor can choose from there.
        for name in _plain_columns(table, choices):
            with suppress(TableError):
                prepared = prepare(table, narrower := replace(choices, features=(name,)))
                break
        else:
            raise
        reasons = (reason.rstrip(".") for reason in (str(error), in_page(error)))
        choices, notes = narrower, [advice(f"Only {name} is in use.", *reasons), *notes]
    return choices, replace(prepared, notes=(*notes, *prepared.notes))


def _plain_columns(table: Table, choices: Choices) -> list[str]:
    taken = choices.target, choices.trials, choices.failures
    usable = (c for c in table.columns if c.kind in ("number", "category") and not c.problem)
    return [c.name for c in sorted(usable, key=lambda c: bool(c.left_out)) if c.name not in taken][
        :5
    ]


def _classes(column: Column) -> tuple[str, ...]:
    if not column.problem:
        with suppress(TableError):
            return target_levels(column, against_the_rest=True)
    return ()


def _guess_target(table: Table) -> tuple[Choices, str]:
    """A column named like a target, else one with two values, else labels; the last such."""
    classes = {column: _classes(column) for column in table.columns}
    named = [column for column in table.columns if OUTCOME_NAME.fullmatch(name_key(column.name))]
    last = table.columns[-1]
    # Many a feature has one value and blanks, so only a likely outcome is read as ticks.
    usable = [
        column
        for column in table.columns
        if len(classes[column]) > 1
        and not (as_outcome(column) if column in (*named, last) else column).left_out
    ]
    if not set(named) & set(usable):
        for column in (*named, last):
            if len(values := classes[column]) == 1 and (
                column in named or key(values[0]) in YES_OR_NO
            ):
                raise only_value(column.name, values[0])
    if not any(len(classes[column]) == 2 for column in (*named, last)):
        for column in table.columns:
            if SUCCESSES_NAME.fullmatch(name_key(column.name)) and any(partner_of(table, column)):
                return _guess(table, column)

    def merit(column: Column) -> tuple[bool, ...]:
        count = len(classes[column])
        tally = bool(COUNTS_NAME.fullmatch(name_key(column.name)))
        return column in named, not tally, count == 2, column.kind != "number", count <= MAX_CLASSES

    # Among numbers, many different ones are classes only if the name says so.
    likely = (
        c for c in usable if len(classes[c]) <= MAX_CLASSES or c.kind != "number" or c in named
    )
    if best := max(reversed(list(likely)), key=merit, default=None):
        return _guess(table, best)
    for column in reversed(table.columns):
        if whole_numbers(column) is not None and any(_partners(table, column)):
            return _guess(table, column)
    if len(table.columns) == 1:
        return Choices(last.name), ""
    raise TableError(
        f"No column can be the target: one must hold 2 to {MAX_CLASSES} classes, such as yes and "
        "no, or count the successes beside a column of trials."
    )


def _guess(table: Table, target: Column) -> tuple[Choices, str]:
    """How to predict that column, and a note on whatever that assumes."""
    classes = _classes(target)
    trials, failures = partner_of(table, target) if len(classes) != 2 else (None, None)
    if not (classes or trials or failures):
        trials, failures = next(_partners(table, target), (None, None))
    if trials or failures:
        how = f"out of {trials}" if trials else f"against {failures}"
        start = f"{target.name} is taken to count successes {how}. If not, change"
        note = advice(start, "--trials or --failures", "Trials or Failures")
        return Choices(target.name, trials=trials, failures=failures), note
    measured = target.kind == "number" and len(classes) > MOST_DEFAULT_CATEGORIES
    if len(classes) <= MAX_CLASSES or measured or target.values is None:
        return Choices(target.name), ""
    labels, codes = levels(target, target.values[~np.isnan(target.values)])
    commonest = labels[np.bincount(codes).argmax()]
    start = (
        f"{target.name} has {len(labels)} values, and the limit is {MAX_CLASSES} classes, so the "
        f"most common, {quoted(commonest)}, is set against the rest. Choose another"
    )
    return Choices(target.name, positive=commonest), advice(
        start, "with --positive", "under Positive"
    )


def _partners(table: Table, target: Column) -> Iterator[tuple[str | None, str | None]]:
    """In a short table, the whole numbers next to the target's: trials if they are never fewer."""
    won, place = whole_numbers(target), table.columns.index(target)
    if won is None or target.left_out or len(won) > _MOST_COUNTED_ROWS or len(table.columns) < 3:
        return
    for column in (*table.columns[place + 1 : place + 2], *table.columns[1:place][-1:]):
        if (values := whole_numbers(column)) is not None:
            yield (None, column.name) if (values < won).any() else (column.name, None)
