"""Five classes at once: a score for each, turned into probabilities that add up to 1."""

from functools import partial

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, legend, palette, table, tag
from logreg_app.lessons.softmax import questions
from logreg_app.lessons.softmax.by_hand import ByHand, power_text
from logreg_app.scenarios.malware import MALWARE, OPENING_SCORES, OPENING_STAR, POOR_GUESS
from logreg_app.training.pacer import Pacer
from logreg_app.training.run import Run
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.bars import bar, signed_bar
from logreg_app.views.map import Map
from logreg_app.views.training import LossCurve, Scores, progress, training_buttons
from logreg_core.arrays import Floats
from logreg_core.classifier import Model
from logreg_core.odds import odds
from logreg_core.penalty import Penalty
from logreg_core.softmax import softmax

_DATA = MALWARE.data
_KEYS = [legend.class_key(k, name) for k, name in enumerate(_DATA.classes)]


def _brief(value: float) -> str:
    return formats.number(value, 2 if abs(value) < 100 else 0)


class Softmax(kit.Lesson):
    x1 = param.Number(OPENING_STAR[0], bounds=(0, 10), step=0.1, label=_DATA.features[0])
    x2 = param.Number(OPENING_STAR[1], bounds=(0, 10), step=0.1, label=_DATA.features[1])
    shift = param.Number(
        0.0, bounds=(-1e6, 1e6), softbounds=(-10, 10), step=0.5, label="add to all scores"
    )
    show_weights = param.Boolean(False, label="Show the weights")

    def __init__(self) -> None:
        super().__init__()
        self.run = Run(_DATA, POOR_GUESS, rate=5.0, penalty=Penalty("l2"))
        self.by_hand = ByHand()
        self.pacer: Pacer = Pacer(self.run)

    def settings(self) -> list[kit.Parameter]:
        return [self.run.param.rate, *kit.declared(RunLink(self.run), self, self.by_hand)]

    def _move(self, gesture: kit.Gesture) -> None:
        if gesture.moves:
            place = gesture.moved(self.x1, self.x2, 0.2)
            self.x1, self.x2 = np.clip(place, 0, 10).round(1).tolist()

    def scenes(self) -> list[kit.Scene]:
        self.map = Map("Malware samples", 13, aside=tag("span.aside", "synthetic"))
        chart = self.map.chart
        chart.on_gesture(self._move, "Arrow keys move your sample.", drags=True)
        self.star = chart.dots(palette.INK, 28, "star")
        self.star_label = chart.labels(anchor="bottom_center", offset=(0, -17), boxed=True)
        self.scores, self.curve = Scores(self.pacer), LossCurve(self.run, self.pacer)
        self.working, self.status = kit.Slot("scores", "div"), kit.Slot("status", "p.status")
        self.weights = kit.Slot("family-weights", "div.family-weights")
        rate = kit.slider(self.run.param.rate, log=True)
        panel = [
            kit.hideable("scores", "Scores", self.working, self.weights),
            kit.control(self.param.shift),
            training_buttons(self.pacer),
            self.scores.readouts,
            self.status,
            self.curve.chart,
            kit.more_options(
                kit.control(self.param.x1),
                kit.control(self.param.x2),
                rate,
                self.curve.scrubber,
                kit.control(self.param.show_weights),
            ),
        ]
        lede = "Drag the star. Each family gives it a score."
        families = kit.Scene("Which malware family?", lede, [chart], panel, short_title="Families")
        return [families, self.by_hand.scene(lambda: self._star_scores(self.snapshot().model))]

    def _star_scores(self, model: Model) -> Floats:
        return model.scores(np.array([self.x1, self.x2]))

    def numbers(self) -> dict[str, str]:
        powers, (file, network, bias) = odds(OPENING_SCORES), POOR_GUESS.flat.reshape(3, -1)[:, 0]
        first_sum = (
            f"{formats.plain(file)} × {OPENING_STAR[0]} {formats.signed(network, 1)} × "
            f"{OPENING_STAR[1]} {formats.signed(bias)}"
        )
        return {
            "scores": ", ".join(map(formats.plain, OPENING_SCORES)),
            "chances": ", ".join(map(formats.chance, softmax(OPENING_SCORES))),
            "first_sum": f"{first_sum} = {formats.plain(OPENING_SCORES[0])}",
            "first_power": power_text(powers[0]),
            "last_power": power_text(powers[-1]),
            "total": power_text(powers.sum()),
            "first_chance": formats.chance(softmax(OPENING_SCORES)[0]),
            "e": power_text(float(odds(1))),
            "of_two": formats.chance(softmax(OPENING_SCORES[:2])[0]),
        }

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    def draw(self) -> None:
        snapshot = self.snapshot()
        self.map.draw(MALWARE, snapshot)
        self.curve.draw(snapshot)
        status = progress(self.run, self.pacer, self.screen) or self._before_training()
        self.status.show(status)
        self.by_hand.draw()
        verdict = self._draw_sample(snapshot.model)
        self.announce(f"Your sample: {verdict}. {self.scores.draw(snapshot)} {status}")

    def _before_training(self) -> str:
        gap = formats.gap(self.run.now.loss, self.run.goal.loss)
        advice = self.screen.advice("Press Train.", "train")
        if np.array_equal(self.run.start.w, POOR_GUESS.w):
            return f"These weights are a poor guess.{advice}"
        return f"Log loss differs from the best fit’s by {gap}.{advice}"

    def _draw_sample(self, model: Model) -> str:
        z = self._star_scores(model) + self.shift
        p, top = softmax(z), int(model.decide(z))
        reach = formats.round_up(max(5.0, float(np.abs(z).max())))
        rows = (
            [
                key,
                tag("span.measure", signed_bar(z[k], reach, color), formats.number(z[k])),
                tag("span.measure", bar(0, p[k], color), formats.chance(p[k])),
            ]
            for k, (key, color) in enumerate(zip(_KEYS, palette.CLASS_COLORS, strict=False))
        )
        self.working.show(table(["family", "score", "probability"], rows, "tight.scores"))
        step = self.screen.in_step
        weighed = "family-weights" in step or (self.show_weights and "scores" not in step)
        self.working.show_if(not weighed)
        self.weights.show_if(weighed)
        self.weights.show(self._weight_table(model, z) if weighed else "")
        verdict = f"{_DATA.classes[top]} {formats.chance(p[top], 2)}"
        self.star.show(x=self.x1, y=self.x2)
        before_model = "map" in step and step.isdisjoint({"family-weights", "scores", "train"})
        label = "which family?" if before_model else verdict
        self.star_label.show(x=min(max(self.x1, 1), 9), y=min(self.x2, 9.3), text=label)
        return verdict

    def _weight_table(self, model: Model, z: Floats) -> object:
        figures = np.column_stack([*model.w, model.b, z]).tolist()
        rows = ([key, *map(_brief, row)] for key, row in zip(_KEYS, figures, strict=True))
        score = "shifted" if self.shift else "score"
        headers = ["weights", "file", "network", "bias", score]
        return table(headers, rows, "tight")

    def questions(self) -> dict[str, kit.Template]:
        return {
            "one-score": questions.one_score,
            "probability": questions.probability,
            "rivals": questions.rivals,
            "aim": partial(questions.aim, self.by_hand),
        }
