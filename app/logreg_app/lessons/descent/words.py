"""The numbers that the prose quotes."""

from logreg_app.kit.formats import number, plain
from logreg_app.lessons.descent.plan import Plan
from logreg_app.lessons.descent.worksheet import slope_text, weight_text
from logreg_app.training.run import true_gradient
from logreg_app.training.snapshot import Snapshot
from logreg_core.classifier import Model


def first_losses(plan: Plan, rate: float) -> str:
    return ", ".join(number(each.loss, 3) for each in plan.run(rate, 3).history.checkpoints[1:])


def first_step(plan: Plan) -> dict[str, str]:
    """Its gradients, on all the rows and on five, and where it leads."""
    run, names = plan.run(plan.rates[False], 1), [*("w1", "w2")[: len(plan.start.w)], "b"]
    whole, five = (Model(*true_gradient(s.data, plan.start)) for s in (plan.everything, plan.five))
    kinds = (
        ("d", slope_text, whole),
        ("five_d", slope_text, five),
        ("new_", weight_text, run.now.model),
    )
    return {
        f"{prefix}{name}": text(value, power)
        for prefix, text, model in kinds
        for name, value, power in zip(names, model.flat.tolist(), plan.powers, strict=True)
    } | {
        "count": f"{len(plan.everything.data.y):,}",
        "first_loss": number(run.history.checkpoints[0].loss, 3),
        "second_loss": number(run.now.loss, 3),
    }


def words(plan: Plan) -> dict[str, str]:
    """For the logins."""
    data = plan.everything.data
    p = Snapshot(data, plan.start).p
    return first_step(plan) | {
        "best_loss": number(plan.floor, 3),
        "p_3": number(p[2], 3),
        "error_3": number(p[2] - data.y[2], 3),
        "error_18": number(p[17] - data.y[17], 3),
        "standardized_b": number(float(plan.run(1, 1, standardize=True).now.model.b), 3),
        "first_b": plain(float(plan.start.b)),
        "best_b": number(float(plan.best.b), 1),
        "typical": number(data.X.mean(), 0),
        "crawl": first_losses(plan, 0.01),
        "zigzag": first_losses(plan, 0.3),
        "bounce": first_losses(plan, 1),
        "near": plain(plan.near),
        "raw_steps": f"{plan.lane(False).steps[-1]:,}",
        "standardized_steps": f"{plan.lane(True).steps[-1]:,}",
    }
