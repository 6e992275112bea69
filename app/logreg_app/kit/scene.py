"""The shape that every lesson has: pictures on one side, controls and readouts on the other."""

from collections.abc import Sequence
from typing import NamedTuple

from logreg_app.kit.chart import Chart
from logreg_app.kit.markup import Html, join, tag
from logreg_app.kit.screen import LessonError


def _arrow(outline: str) -> Html:
    return tag("svg.icon", tag("path", d=outline), viewBox="0 0 16 16", aria_hidden="true")


def _turn(by: int, title: str, outline: str) -> Html:
    about = {"data_turn": by, "aria_label": title, "title": title}
    return tag("button.quiet", _arrow(outline), type="button", **about)


_STEP_BAR = join(
    [
        tag(
            "div.step-bar",
            _turn(-1, "Back to the idea before", "M3 10l5-5 5 5"),
            tag("span.step-count"),
            _turn(1, "On to the next idea", "M3 6l5 5 5-5"),
            tag("button.quiet.show-whole", "All controls", type="button"),
        ),
        tag("button.back-to-step", type="button"),
    ]
)
_UNDO = tag(
    "button.quiet.undo",
    _arrow("M6 2 2 6l4 4M2 6h8a4 4 0 0 1 0 8H7"),
    tag("span", "Undo"),
    type="button",
    name="undo",
    data_bind="undo",
    title="Undo (Ctrl+Z)",
)


class Scene(NamedTuple):
    """One screen: a picture, beside a panel of controls."""

    title: str
    lede: str
    picture: Sequence[object]
    panel: Sequence[object]
    beneath: Sequence[Chart] = ()  # smaller plots, side by side under the picture
    short_title: str = ""  # on the switch between a lesson's scenes, where only one fits

    def render(self, heading: str, switch: object) -> Html:
        pair = tag("div.beneath", *self.beneath) if self.beneath else ""
        words = tag(heading, self.title), tag("p.lede", self.lede)
        intro = tag("div.intro", _UNDO, *words, _STEP_BAR, switch)
        controls = join(self.panel)
        crowded = any(isinstance(handle, Chart) for handle in controls.handles)
        panel = tag("div.panel" if crowded else "div.panel.airy", intro, controls)
        more = tag("button.quiet.unfold", "More", type="button", aria_expanded="false")
        return tag("div.widget", tag("div.picture", *self.picture, pair), panel, more)


def render_scenes(scenes: Sequence[Scene]) -> list[Html]:
    if not isinstance(scenes, list) or not scenes or not all(isinstance(s, Scene) for s in scenes):
        raise LessonError("`scenes` must return a list of Scenes, even if there is only one")
    for scene in scenes:
        if not all(isinstance(part, list | tuple) for part in (scene.picture, scene.panel)):
            raise LessonError(f"The picture and the panel of {scene.title!r} must each be a list")

    def switch(current: int) -> Html | str:
        buttons = [
            tag(
                "button",
                scene.short_title or scene.title,
                type="button",
                data_go=index + 1,
                aria_pressed=str(index == current).lower(),
            )
            for index, scene in enumerate(scenes)
        ]
        group = tag("div.parts", *buttons, role="group", aria_label="Part of the lesson")
        return group if len(scenes) > 1 else ""

    return [scene.render("h2" if i else "h1", switch(i)) for i, scene in enumerate(scenes)]
