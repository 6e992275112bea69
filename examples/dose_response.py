"""A lesson from outside the package: logreg-lab --add-lesson examples/dose_response.py"""

import numpy as np
import param

from logreg_app import kit
from logreg_core import sigmoid

DOSES = np.linspace(0, 100, 101)


class DoseResponse(kit.Lesson):
    title = "Dose"
    prose = """
    ## More helps more {response dose share}

    A larger dose helps more patients, along the same S-curve: $p = \\sigma(w (x - m))$.
    The dose $m$ that [helps half of them](try:dose=40) is the **ED50**. Here it is [[half]] mg.

    ## Question: share {response steepness}
    """

    dose = param.Number(55, bounds=(0, 100), step=1, label="dose, mg")
    steepness = param.Number(0.1, bounds=(0.02, 0.5), step=0.01, label="steepness")
    half = 40

    def scenes(self) -> list[kit.Scene]:
        box, axes = kit.Box(0, 100, -0.05, 1.05), ("dose, mg", "share who respond")
        self.chart = kit.Chart("response", "Response by dose", box, axes)
        self.curve, self.dot = self.chart.line(), self.chart.dots(kit.palette.GUIDE, 18)
        self.share = kit.Readout("share", "respond at this dose")
        panel = [*map(kit.control, self.settings()), kit.readouts(self.share)]
        return [kit.Scene("How much is enough?", "Find the dose that works.", [self.chart], panel)]

    def draw(self) -> None:
        p = float(sigmoid(self.steepness * (self.dose - self.half)))
        self.curve.show(x=DOSES, y=sigmoid(self.steepness * (DOSES - self.half)))
        self.dot.show(x=self.dose, y=p)
        self.share.show(f"{p:.0%}")
        self.chart.describe(f"An S-curve. At {self.dose:g} mg, {p:.0%} respond.")

    def numbers(self) -> dict[str, str]:
        return {"half": str(self.half)}

    def questions(self) -> dict[str, kit.Template]:
        return {"share": self._share}

    def _share(self, dice: kit.Dice) -> kit.Calculate:
        dose = dice.whole(45, 70)
        p = float(sigmoid(0.1 * (dose - self.half)))
        text = f"With a steepness of 0.1, what share respond to {dose} mg, to two decimal places?"
        return kit.Calculate(
            text, p, "Find the score first.", working=f"σ(0.1 × {dose - self.half}) = {p:.2f}"
        )
