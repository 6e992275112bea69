"""Opening a table, seeing how it was read, and choosing its columns."""

from markupsafe import Markup

from logreg_app.models.study import Study
from logreg_app.tables import Column
from logreg_app.tables.limits import MAX_BYTES, MAX_ROWS
from logreg_app.views import controls
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, table, tag
from logreg_app.views.scene import Scene

_PREVIEW_COLUMNS = 60
_NOT_SHARED = (
    "Your table is not in this link, and neither is anything worked out from it. It stays in "
    "memory for this visit and is never saved. The link opens the penguins sample."
)


def opener() -> Markup:
    picker = tag("input", type="file", data_most_bytes=MAX_BYTES, data_most_rows=MAX_ROWS)
    source = controls.row(
        tag("label.file", picker, "Open a file"), controls.slot("source", "span.source")
    )
    targets = tag(
        "div.row.pair",
        controls.menu("target", "Predict", {}),
        controls.menu("positive", "Positive", {}),
    )
    return join([controls.hideable("file", "Open a file", source), targets])


def scene() -> Scene:
    reading = tag(
        "div.sheet.scrolls",
        controls.slot("description"),
        controls.slot("preview", "div"),
        controls.slot("notes", "ul.notes"),
        tabindex=0,
        role="group",
        aria_label="How the table was read",
    )
    paste = tag(
        "textarea",
        rows=2,
        aria_label="Paste a table",
        placeholder="Or paste a table here",
        spellcheck="false",
    )
    marks = {"auto": "Detect", "point": "Point", "comma": "Comma"}
    panel = [
        controls.hideable(
            "features",
            "Features",
            tag("legend", "Features"),
            controls.slot("checklist", "div.checklist"),
            element="fieldset",
        ),
        tag(
            "div.row.pair",
            controls.menu("decimal", "Decimal mark", marks),
            tag("div", controls.menu("sheet", "Sheet", {}), data_bind="sheets"),
        ),
        controls.hideable(
            "paste",
            "Paste",
            paste,
            controls.row(
                tag("button", "Read the pasted table", type="button", data_paste=True),
                controls.button("sample", "Use the sample"),
            ),
            element="div.stack",
        ),
    ]
    return Scene(
        "How your table was read", "Check it, and tick the columns to learn from.", [reading], panel
    )


def _checklist_row(number: int, column: Column) -> Markup:
    def box(name: str, label: str) -> Markup:
        return tag(
            "input", type="checkbox", name=name, value=number, data_group=True, aria_label=label
        )

    use = tag("label.switch", box("features", f"Use {column.name}"), tag("span", column.name))
    if column.kind == "number" and not column.left_out:
        beside = tag(
            "label.switch.aside",
            box("categories", f"{column.name} as categories"),
            tag("span", "as categories"),
        )
    else:
        beside = tag("span.aside", column.left_out or column.kind)
    return tag("div", use, beside)


def draw(study: Study) -> Frame:
    """Everything that changes only with the table and the choice of columns."""
    frame, read, prepared, settings = Frame(), study.table, study.prepared, study.settings()

    def menu(name: str, labels: tuple[str, ...], blank: str = "") -> None:
        options = [["", blank]] * bool(blank) + [[str(n), text] for n, text in enumerate(labels, 1)]
        frame.control(name, settings[name].get(), options=options)

    frame.text("source", study.file.name)
    frame.attributes(
        "source",
        data_file=str(study.file.number),
        data_share_note=_NOT_SHARED if study.file.number else "",
    )
    menu("target", read.names)
    menu("positive", study.levels, "(every class)" if len(study.levels) > 2 else "")
    menu("sheet", read.sheets, "(the largest)")
    frame.show("sheets", len(read.sheets) > 1)

    others = [(n, c) for n, c in enumerate(read.columns, 1) if c.name != prepared.target]
    frame.html("checklist", join(_checklist_row(*pair) for pair in others))
    for name in ("features", "categories"):
        # A new list starts with no ticks, so they are sent again with each one.
        frame.control(
            name,
            settings[name].get(),
            of=[study.file.number, study.sheet, study.decimal, prepared.target],
        )

    used = f"{len(prepared.data.y):,} rows are in use; {prepared.rows_dropped:,} are left out."
    frame.text("description", f"Read {read.description} {used}")
    shown = read.columns[:_PREVIEW_COLUMNS]
    headers = [
        join([c.name, tag("small", "target" if c.name == prepared.target else c.kind)])
        for c in shown
    ]
    rows = (
        [number, *(cell[:40] for cell in cells[: len(shown)])]
        for number, cells in zip(read.row_numbers, read.preview, strict=False)
    )
    frame.html("preview", table(["row", *headers], rows, "ruled.preview"))
    frame.html("notes", join(tag("li", f"{note}.") for note in prepared.notes))
    return frame
