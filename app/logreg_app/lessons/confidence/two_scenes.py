"""A lesson in two scenes: one about a weight, and one about a probability."""

from logreg_app import kit
from logreg_app.lessons.confidence.probability_scene import ProbabilityScene
from logreg_app.lessons.confidence.weight_scene import WeightScene

STRETCH = 5  # what the prose multiplies the weights by


class TwoScenes(kit.Lesson):
    weight: WeightScene
    probability: ProbabilityScene

    def settings(self) -> list[kit.Parameter]:
        return kit.declared(self.weight, self.probability)

    def draw(self) -> None:
        self.weight.draw()
        self.probability.draw()
        summaries = [self.weight.summary, self.probability.summary]
        # Once the second scene has been touched, it is the likelier to be the one in use.
        touched = any(getattr(p.owner, p.name) != p.default for p in kit.declared(self.probability))
        self.announce(" ".join(reversed(summaries) if touched else summaries))
