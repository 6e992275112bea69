"""How sure we can be of the weights that fit a visitor's table, and of its probabilities."""

import math
from functools import cached_property, lru_cache, partial

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.confidence import table_questions
from logreg_app.lessons.confidence.charts import weight_text
from logreg_app.lessons.confidence.probability_scene import ProbabilityScene, report_on
from logreg_app.lessons.confidence.quarters import PARTS, held_out_scores
from logreg_app.lessons.confidence.resamples import Resamples
from logreg_app.lessons.confidence.samples import SHOWN
from logreg_app.lessons.confidence.two_scenes import STRETCH, TwoScenes
from logreg_app.scenarios.scenario import Scenario
from logreg_app.tables.text import listed
from logreg_app.views.table_fit import TableFit, table_fit
from logreg_app.views.wording import amount, in_quotes
from logreg_core.datasets import Dataset
from logreg_core.inference import summarize

_FEWEST_CASES = 16
_MOST_FEATURES = 40  # a resample's fit takes time by their square
_ENOUGH_EACH = 10  # cases of the rarer class for each column, by the usual rule of thumb


def _checked_fit(data: Dataset) -> TableFit:
    if len(data.features) > _MOST_FEATURES:
        raise kit.Refusal(
            f"resampling refits the model many times, so it takes {_MOST_FEATURES} features at "
            f"most, and the table has {len(data.features)}. Choose fewer columns"
        )
    fit, totals = table_fit(data), np.bincount(data.y, data.counts)
    if data.cases < _FEWEST_CASES or totals.min() < PARTS:
        raise kit.Refusal(
            f"it takes {_FEWEST_CASES} cases, with {PARTS} of each class, to resample them and to "
            f"hold some out. The table has {amount(data.cases)}, of which "
            f"{amount(float(totals.min()))} are {in_quotes(data.classes[totals.argmin()])}. "
            "Add rows"
        )
    if fit.separation:
        culprits = listed([fit.columns[j].short_name for j in fit.separation.separating])
        who = "the classes are" if fit.separation.complete else "some rows are"
        raise kit.Refusal(
            f"{who} perfectly separated by {culprits}, so no weights are best, and there are no "
            "standard errors or intervals. Leave out a column that separates them, or add rows"
        )
    try:
        summarize(data, fit.model)
    except ValueError as error:
        reason = str(error)
        raise kit.Refusal(f"{reason[0].lower()}{reason[1:]} Choose other columns") from error
    return fit


class ConfidenceOnTable(TwoScenes):
    weight: Resamples

    def __init__(self, scenario: Scenario) -> None:
        super().__init__()
        self.data = data = scenario.data
        self.weight = Resamples(scenario, _checked_fit(data))
        report = lru_cache(maxsize=256)(partial(report_on, held_out_scores(data)))
        self.probability = ProbabilityScene(scenario, in_quotes(data.classes[1]), report)

    def scenes(self) -> list[kit.Scene]:
        lede = "Each quarter of the table is scored by a model that never saw it."
        return [self.weight.scene(), self.probability.make_scene("Held-out groups", lede)]

    def questions(self) -> dict[str, kit.Template]:
        return {
            "more-data": partial(table_questions.more_data, self.weight),
            "interval": partial(table_questions.interval, self.weight),
            "evidence": partial(table_questions.evidence, self.weight),
            "expects": partial(table_questions.expects, self.probability),
        }

    def numbers(self) -> dict[str, str]:
        return self._of_a_weight | self._of_a_probability

    @cached_property
    def _of_a_weight(self) -> dict[str, str]:
        scene, cases = self.weight, self.data.cases
        first, usual, plural = scene.fitted.strongest, scene.usual_size, f"{scene.noun}s"
        subject, estimate = scene.subject(first), scene.table.own(first)
        total, count = float(scene.table.hill(first)[1].max()), len(self.data.features)
        p_values = [scene.table.own(j).p_value for j in range(count)]
        weakest = int(np.argmax(p_values))
        resample = f"as many {plural} as it has"
        compare = "Their standard deviation is a second estimate of it, and is usually near that."
        if usual < round(cases):
            resample = f"{usual:,} {plural} (fewer than it has, to be quick)"
            wider = formats.digits(math.sqrt(cases / usual), 2)
            compare = f"These resamples are smaller, so they scatter about {wider} times as widely."
        rarer = float(np.bincount(self.data.y, self.data.counts).min())
        rough = (
            f"With only {amount(rarer)} {plural} in its smaller class, this table’s intervals are "
            "rough."
        )
        return {
            "case": scene.noun,
            "cases": plural,
            "count": amount(cases),
            "positive": self.probability.positive,
            "column": subject.name,
            "change": scene.fitted.columns[first].change(),
            "shown": str(SHOWN),
            "resample": resample,
            "compare": compare,
            "rough": rough if rarer < _ENOUGH_EACH * (count + 1) else "",
            "usual": str(usual),
            "small": str(max(usual // 4, scene.param.size.bounds[0])),
            "large": str(min(4 * usual, scene.param.size.bounds[1])),
            "die": str(scene.die + 1),
            "loss": formats.number(-total / cases, 3),
            "log_likelihood": formats.number(total),
            "weight": weight_text(estimate.weight, subject),
            "error": weight_text(estimate.error, subject),
            "weights": " to ".join(weight_text(end, subject) for end in estimate.interval),
            "ratio": scene.ratio(estimate.weight, subject),
            "ratios": " to ".join(scene.ratio(end, subject) for end in estimate.interval),
            "weakest": str(weakest + 1),
            "weakest_column": scene.names[weakest],
            "weakest_p": formats.equals_chance(p_values[weakest]),
            "significant": _how_many(sum(p < 0.05 for p in p_values), count),
        }

    @cached_property
    def _of_a_probability(self) -> dict[str, str]:
        fair, bold = map(self.probability.report, (1, STRETCH))
        cases = fair.groups.cases
        # Near 0.8 if that group is large enough, or else the fullest one short of the ends.
        at = 8 if cases[8] >= 15 else 1 + int(cases[1:-1].argmax())
        at = at if cases[at] else int(cases.argmax())
        share = float(fair.groups.observed[at])
        return {
            "group": formats.plain(at / 10),
            "near": amount(cases[at]),
            "near_share": formats.percent(share, 0 if share >= 0.1 else 1),
            "stretch": str(STRETCH),
            "accuracy": formats.percent(fair.accuracy),
            "fair_claim": formats.percent(fair.claimed),
            "bold_claim": formats.percent(bold.claimed),
            "fair_loss": formats.number(fair.loss, 3),
            "bold_loss": formats.number(bold.loss, 3),
        }


def _how_many(significant: int, count: int) -> str:
    if count == 1:
        return f"This table’s one weight is{' not' * (not significant)} significant."
    return f"In this table, that holds for {significant} of the {count} weights."
