"""How sure we can be: of a weight, and of a probability."""

from functools import partial

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.confidence import questions
from logreg_app.lessons.confidence.charts import ratio
from logreg_app.lessons.confidence.probability import HELD_OUT, OfAProbability, held_out, report
from logreg_app.lessons.confidence.samples import DIE, SHOWN, login_world, opening_estimate
from logreg_app.lessons.confidence.two_scenes import STRETCH, TwoScenes
from logreg_app.lessons.confidence.weight import OfAWeight
from logreg_app.training.snapshot import Snapshot


class Confidence(TwoScenes):
    weight: OfAWeight
    probability: OfAProbability

    def __init__(self) -> None:
        super().__init__()
        self.world = login_world()
        self.weight, self.probability = OfAWeight(self.world), OfAProbability(self.world)

    def scenes(self) -> list[kit.Scene]:
        return [self.weight.scene(), self.probability.scene()]

    def questions(self) -> dict[str, kit.Template]:
        return {
            "more-data": questions.more_data,
            "interval": questions.interval,
            "evidence": questions.evidence,
            "expects": partial(questions.expects, self.probability),
        }

    def numbers(self) -> dict[str, str]:
        world, data = self.world, self.world.scenario.data
        real, die = (opening_estimate(world, feature) for feature in (0, DIE))
        loss = Snapshot(data, held_out(world).model).loss
        fair, bold = report(world, 1), report(world, STRETCH)
        return {
            "size": str(data.cases),
            "shown": str(SHOWN),
            "loss": formats.number(loss, 3),
            "log_likelihood": formats.number(-data.cases * loss),
            "weight": formats.number(real.weight, 3),
            "error": formats.number(real.error, 3),
            "weights": " to ".join(formats.number(end, 3) for end in real.interval),
            "ratio": ratio(real.weight),
            "ratios": " to ".join(map(ratio, real.interval)),
            "true_ratio": ratio(world.true_weights[0]),
            "die_weight": formats.number(die.weight, 3),
            "die_ratios": " to ".join(map(ratio, die.interval)),
            "die_p": formats.number(die.p_value, 3),
            "die_share": formats.percent(die.p_value, 0),
            "held_out": f"{HELD_OUT:,}",
            "near": f"{fair.groups.cases[8]:.0f}",
            "near_share": formats.percent(fair.groups.observed[8], 0),
            "stretch": str(STRETCH),
            "accuracy": formats.percent(bold.accuracy),
            "bold_claim": formats.percent(bold.claimed),
            "bold_share": formats.percent(bold.groups.observed[8], 0),
            "fair_loss": formats.number(fair.loss, 3),
            "bold_loss": formats.number(bold.loss, 3),
        }
