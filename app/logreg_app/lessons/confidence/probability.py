"""Whether the model's probabilities come true, on logins that it never saw."""

from functools import lru_cache, partial

import numpy as np

from logreg_app import kit
from logreg_app.lessons.confidence.probability_scene import ProbabilityScene, Report, report_on
from logreg_app.lessons.confidence.samples import World, samples
from logreg_app.training.snapshot import Snapshot
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset

HELD_OUT = 5000


@lru_cache(maxsize=4)
def held_out(world: World) -> Snapshot:
    """The scenario's own fit, on sample 0, which no other scene can show."""
    own = world.scenario.data
    *w, b = samples(world, 1, len(own.y), False).fits.weights[0].tolist()
    X, y = world.source.draw(np.array([0]), HELD_OUT)
    return Snapshot(Dataset(X[0], y[0], own.features, own.classes), Model(np.array(w), b))


@lru_cache(maxsize=256)
def report(world: World, scale: float) -> Report:
    return report_on(held_out(world), scale)


class OfAProbability(ProbabilityScene):
    def __init__(self, world: World) -> None:
        super().__init__(world.scenario, world.scenario.data.classes[1], partial(report, world))
        self.world = world

    def scene(self) -> kit.Scene:
        return self.make_scene(
            f"The {HELD_OUT:,} held-out logins, by group",
            f"Check the model on {HELD_OUT:,} logins that it never saw.",
        )
