"""Controls for the penalty on the weights."""

from markupsafe import Markup

from logreg_app.views import controls, figures
from logreg_app.views.markup import symbol, tag
from logreg_core.penalty import Penalty


def penalty_words(penalty: Penalty) -> str:
    if penalty.kind is None:
        return "no penalty"
    return f"an {penalty.kind.upper()} penalty at C\u00a0=\u00a0{figures.plain(penalty.C)}"


def penalty_controls(weakest: float, strongest: float) -> Markup:
    kinds = controls.choice("penalty", "Penalty", {"none": "None", "l2": "L2", "l1": "L1"})
    strength = controls.slider("C", "C", strongest, weakest, 0.05, label=symbol("C"), log=True)
    return tag("div.stack.penalty", kinds, strength)
