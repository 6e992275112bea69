"""What every lesson provides, and what all of them get for free."""

from collections.abc import Callable
from typing import ClassVar, NamedTuple

import param
from markupsafe import Markup

from logreg_app.models.runner import Runner
from logreg_app.models.settings import Actions, Settings, parse_number
from logreg_app.refusal import Refusal
from logreg_app.views.exercise import Verdict, your_turn
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, tag
from logreg_app.views.prose import load_prose
from logreg_app.views.scene import Scene


class Layout(NamedTuple):
    html: str
    charts: dict[str, str]  # each Bokeh figure, as JSON


class Lesson(param.Parameterized):
    """One visitor's state in one lesson."""

    slug: ClassVar[str]
    parts: ClassVar[tuple[str, ...]] = ()  # short names for its scenes, if it has several
    takes_answer: ClassVar[bool] = True  # False if "Your turn" is a goal to reach on the widget
    judges_the_screen: ClassVar[bool] = False  # if so, any change takes the verdict away

    runner: Runner | None = None

    def __init__(self) -> None:
        super().__init__()
        self.verdict: Verdict | None = None
        self.download: tuple[str, str] | None = None  # a file name and text, for the browser
        self.report: Callable[[float, str], None] = lambda fraction, words: None

    @property
    def private(self) -> bool:
        """Whether its state comes from a visitor's own file, and so stays out of links."""
        return False

    def scenes(self) -> list[Scene]:
        """The pictures and controls. They are laid out once, and are the same for everyone."""
        raise NotImplementedError

    def figures(self) -> dict[str, str]:
        """The numbers that the prose quotes."""
        return {}

    def settings(self) -> Settings:
        """What controls and links can set, in the order in which a link is read."""
        raise NotImplementedError

    def link_was_read(self) -> None:
        """What the link set is where the visitor begins, not something that they did."""

    def actions(self) -> Actions:
        """What buttons and plots can do."""
        return self.runner.actions() if self.runner else {}

    def draw(self, frame: Frame) -> None:
        raise NotImplementedError

    def judge(self, answer: float) -> Verdict:
        raise NotImplementedError

    def check(self, text: str) -> None:
        try:
            answer = parse_number(text) if self.takes_answer else 0
            self.verdict = self.judge(answer)
            if answer > 1 and not self.verdict.right and self.judge(answer / 100).right:
                self.verdict = Verdict(False, f"Did you mean {answer:g}%? Add the percent sign.")
        except Refusal as refusal:
            problem = f"{refusal}." if text.strip() else "Type a number first."
            self.verdict = Verdict(False, f"{problem} Forms such as 0.25, 0,25 and 25% all work.")

    def layout(self) -> Layout:
        scenes, prose = self.scenes(), load_prose(self.slug, self.figures())
        pieces: list[Markup] = []
        for index, (scene, passage) in enumerate(zip(scenes, prose.passages, strict=True)):
            widget = scene.render("h2" if index else "h1", self._part_switch(index))
            pieces.append(tag("div.part", widget, tag("div.prose", passage), data_part=index + 1))
        if prose.question:
            pieces.append(your_turn(prose.question, self.takes_answer))
        charts = {chart.name: chart.to_json() for scene in scenes for chart in scene.charts}
        return Layout(str(join(pieces)), charts)

    def _part_switch(self, current: int) -> Markup | str:
        """Where only one scene fits, as on a projector, this chooses it."""
        buttons = [
            tag(
                "button", name, type="button", data_go=i + 1, aria_pressed=str(i == current).lower()
            )
            for i, name in enumerate(self.parts)
        ]
        group = tag("div.parts", *buttons, role="group", aria_label="Part of the lesson")
        return group if buttons else ""
