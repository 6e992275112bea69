"""How sure we can be: of a weight, and of a probability."""

from logreg_app import kit
from logreg_app.lessons.confidence.probability import OfAProbability
from logreg_app.lessons.confidence.samples import login_world
from logreg_app.lessons.confidence.weight import OfAWeight


class Confidence(kit.Lesson):
    def __init__(self) -> None:
        super().__init__()
        self.world = login_world()
        self.weight, self.probability = OfAWeight(self.world), OfAProbability(self.world)

    def settings(self) -> list[kit.Parameter]:
        return kit.declared(self.weight, self.probability)

    def scenes(self) -> list[kit.Scene]:
        return [self.weight.scene(), self.probability.scene()]

    def draw(self) -> None:
        self.announce(f"{self.weight.draw()} {self.probability.draw()}".strip())
