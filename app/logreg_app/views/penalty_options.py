"""Controls for the penalty on the weights."""

from markupsafe import Markup

from logreg_app.views import controls
from logreg_app.views.markup import symbol, tag


def penalty_controls(weakest: float, strongest: float) -> Markup:
    kinds = controls.choice("penalty", "Penalty", {"none": "None", "l2": "L2", "l1": "L1"})
    strength = controls.slider("C", "C", strongest, weakest, 0.05, label=symbol("C"), log=True)
    return tag("div.stack.penalty", kinds, strength)
