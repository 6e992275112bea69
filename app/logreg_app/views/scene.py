"""The shape that every lesson has: pictures on one side, controls and readouts on the other."""

from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup

from logreg_app.views.chart import Chart
from logreg_app.views.controls import hideable
from logreg_app.views.markup import tag


class Plot(NamedTuple):
    chart: Chart
    title: str
    legend: object = ""  # under the plot; a plot without one shows its title above instead
    keys: str = ""  # if it takes the pointer and keys: what they do
    draggable: bool = False
    hide_as: str = ""  # its name in `hide=`, if it can be left out

    def __html__(self) -> str:
        name = self.chart.name
        surface = tag(
            "div.plot",
            data_chart=name,
            data_bind=f"{name}-plot",
            data_drag=self.draggable,
            role="application" if self.keys else "img",
            tabindex=0 if self.keys else None,
            aria_label=f"{self.title}. {self.keys}".strip(),
            aria_describedby=f"{name}-summary",
        )
        summary = tag("p.unseen", id=f"{name}-summary", data_bind=f"{name}-summary")
        table = tag(
            "button.quiet",
            "Table",
            type="button",
            name="table",
            value=name,
            title=f"{self.title}, as a table",
        )
        if self.legend:
            parts = surface, tag("div.caption", tag("div.legend", self.legend), table)
        else:
            parts = tag("div.caption", tag("span.plot-title", self.title), table), surface
        if self.hide_as:
            return hideable(self.hide_as, self.title, *parts, summary, element="div.figure")
        return tag("div.figure", *parts, summary, data_bind=f"{name}-figure")


class Row(NamedTuple):
    """Plots side by side, as a scene's main picture."""

    plots: Sequence[Plot]

    def __html__(self) -> str:
        return tag("div.abreast", *self.plots)


class Scene(NamedTuple):
    title: str
    lede: str
    picture: Sequence[object]
    panel: Sequence[object]
    beneath: Sequence[Plot] = ()  # smaller plots, side by side under the picture

    @property
    def charts(self) -> list[Chart]:
        rows = (plot for part in self.picture if isinstance(part, Row) for plot in part.plots)
        parts = (*self.picture, *rows, *self.panel, *self.beneath)
        return [part.chart for part in parts if isinstance(part, Plot)]

    def render(self, heading: str, parts: Markup | str) -> Markup:
        pair = tag("div.beneath", *self.beneath) if self.beneath else ""
        intro = tag("div.intro", tag(heading, self.title), tag("p.lede", self.lede), parts)
        picture = tag("div.picture", *self.picture, pair)
        crowded = any(isinstance(part, Plot) for part in self.panel)
        panel = "div.panel" if crowded else "div.panel.airy"
        return tag("div.widget", picture, tag(panel, intro, *self.panel))
