"""A trainer for lessons that show the exact fit first, and train only to show the way there."""

import numpy as np

from logreg_app.models.settings import Setting
from logreg_app.models.trainer import Trainer
from logreg_app.models.weights import all_weights
from logreg_core.arrays import Bias, Floats
from logreg_core.datasets import Dataset
from logreg_core.penalty import Penalty


def _zeros(data: Dataset) -> tuple[Floats, Bias]:
    features, classes = len(data.features), len(data.classes)
    if classes == 2:
        return np.zeros(features), 0.0
    return np.zeros((features, classes)), np.zeros(classes)


class FittedTrainer(Trainer):
    def __init__(self, data: Dataset, penalty: Penalty) -> None:
        super().__init__(data, *_zeros(data))
        self.set_penalty(penalty)

    @property
    def shows_exact_fit(self) -> bool:
        return self.now.w is self.goal.solution.w

    def refit(self, data: Dataset, penalty: Penalty) -> None:
        self.set_data(data, _zeros(data))
        self.set_penalty(penalty)

    def set_penalty(self, penalty: Penalty) -> None:
        """A run under way keeps its weights. Otherwise they follow the exact fit."""
        mid_run = self.running or (self.steps and not self.optimal)
        super().set_penalty(penalty)
        if not mid_run:
            self.reset()

    def reset(self) -> None:
        self.set_weights(self.goal.solution.w, self.goal.solution.b)

    def _leave_exact_fit(self) -> None:
        if self.shows_exact_fit:
            self.set_weights(*_zeros(self.data))

    def train(self) -> None:
        self._leave_exact_fit()
        super().train()

    def step_once(self) -> None:
        self._leave_exact_fit()
        super().step_once()

    def weights_setting(self) -> Setting:
        """Empty for the exact fit, which the other settings already fix."""
        weights = all_weights(self)
        return Setting(
            lambda: "" if self.shows_exact_fit else weights.get(),
            lambda text: weights.set(text) if text else None,
        )
