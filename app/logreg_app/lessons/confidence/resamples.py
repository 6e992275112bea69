"""How far a table's weights would move, judged by resampling its rows."""

import math
from functools import lru_cache
from typing import Any

import numpy as np
import param

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.confidence.charts import Wording, weight_text
from logreg_app.lessons.confidence.s_curves import SCurves
from logreg_app.lessons.confidence.samples import SHOWN, Samples, Subject
from logreg_app.lessons.confidence.weight_scene import LAST_SAMPLE, WeightScene
from logreg_app.parameters import Numbered
from logreg_app.scenarios.scenario import Scenario
from logreg_app.views.table_fit import TableFit
from logreg_app.views.wording import amount, case_noun
from logreg_core.bootstrap import Bootstrap
from logreg_core.odds import odds

_USUAL_MOST = 2000  # cases in a resample, so that twenty are fitted in a moment
_FEWEST, _LARGEST = 10, 4000
_REACH = 8  # standard errors, to each side of the truth
_DIE_SPREAD = math.sqrt(35 / 12)
_WORDS = Wording(
    "resample", "unfitted resample", "weight", weight_text, "the table’s own weight", "table"
)
_DIE_WORDS = _WORDS._replace(truth="the die’s true weight", truth_label="true")


class _ByPlace(param.Selector, Numbered):  # type: ignore[type-arg]
    __slots__ = ()


class Resamples(WeightScene):
    """Sample 0 is the table itself, which has neither a die nor any other size."""

    size = param.Integer(200, bounds=(_FEWEST, _LARGEST), label="resample size")
    feature: Any = _ByPlace(label="Weight of")
    sample = param.Integer(0, bounds=(0, LAST_SAMPLE), label="No.")

    words = _WORDS
    no_fit = (
        "No weights are best for this resample, so there is no interval.",
        "It is separated, or some column does not vary in it, so its likelihood has no peak.",
    )

    def __init__(self, scenario: Scenario, fit: TableFit) -> None:
        super().__init__(case_noun(scenario))
        self.scenario, self.fitted, data = scenario, fit, scenario.data
        self.bootstrap, self.die = Bootstrap(data), len(data.features)
        whole = self.bootstrap.whole(fit.model)
        if not (whole.standard_errors > 0).all():
            raise kit.Refusal(
                "one value is so large that the rest are lost in rounding. Correct it"
            )
        self.table = Samples(np.array([0]), whole, data.X, data.y, data.counts)
        self.resampled = lru_cache(maxsize=4)(self._resample)
        self.usual_size = self.size = min(round(data.cases), _USUAL_MOST)
        self.param.size.bounds = _FEWEST, min(10 * self.usual_size, _LARGEST)
        die = "die roll" if "die roll" not in data.features else "an added die roll"
        self.names = [*(column.short_name for column in fit.columns), die]
        self.param.feature.objects = {name: j for j, name in enumerate((*data.features, die))}
        self.feature = fit.strongest
        # Near enough to size an axis by: a die is unrelated to everything else.
        p = fit.model.probabilities(fit.model.scores(data.X))
        information = data.cases * float(np.average(p * (1 - p), weights=data.counts))
        self._errors = [*whole.standard_errors[0, :-1].tolist(), information**-0.5 / _DIE_SPREAD]
        self.param.watch(self._leave_table, ["size", "feature"])
        self.param.watch(self._back_to_table, "sample")

    def _leave_table(self, *_: object) -> None:
        if not self.sample and (self.size != self.usual_size or self.feature == self.die):
            self.sample = SHOWN

    def _back_to_table(self, _: object) -> None:
        if not self.sample:
            feature = self.fitted.strongest if self.feature == self.die else self.feature
            self.param.update(size=self.usual_size, feature=feature)

    def scene(self) -> kit.Scene:
        curves = SCurves(self.scenario, self.bootstrap.scaling.center)
        lede = "Draw the table’s rows again at random: a bootstrap."
        return self.make_scene(curves, kit.menu(self.param.feature), lede)

    def _resample(self, latest: int, size: int, with_die: bool, count: int = SHOWN) -> Samples:
        numbers = np.arange(max(latest - count, 0), latest) + 1
        X, y = self.bootstrap.draw(numbers, size, with_die)
        fits = self.bootstrap.fit(X, y)
        return Samples(numbers, fits, X[-1].copy(), y[-1].copy())

    def subject(self, feature: int, resampled: bool = False) -> Subject:
        error = self._errors[feature]
        if resampled:
            error *= math.sqrt(self.table.cases / self.usual_size)
        column = None if feature == self.die else self.fitted.columns[feature]
        truth, step = (column.weight, column.step) if column else (0, 1)
        places = max(2 - math.floor(math.log10(error)), 0) - (error < 0.1)
        reach = _REACH * error
        if abs(truth) < 1.5 * reach:  # near enough to show "no effect" too
            reach = max(reach, 1.2 * abs(truth))
        return Subject(feature, self.names[feature], truth, reach, step, places)

    def latest(self) -> tuple[Samples, Subject]:
        self.words = _DIE_WORDS if self.feature == self.die else _WORDS
        if not self.sample:
            return self.table, self.subject(self.feature)
        drawn = self.resampled(self.sample, self.size, self.feature == self.die)
        return drawn, self.subject(self.feature, resampled=True)

    def ratio(self, weight: float, subject: Subject) -> str:
        """For one step, with the digits that tell the ends of a typical interval apart."""
        error = subject.step * subject.reach / _REACH
        count = min(max(1 - math.floor(math.log10(error)), 3), 8)
        return formats.digits(float(odds(weight * subject.step)), count)

    def remark(self, drawn: Samples, subject: Subject, coverage: str) -> str:
        if not self.sample:
            advice = self.status.advice("Draw resamples to see how the fit could vary.", "sampling")
            return f"This is the table itself, with its {amount(drawn.cases)} {self.noun}s.{advice}"
        fitted = drawn.fits.standard_errors[:, subject.feature] > 0
        weights = drawn.fits.weights[fitted, subject.feature]
        if len(weights) < 5:
            return coverage
        spread = weight_text(float(weights.std(ddof=1)), subject)
        return f"These weights have a standard deviation of {spread}. {coverage}"
