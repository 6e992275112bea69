"""What the prose says of a table. Each claim is first tried on it."""

import numpy as np

from logreg_app.kit.formats import chance, number, plain, significant
from logreg_app.lessons.descent.plan import Plan
from logreg_app.lessons.descent.speed import steps_taken, target
from logreg_app.lessons.descent.tuning import round_rates, slider_rates
from logreg_app.lessons.descent.words import first_losses, first_step
from logreg_app.lessons.descent.worksheet import weight_text
from logreg_app.parameters import write_number
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.wording import in_prose

_ZIGZAGS, _BOUNCES = "zigzags across the valley", "bounces far up its sides"


def _listed(texts: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(texts[:-1]), texts[-1]]))


def _conduct(plan: Plan, rate: float) -> str:
    """What three steps at this rate do."""
    kept = plan.run(rate, 3).history.checkpoints
    losses = np.array([each.loss for each in kept])
    moves = np.diff([each.model.flat for each in kept], axis=0)
    if losses.max() > 3 * losses[0]:
        return _BOUNCES
    if (np.diff(losses) > 0.001).any():
        return _ZIGZAGS if ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any() else "overshoots"
    return "still gets downhill on these rows"


def _three_rates(plan: Plan) -> dict[str, str]:
    usual = plan.rates[False]
    between = (significant(rate, 2) for rate in usual * np.geomspace(1.7, 8, 12))
    rates_to_try = [*round_rates(1.4 * usual, 101 * usual), *between]  # round ones first
    tried = {rate: _conduct(plan, rate) for rate in rates_to_try}

    def first(conduct: str, least: float) -> float:
        faster = [rate for rate in tried if rate >= least] or [max(tried)]
        return next((rate for rate in faster if tried[rate] == conduct), faster[0])

    zigzag = first(_ZIGZAGS, usual)
    rates = {
        "crawl": slider_rates(usual)[0],
        "zigzag": zigzag,
        "bounce": first(_BOUNCES, 2.4 * zigzag),
    }
    words = {}
    for name, rate in rates.items():
        words[name], words[f"set_{name}"] = first_losses(plan, rate), write_number(rate)
        words[f"{name}_does"] = f"{plain(rate)} {tried.get(rate, 'crawls')}"
    return words


def _two_pulls(plan: Plan) -> dict[str, str]:
    data = plan.everything.data
    p = Snapshot(data, plan.start).p
    errors, words = p - data.y, {}
    for name, row in ("hard", np.abs(errors).argmax()), ("soft", np.abs(errors).argmin()):
        words[name] = f"Row {plan.everything.number_of(int(row))}"
        words[f"pick_{name}"], words[f"{name}_error"] = str(row + 1), number(errors[row], 3)
        words[f"{name}_class"], words[f"{name}_p"] = (
            in_prose(data.classes[data.y[row]]),
            chance(p[row]),
        )
    return words


def _scales(plan: Plan, names: list[str]) -> str:
    sizes = plan.sizes[:-1].tolist()
    facts = _listed(
        [
            f"{name} is about {plain(float(f'{size:.2g}'))}"
            for name, size in zip(names, sizes, strict=True)
        ]
    )
    ratio = plan.sizes.max() / plan.sizes.min()
    if ratio < 3:
        moral = "Here those sizes are alike, so one rate suits them fairly well."
    else:
        parts = [*(f"the weight of {name}" for name in names), "the bias"]
        touchy, slow = parts[plan.sizes.argmax()], parts[plan.sizes.argmin()]
        moral = f"A rate that is gentle enough for {touchy} is far too slow for {slow}."
    return f"In size, {facts}, and the bias acts as a feature that is always 1. {moral}"


def _gain(plan: Plan) -> str:
    raw, standardized = (int(plan.lane(kind).steps[-1]) for kind in (False, True))
    if not plan.lane(True).arrived:
        return "Even so it is slow here: these rows have a long, flat valley in any units."
    if raw < 2 * standardized:
        return "This table gains little or nothing by it. One with a column in the thousands would."
    return ""


def words(plan: Plan) -> dict[str, str]:
    data, step = plan.everything.data, first_step(plan)
    names = [in_prose(name) for name in data.features]
    single, keys = len(names) == 1, [*("w1", "w2")[: len(names)], "b"]
    if single:
        second, plane = "", "w₁ and b"
        cut = "With one feature there is nothing else to choose, so the ground stays still."
    else:
        second, plane = (
            f"The same with x₂, {names[1]}, gives {step['five_dw2']} for w₂.",
            "w₁ and w₂",
        )
        cut = (
            "A flat picture has no room for b. So this is a cut through the landscape at the "
            "present b, and the ground shifts as b changes."
        )
    symbols = [*("w₁", "w₂")[: len(names)], "b"]
    before = map(weight_text, plan.start.flat.tolist(), plan.powers)
    still = [
        s for s, key, old in zip(symbols, keys, before, strict=True) if step[f"new_{key}"] == old
    ]
    return {
        **step,
        **_three_rates(plan),
        **_two_pulls(plan),
        "scope": plan.everything.caption,
        "negative": in_prose(data.classes[0]),
        "positive": in_prose(data.classes[1]),
        "shape": plan.shape,
        "x1": names[0],
        "once": ", each counted once" * (data.counts is not None),
        "second": second,
        "gradients": _listed([step[f"d{key}"] for key in keys]),
        "new": _listed([step[f"new_{key}"] for key in keys]),
        "unknowns": _listed(symbols),
        "unmoved": f"The change in {_listed(still)} is too small to show here." if still else "",
        "rate": plain(plan.rates[False]),
        "rate_note": f" (that is {plan.rates[False]:.12f}".rstrip("0") + ")"
        if 1e-12 < plan.rates[False] < 1e-4
        else "",
        "plane": plane,
        "cut": cut,
        "scales": _scales(plan, names),
        "target": target(plan),
        "raw_steps": steps_taken(plan, False),
        "standardized_rate": plain(plan.rates[True]),
        "standardized_steps": steps_taken(plan, True),
        "gain": _gain(plan),
    }
