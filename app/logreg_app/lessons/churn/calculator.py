"""One customer's probability, term by term."""

from functools import partial

import param

from logreg_app import kit
from logreg_app.kit import formats, join, legend, palette, table, tag
from logreg_app.plurals import counted
from logreg_app.scenarios.customers import EXAMPLES, Customer
from logreg_app.views.s_curve import s_curve_chart, s_curve_table, worked_sigmoid
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS

_ROWS = ("bias", "months", "tickets", "autopay", "total z")
_REACH = 6


class Calculator(param.Parameterized):
    months = param.Integer(
        EXAMPLES["A"].months, bounds=(0, 600), softbounds=(0, 48), label="months"
    )
    tickets = param.Integer(
        EXAMPLES["A"].tickets, bounds=(0, 100), softbounds=(0, 10), label="tickets"
    )
    autopay = param.Boolean(bool(EXAMPLES["A"].autopay), label="autopay is on")

    @property
    def customer(self) -> Customer:
        return Customer(self.months, self.tickets, int(self.autopay))

    def _load(self, customer: Customer) -> None:
        self.months, self.tickets, self.autopay = *customer[:2], bool(customer.autopay)

    def scene(self) -> kit.Scene:
        self._drawn: Customer | None = None
        key = join([legend.class_key(0, "toward staying"), legend.class_key(1, "toward churning")])
        self.terms = terms = kit.Chart(
            "terms", "Each term of the score", kit.Box(-1, 1, -4.6, 0.6), legend=key, grid=False
        )
        terms.on_paper(axes=("what it adds to the score", ""))
        terms.ticks("y", {-place: name for place, name in enumerate(_ROWS)})
        self.down, self.up = (
            terms.blocks(palette.NEGATIVE, name="down"),
            terms.blocks(palette.POSITIVE),
        )
        self.total = terms.blocks(palette.GUIDE)
        terms.line(width=1.5, x=[0, 0], y=[-5, 1])
        self.labels = terms.labels(anchor=None, offset=None)

        self.curve = curve = s_curve_chart(
            "squeeze", "Through the sigmoid", _REACH, ("total z", "p(churn)")
        )
        z, p = [c.z for c in EXAMPLES.values()], [c.p for c in EXAMPLES.values()]
        curve.dots(palette.PAPER, 10, x=z, y=p)
        curve.labels(offset=(-11, -12), x=z, y=p, text=list(EXAMPLES))
        self.dot = curve.dots(palette.GUIDE, 15)

        self.sums, self.worked = kit.Slot("sums", "div"), kit.Slot("squeeze-worked", "p.worked")
        loaders = (
            kit.Button(f"load-{n}", f"Load {n}", partial(self._load, c))
            for n, c in EXAMPLES.items()
        )
        panel = [
            tag("div.sliders", kit.control(self.param.months), kit.control(self.param.tickets)),
            kit.control(self.param.autopay),
            kit.hideable("examples", "Example customers", kit.row(*loaders)),
            self.sums,
            self.worked,
        ]
        lede = "Add up the evidence, then squeeze the total."
        return kit.Scene("The churn calculator", lede, [terms], panel, [curve], "Calculator")

    def numbers(self) -> dict[str, str]:
        weights = dict(zip(_ROWS, (CHURN_BIAS, *CHURN_WEIGHTS), strict=False))
        quoted = {name: f"{value:+.1f}" for name, value in weights.items()}  # for a formula
        quoted |= {f"{name}_weight": formats.number(value, 1) for name, value in weights.items()}
        for name, customer in EXAMPLES.items():
            quoted |= {
                f"{name}_months": str(customer.months),
                f"{name}_tickets": counted(customer.tickets, "ticket"),
                f"{name}_z": formats.number(customer.z, 1),
                f"{name}_p": formats.chance(customer.p),
            }
        return quoted

    def draw(self) -> None:
        if (customer := self.customer) == self._drawn:
            return
        self._drawn = customer
        values = [*customer.terms, customer.z]
        weights = [f"{formats.number(w, 1)} × " for w in CHURN_WEIGHTS]
        leads = ["", *(f"{w}{x} = " for w, x in zip(weights, customer, strict=True)), ""]
        texts = [lead + formats.number(value, 1) for lead, value in zip(leads, values, strict=True)]
        reach = max(5, formats.round_up(max(map(abs, values))))
        self.terms.set_axes(kit.Box(-1.04 * reach, 1.04 * reach, -4.6, 0.6))
        # Each label sits across the zero line from its bar, where there is always room.
        self.labels.show(
            x=[0] * len(values),
            y=[-place for place in range(len(values))],
            text=texts,
            anchor=["center_left" if value < 0 else "center_right" for value in values],
            x_offset=[10 if value < 0 else -10 for value in values],
        )
        down = [place for place, value in enumerate(values[:-1]) if value < 0]
        up = [place for place, value in enumerate(values[:-1]) if value >= 0]
        for layer, bars in (self.down, down), (self.up, up), (self.total, [len(values) - 1]):
            layer.show(
                left=[0] * len(bars),
                right=[values[place] for place in bars],
                bottom=[-place - 0.32 for place in bars],
                top=[-place + 0.32 for place in bars],
            )
        self.dot.show(x=min(max(customer.z, -_REACH), _REACH), y=customer.p)
        self.worked.show(worked_sigmoid(customer.z))

        columns = [
            [*(formats.number(v, 1) for v in (*c.terms, c.z)), formats.chance(c.p)]
            for c in (*EXAMPLES.values(), customer)
        ]
        names = [*(w + name for w, name in zip(["", *weights, ""], _ROWS, strict=True)), "p(churn)"]
        self.sums.show(
            table(["customer", *EXAMPLES, "yours"], zip(names, *columns, strict=True), "tight.sums")
        )
        summary = f"The terms add up to {texts[-1]}, so p {formats.equals_chance(customer.p)}."
        self.terms.describe(
            summary, lambda: table(["term", "value"], zip(_ROWS, texts, strict=True))
        )
        self.curve.describe("The customers on the S-curve.", lambda: s_curve_table(_REACH))
