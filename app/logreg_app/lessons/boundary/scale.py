"""One slider that multiplies all three weights."""

import param

from logreg_app import kit
from logreg_app.kit import formats, join, tag
from logreg_app.parameters import LARGEST_NUMBER
from logreg_app.training.run import Run

_BOUNDS = 0.01, 100


class Scale(param.Parameterized):
    """It goes back to 1 when anything else moves the weights: they are then what it multiplies."""

    def __init__(self, run: Run, of: str = "all three") -> None:
        super().__init__()
        self._run = run
        self._note(1)
        label = join(["scale ", tag("span.aside", of)])
        self.slider = kit.slider(self.param.scale, label=label, log=True, text=formats.exact)

    def _factor(self) -> float:
        return self._times if self._run.now.model is self._model else 1

    def _note(self, times: float) -> None:
        self._model, self._times = self._run.now.model, times

    def _multiply(self, times: float) -> None:
        if times == self.scale:
            return
        model = self._run.now.model
        # Rounded, so that 0.6 times 3 is 1.8, and 0.6 again on the way back.
        values = [formats.significant(value * times / self.scale, 13) for value in model.flat]
        if max(map(abs, values)) > LARGEST_NUMBER:
            raise kit.Refusal(f"a weight would go beyond ±{LARGEST_NUMBER:g}")
        self._run.restart(model.with_flat(values))
        self._note(times)

    scale = kit.derived(
        param.Number,
        _factor,
        _multiply,
        default=1,
        bounds=_BOUNDS,
        softbounds=(0.1, 10),
        label="Scale",
    )
    # A link's weights are already multiplied, so it only says where the slider stands.
    scaled = kit.derived(param.Number, _factor, _note, default=1, bounds=_BOUNDS)
