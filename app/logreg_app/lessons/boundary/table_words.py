"""What Boundary's prose says of a table."""

from logreg_app.kit import formats
from logreg_app.parameters import write_number
from logreg_app.plurals import counted
from logreg_app.scenarios.scenario import Scenario
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import in_prose
from logreg_core.classifier import Model

_SHARPER = 5


def start_from(model: Model) -> str:
    """As a phrase's events."""
    return "restore&weights=" + "_".join(map(write_number, model.flat.tolist()))


def name_words(scenario: Scenario) -> dict[str, str]:
    data = scenario.data
    across, up = (in_prose(data.features[axis]) for axis in scenario.axes)
    no, yes = (in_prose(name) for name in data.classes)
    words = {"target": in_prose(scenario.target), "no": no, "yes": yes}
    words["point"] = "one row" if data.counts is None else "a row, which stands for several cases"
    if len(data.features) == 1:
        return words | {
            "features": f"its one feature, x₁, which is {across}",
            "split": "Where along the axis would you divide them?",
            "score": "z = w₁x₁ + b",
            "shown": "The curve shows p for every value of the feature.",
            "boundary": "With one feature that is a single point, where the curve crosses 0.5",
            "by_hand": "Move the sliders",
            "weights_do": "The weight says how steep the curve is, and which way it climbs",
            "sharper_looks": "the curve gets steeper",
        }
    more = len(data.features) - 2
    others = f"The model also uses {counted(more, 'other feature')}. " * bool(more)
    return words | {
        "features": f"two features: x₁ is {across}, and x₂ is {up}",
        "split": f"{others}Where would you draw one straight line between the classes?",
        "score": f"z = w₁x₁ + w₂x₂{' + …' * bool(more)} + b",
        "shown": "The shading shows p everywhere, from blue near 0 to orange near 1"
        f"{', with the other features held at their averages' * bool(more)}.",
        "boundary": "On the map, those places form a straight line",
        "by_hand": "Drag the line to slide it, or a round handle to turn it",
        "weights_do": "The weights turn the line",
        "sharper_looks": "the shading gets sharper",
    }


def fit_words(best: Snapshot) -> dict[str, str]:
    model, data = best.model, best.data
    sharp = Snapshot(data, model.with_flat(_SHARPER * model.flat))
    effect = "The bars of its mistakes shoot up, and the log loss climbs"
    if sharp.loss <= best.loss:
        effect = "Here there are few mistakes or none to pay for, and the log loss goes"
    larger = Snapshot(data, Model(0 * model.w, 1.0)).accuracy
    return {
        "good": start_from(model),
        "raised": write_number(float(model.b) + 2),
        "lowered": write_number(float(model.b) - 2),
        "easiest": str(best.losses.argmin() + 1),
        "hardest": str(best.losses.argmax() + 1),
        "sharper": str(_SHARPER),
        "good_loss": formats.number(best.loss, 3),
        "sharp_effect": f"{effect} to {formats.number(sharp.loss, 3)}",
        "best_accuracy": formats.percent(best.accuracy),
        "baseline": formats.percent(max(larger, 1 - larger)),
        "each_case": "" if data.counts is None else ", with each counted once for every case,",
    }
