"""One customer's probability, term by term."""

import param

from logreg_app.models.customers import EXAMPLES, Customer
from logreg_app.models.settings import Actions, Settings, settings_of
from logreg_app.plurals import counted
from logreg_app.views import controls, figures, legend, palette
from logreg_app.views.chart import Chart
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, table, tag
from logreg_app.views.s_curve import s_curve_chart, s_curve_table, worked_sigmoid
from logreg_app.views.scene import Plot, Scene
from logreg_core.boundary import Box
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS

_ROWS = ("bias", "months", "tickets", "autopay", "total z")
_REACH = 6


class Calculator(param.Parameterized):
    months = param.Integer(default=EXAMPLES["A"].months, bounds=(0, 600))
    tickets = param.Integer(default=EXAMPLES["A"].tickets, bounds=(0, 100))
    autopay = param.Boolean(default=bool(EXAMPLES["A"].autopay))

    def settings(self) -> Settings:
        return settings_of(self, "months", "tickets", "autopay")

    def actions(self) -> Actions:
        return {"customer": self._load}

    def _load(self, name: str) -> None:
        months, tickets, autopay = EXAMPLES[name]
        self.param.update(months=months, tickets=tickets, autopay=bool(autopay))

    def scene(self) -> Scene:
        terms = Chart("terms", Box(-1, 1, -4.6, 0.6), ("", ""), grid=False)
        terms.ticks("y", {-row: name for row, name in enumerate(_ROWS)})
        for layer, color in (
            ("down", palette.NEGATIVE),
            ("up", palette.POSITIVE),
            ("total", palette.GUIDE),
        ):
            terms.blocks(layer, color)
        terms.line("zero", palette.INK, 1.5, x=[0, 0], y=[-5, 1])
        # Each label sits across the zero line from its bar, where there is always room.
        terms.labels("down-labels", anchor="center_left", offset=(10, 0))
        terms.labels("up-labels", anchor="center_right", offset=(-10, 0))
        key = join([legend.class_key(0, "toward staying"), legend.class_key(1, "toward churning")])

        curve = s_curve_chart("squeeze", _REACH, ("total z", "p(churn)"), small=True)
        z, p = [c.z for c in EXAMPLES.values()], [c.p for c in EXAMPLES.values()]
        curve.dots("examples", palette.PAPER, 10, x=z, y=p)
        curve.labels("names", offset=(-11, -12), x=z, y=p, text=list(EXAMPLES))
        curve.dots("dot", palette.GUIDE, 15)

        loaders = (controls.button("customer", f"Load {name}", value=name) for name in EXAMPLES)
        panel = [
            tag(
                "div.sliders",
                controls.slider("months", "months", 0, 48, 1),
                controls.slider("tickets", "tickets", 0, 10, 1),
            ),
            controls.row(tag("div.grows", controls.switch("autopay", "autopay is on")), *loaders),
            controls.slot("sums", "div"),
            controls.slot("squeeze-worked", "p.worked"),
        ]
        lede = "Add up the evidence, then squeeze the total."
        picture = [Plot(terms, "Each term of the score", key)]
        return Scene(
            "The churn calculator", lede, picture, panel, [Plot(curve, "Through the sigmoid")]
        )

    def figures(self) -> dict[str, str]:
        weights = dict(zip(_ROWS, (CHURN_BIAS, *CHURN_WEIGHTS), strict=False))
        quoted = {name: figures.number(value, 1) for name, value in weights.items()}
        for name, customer in EXAMPLES.items():
            quoted |= {
                f"{name}_months": str(customer.months),
                f"{name}_tickets": counted(customer.tickets, "ticket"),
                f"{name}_z": figures.number(customer.z, 1),
                f"{name}_p": figures.chance(customer.p),
            }
        return quoted

    def draw(self, frame: Frame) -> None:
        customer = Customer(self.months, self.tickets, int(self.autopay))
        values = [*customer.terms, customer.z]
        products = (
            f"{figures.number(w, 1)} × {x} = " for w, x in zip(CHURN_WEIGHTS, customer, strict=True)
        )
        texts = [
            lead + figures.number(value, 1)
            for lead, value in zip(["", *products, ""], values, strict=True)
        ]
        reach = max(5, figures.round_up(max(map(abs, values))))
        frame.axes("terms", Box(-1.04 * reach, 1.04 * reach, -4.6, 0.6))

        down = [row for row, value in enumerate(values) if value < 0]
        up = [row for row, value in enumerate(values) if value >= 0]
        for layer, rows in (("down", down), ("up", up)):
            frame.layer(
                f"terms.{layer}-labels",
                x=[0] * len(rows),
                y=[-row for row in rows],
                text=[texts[row] for row in rows],
            )
        total = len(values) - 1
        for layer, rows in (("down", down), ("up", up), ("total", [total])):
            bars = [row for row in rows if (row == total) == (layer == "total")]
            frame.layer(
                f"terms.{layer}",
                left=[0] * len(bars),
                right=[values[row] for row in bars],
                bottom=[-row - 0.32 for row in bars],
                top=[-row + 0.32 for row in bars],
            )
        frame.layer("squeeze.dot", x=[min(max(customer.z, -_REACH), _REACH)], y=[customer.p])
        frame.html("squeeze-worked", worked_sigmoid(round(customer.z, 9)))

        everyone = [*EXAMPLES.values(), customer]
        columns = [
            [figures.number(v, 1) for v in (*c.terms, c.z)] + [figures.chance(c.p)]
            for c in everyone
        ]
        names = [
            _ROWS[0],
            *(
                f"{figures.number(w, 1)} × {name}"
                for w, name in zip(CHURN_WEIGHTS, _ROWS[1:], strict=False)
            ),
            _ROWS[-1],
            "p(churn)",
        ]
        sums = table(
            ["customer", *EXAMPLES, "yours"], zip(names, *columns, strict=True), "tight.sums"
        )
        frame.html("sums", sums)
        summary = f"The terms add up to {texts[-1]}, so p {figures.equals_chance(customer.p)}."
        frame.describe(
            "terms", summary, lambda: table(["term", "value"], zip(_ROWS, texts, strict=True))
        )
        frame.describe("squeeze", "The customers on the S-curve.", lambda: s_curve_table(_REACH))
