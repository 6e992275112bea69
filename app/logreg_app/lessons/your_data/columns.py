"""Opening a table, seeing how it was read, and choosing its columns."""

from markupsafe import Markup

from logreg_app import kit
from logreg_app.kit import join, table, tag
from logreg_app.kit.controls import tick
from logreg_app.lessons.your_data.study import Study
from logreg_app.tables import Column, Table, in_page
from logreg_app.tables.limits import MAX_BYTES, MAX_ROWS

_PREVIEW_COLUMNS = 60


def file_button(title: str, name: str | None = None) -> Markup:
    picker = tag(
        "input", type="file", name=name, data_most_bytes=MAX_BYTES, data_most_rows=MAX_ROWS
    )
    return tag("label.file", picker, title)


def listed_notes(notes: tuple[str, ...]) -> Markup:
    return join(tag("li", f"{in_page(note)}.") for note in notes)


class Columns:
    def __init__(self, study: Study) -> None:
        self._study = study
        self._file_name = kit.Slot("source", "span.source")
        self._description, self._preview = kit.Slot("description"), kit.Slot("preview", "div")
        self._notes, self._checklist = (
            kit.Slot("notes", "ul.notes"),
            kit.Slot("checklist", "div.checklist"),
        )
        self._back = kit.Button("table-before", "Previous table", study.go_back)
        self._waiting = kit.Slot("waiting", "p.warning")
        self._sheet = kit.menu(study.param.sheet, lambda: "Detect")
        self._encoding = kit.menu(study.param.encoding)
        self._drawn: object = None
        self._listed: object = None
        self._previewed: Table | None = None

    def opener(self) -> Markup:
        study = self._study
        source = kit.row(file_button("Open a file"), self._file_name, self._back)
        every = kit.menu(
            study.param.positive, lambda: "(every class)" * (len(study.prepared.outcomes) > 2)
        )
        return join(
            [
                kit.hideable("file", "Open a file", source),
                tag("div.row.pair", kit.menu(study.param.target), every),
            ]
        )

    def scene(self) -> kit.Scene:
        study = self._study
        tallies = (
            kit.menu(study.param[name], lambda: "(none)")
            for name in ("counts", "trials", "failures")
        )
        reading = tag(
            "div.reading",
            kit.menu(study.param.decimal),
            self._encoding,
            self._sheet,
            kit.box(study.param.missing),
            *tallies,
        )
        sheet = kit.scrolling(
            "div.sheet", "How the table was read", self._description, self._preview, self._notes
        )
        every = kit.Button(
            "all-features", "Tick the usual ones", lambda: study.choose(features=None)
        )
        checklist = kit.hideable(
            "features",
            "Features",
            tag("legend", "Features", every),
            self._checklist,
            element="fieldset",
        )
        paste = tag(
            "textarea",
            rows=2,
            aria_label="Paste a table",
            placeholder="Or paste a table here",
            spellcheck="false",
        )
        read = tag("button", "Read the pasted table", type="button", data_paste=True)
        buttons = kit.row(read, kit.Button("sample", "Use the sample", study.open_sample))
        panel = [
            kit.Control(study.param.features, checklist),
            kit.Control(study.param.categories, join([])),  # its boxes are in the same list
            kit.hideable("paste", "Paste", paste, buttons, element="div.stack"),
        ]
        lede = "Check it, and tick the columns to learn from."
        return kit.Scene(
            "How your table was read", lede, [sheet, self._waiting, reading], panel, (), "Table"
        )

    def _checklist_row(self, number: int, column: Column) -> Markup:
        features, categories, name = (
            self._study.param.features,
            self._study.param.categories,
            column.name,
        )
        use = tick(features, str(number), name, aria_label=f"Use {name}")
        beside: object = column.left_out or column.kind
        if column.kind == "number" and not column.left_out:
            beside = tick(
                categories, str(number), "as categories", aria_label=f"{name} as categories"
            )
        only = tag(
            "button.quiet",
            "only",
            type="button",
            name="features",
            value=number,
            aria_label=f"Only {name}",
        )
        return tag("div", use, tag("span.aside", beside), only)

    def draw(self) -> None:
        study, prepared, read = self._study, self._study.prepared, self._study.table
        waiting = (
            study.waiting
            and f"“{study.waiting.file.name}” is not open yet. These menus now apply to it."
        )
        self._waiting.show(waiting or "")
        self._sheet.show_if(len(read.sheets) > 1 and not waiting)
        self._encoding.show_if(read.encoding or waiting)
        if self._drawn is prepared:
            return
        self._drawn, file = prepared, study.source.file
        self._file_name.show(file.name)
        self._back.show_if(study.before)
        self._file_name.set_attributes(data_file=str(file.number))

        roles = {
            prepared.counts: "counts",
            prepared.trials: "trials",
            prepared.failures: "failures",
        }
        roles[prepared.target] = "target"
        used = f"{prepared.rows_used:,} rows are in use, and {prepared.rows_dropped:,} left out."
        self._description.show(f"Read {read.description} {used}")
        self._notes.show(listed_notes(prepared.notes))
        self._draw_columns(read, roles)

    def _draw_columns(self, read: Table, roles: dict[str | None, str]) -> None:
        listed = roles, [(each.name, each.kind, each.left_out) for each in read.columns]
        if listed != self._listed:
            others = (pair for pair in enumerate(read.columns, 1) if pair[1].name not in roles)
            self._checklist.show(join(self._checklist_row(*pair) for pair in others))
        elif read is self._previewed:
            return
        self._listed, self._previewed = listed, read
        shown = read.columns[:_PREVIEW_COLUMNS]
        headers = [join([c.name, tag("small", roles.get(c.name, c.kind))]) for c in shown]
        rows = (
            [number, *(cell[:40] for cell in cells[: len(shown)])]
            for number, cells in zip(read.row_numbers, read.preview, strict=False)
        )
        self._preview.show(table(["row", *headers], rows, "ruled.preview"))
