"""When no straight line fits: new features bend the boundary, and too many overfit."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import param

from logreg_app import kit
from logreg_app.kit import formats, symbol, tag
from logreg_app.lessons.curves import questions
from logreg_app.lessons.curves.curved_map import CurvedMap
from logreg_app.lessons.curves.studies import (
    KINDS,
    LEAST_C,
    MOST_C,
    OPENING_C,
    Study,
    exact_fit,
    how_many,
    study,
)
from logreg_app.lessons.curves.terms import (
    FEW_TERMS,
    HIGHEST_DEGREE,
    TICKS,
    TermChoice,
    equation,
    meanings,
)
from logreg_app.plurals import counted
from logreg_app.scenarios.logins import LARGEST_SEED
from logreg_app.training.history import Checkpoint, Rule
from logreg_app.training.pacer import Pacer
from logreg_app.training.run import Run
from logreg_app.training.run_link import RunLink
from logreg_app.training.snapshot import Snapshot
from logreg_app.views.training import (
    LossCurve,
    StepCount,
    progress,
    training_buttons,
    way_to_exact_fit,
)
from logreg_core.classifier import Model
from logreg_core.damped import damped_step, growing_rate
from logreg_core.datasets import Dataset
from logreg_core.penalty import Penalty
from logreg_core.polynomial import Term, terms_up_to

_CALM_C = 10
_FEW_LINES = 20  # terms; room is kept for more than that
_EVERY_TERM = terms_up_to(HIGHEST_DEGREE)


class _DampedRun(Run):
    """Powers of a feature are so alike that plain steps would need millions to arrive."""

    def moved(self, before: Checkpoint, rule: Rule) -> Model:
        data, rate = self.data, growing_rate(before.step)
        return damped_step(data.X, data.y, before.model, rule.penalty.C, rate, data.counts)


class Curves(kit.Lesson):
    data: Any = param.Selector(objects=KINDS)
    seed = param.Integer(0, bounds=(0, LARGEST_SEED))
    C = param.Number(OPENING_C, bounds=(LEAST_C, MOST_C))
    _marker_size = 11

    def __init__(
        self, studies: Callable[[str, int], Study] = study, terms: Sequence[Term] = _EVERY_TERM
    ) -> None:
        """`studies` gives the cases for each choice of data and seed. `terms` are those offered."""
        super().__init__()
        self._studies, self.choice = studies, TermChoice(terms)
        self.run = _DampedRun(self._expand(), None, penalty=Penalty("l2", self.C))
        self.pacer: Pacer = Pacer(self.run)
        self.choice.param.watch(lambda _: self._change_data(), "chosen")
        self._drawn: Snapshot | None = None

    def _expand(self) -> Dataset:
        self.study = found = self._studies(self.data, self.seed)
        self._held = found.expanded(found.held, self.choice.chosen)
        return found.expanded(found.scenario.data, self.choice.chosen)

    @param.depends("data", "seed", watch=True)
    def _change_data(self) -> None:
        self.run.use_data(self._expand())

    @param.depends("C", watch=True)
    def _change_penalty(self) -> None:
        self.run.use_penalty(Penalty("l2", self.C), self.pacer.running)

    def settings(self) -> list[kit.Parameter]:
        terms = self.choice.param.degree, self.choice.param.terms
        return [*kit.declared(self), *terms, *kit.declared(RunLink(self.run))]

    def scenes(self) -> list[kit.Scene]:
        self.map, self.curve = CurvedMap(self._marker_size), LossCurve(self.run, self.pacer)
        self.sum, self.meanings = kit.Slot("sum", "div.sum"), kit.Slot("meanings", "p.meanings")
        box = kit.scrolling("div.terms", "The equation", self.sum, self.meanings)
        self.written = kit.Slot("written", "div", box)
        self.scores = [
            kit.Readout("accuracy", "accuracy"),
            kit.Readout("log-loss", "log loss"),
            kit.Readout("held-accuracy", "held-out accuracy"),
            kit.Readout("held-out", "held-out loss"),
        ]
        self.status = kit.Slot("status", "p.status")
        self._ticks = kit.Slot("ticks", "div", kit.control(self.choice.param.terms))
        panel = [
            kit.control(self.param.data),
            self._ticks,
            tag(
                "div.sliders",
                kit.slider(self.choice.param.degree),
                kit.slider(self.param.C, label=symbol("C"), log=True),
            ),
            training_buttons(self.pacer),
            kit.readouts(*self.scores[:2], StepCount(self.pacer), *self.scores[2:]),
            self.status,
            self.curve.chart,
            self.curve.scrubber,
            kit.more_options(kit.box(self.param.seed)),
        ]
        picture = [self.map.chart, kit.hideable("equation", "Equation", self.written)]
        return [
            kit.Scene("When no line fits", "Add features, and the boundary bends.", picture, panel)
        ]

    def numbers(self) -> dict[str, str]:
        line, every = terms_up_to(1), _EVERY_TERM
        models = {
            "line": ("crossed", line),
            "product": ("crossed", (*line, TICKS["x1x2"])),
            "ring_line": ("ring", line),
            "ring_squares": ("ring", (*line, TICKS["x1x1"], TICKS["x2x2"])),
            "arch": ("noisy", terms_up_to(2)),
            "wild": ("noisy", every),
        }
        fits = {name: exact_fit(*model, OPENING_C) for name, model in models.items()}
        trained, held = fits["wild"]
        return {name: formats.percent(fit[0].accuracy) for name, fit in fits.items()} | {
            "few": str(trained.data.cases),
            "held": str(held.data.cases),
            "most_terms": str(len(every)),
            "arch_held": formats.percent(fits["arch"][1].accuracy),
            "wild_held": formats.percent(held.accuracy),
            "wild_loss": formats.number(held.loss, 3),
            "calm_loss": formats.number(exact_fit("noisy", every, _CALM_C)[1].loss, 3),
            "C": f"{OPENING_C:,.0f}",
            "calm_C": formats.plain(_CALM_C),
            "flat_C": formats.plain(LEAST_C),
        }

    def questions(self) -> Mapping[str, kit.Template]:
        calm = partial(questions.calm, self)
        return {"product": questions.product, "shape": questions.shape, "calm": calm}

    def snapshot(self) -> Snapshot:
        return self.run.snapshot(self.pacer.lag)

    def held_out(self) -> Snapshot:
        return replace(self.snapshot(), data=self._held)

    def _offer_terms(self) -> None:
        """A feature with few values has few powers. The layout is the same for every table."""
        offered = self.choice.offered
        lacking = (name for name, term in TICKS.items() if term not in offered)
        self._ticks.set_attributes(data_lacks=" ".join(lacking))
        self.choice.param.degree.softbounds = 1, sum(offered[-1])

    def draw(self) -> None:
        trained, terms = self.snapshot(), self.choice.chosen
        if self._drawn is None:
            self._offer_terms()
        if trained is not self._drawn:
            self._drawn, held = trained, self.held_out()
            self.map.draw(self.study, terms, trained, held)
            self.sum.show(equation(trained.model, terms))
            self.sum.set_attributes(data_long=len(terms) > FEW_TERMS)
            expected = self.choice.offered if self.data in ("noisy", "few") else terms
            self.written.set_attributes(
                data_tall=len(expected) > _FEW_LINES or len(terms) > FEW_TERMS
            )
            self.meanings.show(meanings(self.study))
            self._figures = [
                text
                for half in (trained, held)
                for text in (formats.percent(half.accuracy), formats.number(half.loss, 3))
            ]
            for readout, text in zip(self.scores, self._figures, strict=True):
                readout.show(text)
        self.curve.draw(trained, self.run.goal.loss)
        status = self._status(trained)
        self.status.show(status)
        scores = "Accuracy {}, log loss {}. Held out: accuracy {}, loss {}.".format(*self._figures)
        self.announce(f"{scores} {status}")

    def _status(self, trained: Snapshot) -> str:
        run = self.run
        if said := not run.shows_exact_fit and progress(run, self.pacer, self.screen):
            return said
        if not run.shows_exact_fit:
            return "Training starts from these weights."
        cases = how_many(run.data, self.study.scenario.noun)
        missing = " No boundary is in view." * (not self.map.has_boundary)
        return (
            f"The best fit with {counted(len(self.choice.chosen), 'term')} gets "
            f"{trained.mistakes:,} of {cases} wrong.{missing or way_to_exact_fit(run, self.screen)}"
        )
