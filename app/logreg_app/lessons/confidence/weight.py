"""How far a fitted weight would move if the sample were drawn again."""

from typing import Any

import param

from logreg_app import kit
from logreg_app.lessons.confidence.charts import Lines, Wording, ratio
from logreg_app.lessons.confidence.samples import DIE, SMALL, Samples, Subject, World, samples
from logreg_app.lessons.confidence.weight_scene import LAST_SAMPLE, WeightScene

_FEATURES = ("x1", "x2", "die")
_REACH = 1.2  # of a weight's axis, to each side of the truth


class OfAWeight(WeightScene):
    size = param.Integer(200, bounds=(20, 800), label="sample size")
    sample = param.Integer(1, bounds=(1, LAST_SAMPLE), label="Sample")
    feature: Any = param.Selector(default="x1", objects=list(_FEATURES), label="Weight of")

    words = Wording(
        "sample",
        "separated sample",
        "odds ratio",
        lambda weight, _: ratio(weight),
        "the true odds ratio",
        "true",
    )
    no_fit = (
        "This sample is separated: no weights are best, so there is no interval.",
        "Ever larger weights fit it ever better, so its likelihood has no peak.",
    )

    def __init__(self, world: World) -> None:
        super().__init__(world.scenario.noun)
        self.world = world
        self.param.feature.objects = dict(zip(world.features, _FEATURES, strict=True))

    def scene(self) -> kit.Scene:
        chooser = kit.choice(self.param.feature, titled=False)
        lede = "Another sample would have given another line."
        return self.make_scene(Lines(self.world.scenario), chooser, lede)

    def latest(self) -> tuple[Samples, Subject]:
        world, feature = self.world, _FEATURES.index(self.feature)
        truth = float(world.true_weights[feature])
        subject = Subject(feature, world.features[feature], truth, _REACH)
        return samples(world, self.sample, self.size, feature == DIE), subject

    def ratio(self, weight: float, subject: Subject) -> str:
        return ratio(weight)

    def remark(self, drawn: Samples, subject: Subject, coverage: str) -> str:
        return coverage + " In samples this small, the 95% is only rough." * (self.size < SMALL)
