"""Controls for choosing and editing the logins."""

from markupsafe import Markup

from logreg_app.models.editor import Editor
from logreg_app.views import controls
from logreg_app.views.frame import Frame
from logreg_app.views.markup import tag

LOGIN_NAMES = ("normal login", "compromised account")
_DATA_SETS = {
    "overlapping": "Overlapping",
    "separable": "Separable",
    "rare": "Rare attacks",
    "crossed": "No line fits",
}


def data_picker() -> Markup:
    return controls.row(controls.menu("data", "Data", _DATA_SETS), controls.field("seed", "Seed"))


def editing_tools() -> Markup:
    hint = (
        "Drag a login to move it, or click an empty spot to add one. With the plot in focus, "
        "Shift and the arrow keys move the picked login, Enter relabels it and Delete removes it."
    )
    tools = tag(
        "div.stack",
        tag("p.hint.roomy-only", hint),
        controls.choice("new", "New logins", {"normal": "Normal", "compromised": "Compromised"}),
        controls.row(controls.field("failed", "Failed logins"), controls.field("risk", "Risk")),
        controls.row(
            controls.button("add", "Add"),
            controls.button("relabel", "Relabel"),
            controls.button("remove", "Remove"),
        ),
        data_bind="tools",
    )
    toggle = controls.row(controls.switch("edit", "Edit points"), controls.button("undo", "Undo"))
    return tag("div.stack", toggle, tools)


def draw_editing_tools(frame: Frame, editor: Editor) -> None:
    frame.show("tools", editor.edit)
    frame.attributes("map-plot", data_drag=editor.edit)
    # Not `disabled`, which would throw the keyboard's focus off a button that was just used.
    frame.attributes("undo", aria_disabled=str(not editor.logins.can_undo).lower())
    for name in ("relabel", "remove"):
        frame.attributes(name, aria_disabled=str(editor.login is None).lower())
