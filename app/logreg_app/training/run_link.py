"""A run as the two values that a link holds for it. docs/links.md gives the format."""

import numpy as np
import param

from logreg_app.parameters import derived, parse_number, quoted, write_number
from logreg_app.refusal import Refusal
from logreg_app.training.history import Rule
from logreg_app.training.run import Run
from logreg_core.classifier import Model
from logreg_core.penalty import NO_PENALTY, Penalty

_MOST_STEPS = 1e12


def _write_model(model: Model) -> str:
    return "_".join(map(write_number, model.flat.tolist()))


def _read_model(text: str, like: Model) -> Model:
    wanted, parts = len(like.flat), text.split("_")
    if len(parts) != wanted:
        raise Refusal(f"it has {len(parts)} numbers where {wanted} are needed")
    return like.with_flat(np.array([parse_number(part) for part in parts]))


def _write_change(step: int, rule: Rule) -> str:
    penalty = [rule.penalty.kind, write_number(rule.penalty.C)] if rule.penalty.kind else []
    return "_".join([*map(write_number, (step, rule.rate, rule.standardize)), *penalty])


def _read_change(text: str, rates: tuple[float, float]) -> tuple[int, Rule]:
    step, rate, standardize, kind, C = [*text.split("_"), "", "", "", ""][:5]
    if kind not in ("", "l1", "l2") or standardize not in ("0", "1"):
        raise Refusal(f"{quoted(text)} is not step_rate_standardize_penalty_C")
    penalty = NO_PENALTY
    if kind:
        penalty = Penalty("l1" if kind == "l1" else "l2", parse_number(C, 1e-6, 1e6))
    rule = Rule(parse_number(rate, *rates), standardize == "1", penalty)
    return int(parse_number(step, 0, _MOST_STEPS, whole=True)), rule


class RunLink(param.Parameterized):
    def __init__(self, run: Run) -> None:
        super().__init__()
        self._run = run

    def _write_weights(self) -> str:
        """Empty for the exact fit, which the other settings already fix."""
        return "" if self._run.shows_exact_fit else _write_model(self._run.now.model)

    def _read_weights(self, text: str) -> None:
        if text:
            self._run.restart(_read_model(text, self._run.start))
        else:
            self._run.reset()

    def _write_run(self) -> str:
        run = self._run
        if not run.length:
            return ""
        plain = run.changes == {0: run.rule}
        changes = [] if plain else [_write_change(*change) for change in run.changes.items()]
        rest = [str(run.length), *changes] if changes or run.steps < run.length else []
        return "~".join([str(run.steps), _write_model(run.start), *rest])

    def _read_run(self, text: str) -> None:
        """Read after the weights that it led to."""
        run = self._run
        if not text:
            run.restart(run.now.model)
            return
        count, origin, *rest = text.split("~") if "~" in text else (text, "")
        steps = int(parse_number(count, 0 if rest else 1, _MOST_STEPS, whole=True))
        length = (
            int(parse_number(rest[0], max(steps, 1), _MOST_STEPS, whole=True)) if rest else steps
        )
        read = (_read_change(each, run.param.rate.bounds) for each in rest[1:])
        changes = dict(sorted(read, key=lambda change: change[0]))
        changes = {0: run.rule} | {at: rule for at, rule in changes.items() if at < length}
        run.resume(_read_model(origin, run.start), changes, steps, length)

    weights = derived(param.String, _write_weights, _read_weights)
    run = derived(param.String, _write_run, _read_run)
