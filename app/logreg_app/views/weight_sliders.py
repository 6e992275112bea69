"""w1, w2 and b: the weights of the two features in view, and the bias."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats, join, symbol, tag
from logreg_app.kit.markup import breakable
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.run import Run
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.arithmetic import equation

NAMES = ("w1", "w2", "b")
_NOTCHES = 500  # on each half of a slider


def _weight(index: int) -> Any:
    return kit.derived(
        param.Number, lambda self: self.value(index), lambda self, new: self.set_value(index, new)
    )


class WeightSliders(param.Parameterized):
    w1, w2, b = map(_weight, range(3))

    def __init__(self, run: Run, shown: Callable[[], Snapshot], scenario: Scenario) -> None:
        """`shown` gives the weights on screen, which may be gliding between two steps."""
        super().__init__()
        self._run, self._shown, self.scenario = run, shown, scenario
        self.fewest_places = 1  # in a box
        self._fitted_to: tuple[object, object] = None, None
        self._labels = [kit.Slot(f"{name}-label", "span") for name in NAMES]
        self._sliders = []
        for name, label in zip(NAMES, self._labels, strict=True):
            # A screen reader hears this. The features of a table may change, so they are left out.
            feature = (
                (*scenario.data.features, "bias")[NAMES.index(name)] if scenario.reaches else ""
            )
            self.param[name].label = f"{name} ({feature})" if feature else name
            self.param[name].softbounds = -1, 1
            self._sliders.append(
                kit.slider(self.param[name], label=label, text=partial(self._text, name))
            )
        self.sliders = tag("div.sliders", *self._sliders)
        self._equation = kit.Slot("equation", "p.equation")
        self.equation = kit.hideable("equation", "Equation", self._equation)

    @property
    def free(self) -> bool:
        """Whether the weights may be changed by other means: not if the link hides a slider."""
        return self._sliders[0].placed().left_out.isdisjoint(NAMES)

    def _place(self, index: int) -> int | None:
        """In the model's flat weights, or None if it has no such weight."""
        if not self._run.start.binary or (index == 1 and len(self._run.start.w) == 1):
            return None
        return (*self.scenario.axes, -1)[index]

    def value(self, index: int) -> float | None:
        place, (w, b) = self._place(index), self._shown().model
        return None if place is None else float(b if place < 0 else w[place])

    def set_value(self, index: int, value: float) -> None:
        """Leaves the other weights exactly as they are."""
        model, place = self._run.now.model, self._place(index)
        if place is None:
            why = "one feature" if model.binary else "a set of weights for each class"
            raise kit.Refusal(f"there is no {NAMES[index]}, because this model has {why}")
        values = model.flat
        values[place] = value
        self._run.restart(model.with_flat(values))

    def _text(self, name: str, value: float) -> str:
        places = max(math.ceil(-math.log10(self.param[name].step or 1)), self.fewest_places)
        if places < 7:
            return formats.weight(value, places)
        return formats.plain(formats.significant(value, 3))

    def _span(self, index: int, place: int) -> tuple[float, float, float]:
        """A slider's low, high and step. They hold the best weight, if there is one."""
        run, usual = self._run, self.scenario.reaches
        best = float(run.goal.solution.model.flat[place])
        if usual:
            reach = max(usual[index], 0 if run.separated else math.ceil(1.1 * abs(best)))
            return -reach, reach, 0.01
        center, spread = (
            np.append(*pair)[place] for pair in zip(run.scaling, (0, 0.2), strict=True)
        )
        opening = run.opening.flat[place] if run.opening else 0
        reach = formats.round_up(max(1.5 * abs(best), 1.5 * abs(opening), 1 / spread))
        if run.opening or abs(center) * reach / _NOTCHES < 1:
            return -reach, reach, reach / _NOTCHES
        step = formats.round_up(0.1 / abs(center))  # or one notch would fling the line away
        step = max(step, formats.round_up(abs(best) * 1e-12 or step))  # nor be lost in rounding
        middle = round(best / step) * step
        return middle - _NOTCHES * step, middle + _NOTCHES * step, step

    def _fit_to_data(self) -> None:
        features = self.scenario.data.features
        for index, name in enumerate(NAMES):
            place = self._place(index)
            self._sliders[index].show_if(place is not None)
            if place is not None:
                low, high, self.param[name].step = self._span(index, place)
                self.param[name].softbounds = low, high
                words = "bias" if name == "b" else features[place]
                shown = breakable(formats.shortened(words, 32))
                label = symbol(name[0], name[1:]), " ", tag("span.aside", shown, title=words)
                self._labels[index].show(join(label))

    def draw(self) -> None:
        if self._fitted_to[0] is not self.scenario or self._fitted_to[1] is not self._run.goal:
            self._fitted_to = self.scenario, self._run.goal
            self._fit_to_data()
        values = {name: getattr(self, name) for name in NAMES}
        texts = [self._text(name, value) for name, value in values.items() if value is not None]
        if self._equation.screen:  # a lesson may leave it out
            more = len(self._run.start.w) > 2
            self._equation.show(equation(texts[:-1], texts[-1], more) if texts else "")
