"""The goal of reaching the valley's floor in a single step."""

import numpy as np

from logreg_app import kit
from logreg_app.kit.formats import number, plain
from logreg_app.parameters import write_number
from logreg_app.training.run import Run
from logreg_core.classifier import Model
from logreg_core.datasets import Dataset


def one_step_goal(
    run: Run, data: Dataset, start: Model, rate: float, least: float, goal: float, setup: str
) -> kit.Reach:
    """`rate` gives the `least` loss that one step can, and any up to `goal` will do."""

    def check() -> kit.Verdict:
        rule, again = run.now.rule, "Press “Set it up” to go back to the start"
        if run.data is not data or not np.array_equal(run.start.flat, start.flat):
            return kit.Verdict(False, "This run began somewhere else. Press “Set it up” first.")
        if rule is None:
            return kit.Verdict(False, "No step has been taken. Choose a rate, then press Step.")
        if run.steps > 1 or rule.standardize:
            return kit.Verdict(False, f"Only one step counts, on raw features. {again}.")
        standing = f"At rate {plain(rule.rate)} the loss is {number(run.now.loss, 3)}."
        if round(run.now.loss, 3) <= goal:
            return kit.Verdict(True, standing)
        fault, way = ("overshot", "lower") if rule.rate > rate else ("fell short", "higher")
        return kit.Verdict(False, f"{standing} The step {fault}. {again}, and try a {way} rate.")

    return kit.Reach(
        f"From a new start, get the log loss down to {number(goal, 3)} or less in a single step. "
        "Move the learning rate until the dashed step ends on the valley floor, then press Step.",
        check=check,
        working=f"A rate of about {plain(rate)} lands on the floor, at {number(least, 3)}. "
        "Much less falls short, and much more climbs the far side.",
        setup=setup,
        solution=f"rate={write_number(rate)}&step",
    )
