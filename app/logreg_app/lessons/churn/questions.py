"""Questions on the churn model."""

from typing import Any

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.churn.calculator import Calculator
from logreg_app.plurals import counted
from logreg_app.scenarios.customers import EXAMPLES, Customer
from logreg_core.datasets import CHURN_BIAS, CHURN_WEIGHTS
from logreg_core.model import sigmoid

_MOVES = {1: "It rises", 0: "It stays the same", -1: "It falls"}


def _customer(dice: kit.Dice, avoiding: tuple[float, ...] = ()) -> Customer:
    """One whose probability is far enough from 0 and 1 to be told from its neighbors'."""
    while True:
        customer = Customer(dice.whole(1, 30), dice.whole(1, 7), dice.whole(0, 1))
        if abs(customer.z) <= 2.5 and customer.z not in (0, *avoiding):
            return customer


def _words(customer: Customer) -> str:
    months, tickets = counted(customer.months, "month"), counted(customer.tickets, "ticket")
    return f"{months}, {tickets} and autopay {'on' if customer.autopay else 'off'}"


def _events(customer: Customer) -> str:
    return "&".join(f"{name}={value}" for name, value in customer._asdict().items())


def _working(customer: Customer) -> str:
    first, *rest = customer.terms
    total = " ".join([formats.number(first, 1), *(formats.signed(term, 1) for term in rest)])
    z = formats.number(customer.z, 1)
    return f"The score is {total} = {z}, and the sigmoid of {z} is {formats.chance(customer.p)}."


def trade(dice: kit.Dice) -> kit.Predict:
    before = _customer(dice)
    tickets, way = dice.whole(1, 2), dice.pick(list(_MOVES))
    per_month, per_ticket, _ = CHURN_WEIGHTS
    months = round(-tickets * per_ticket / per_month) - way * dice.whole(2, 4)
    after = before._replace(months=before.months + months, tickets=before.tickets + tickets)
    change = round(after.z - before.z, 9)
    hints = {
        1: "The tickets do push it up, but the months pull it down. Work out each push.",
        0: "That needs the two pushes to cancel exactly. Multiply each change by its weight.",
        -1: "The months do pull it down, but a ticket weighs far more than a month.",
    }
    moved = (change > 0) - (change < 0)
    return kit.Predict(
        f"A customer has {_words(before)}. Then {months} more months pass, and their count of "
        f"tickets goes up by {tickets}. What happens to their probability of churning?",
        answer=_MOVES[moved],
        wrong={_MOVES[other]: hint for other, hint in hints.items() if other != moved},
        working=f"The score changes by {formats.number(per_month, 1)} × {months} + {per_ticket} × "
        f"{tickets} = {formats.number(change, 1)}, so the probability goes from "
        f"{formats.chance(before.p)} to {formats.chance(after.p)}.",
        setup=_events(before),
        proof=_events(after),
    )


def chance(dice: kit.Dice) -> kit.Calculate:
    customer = _customer(dice)
    z, (_, months, _, _) = customer.z, customer.terms
    slips: list[tuple[Any, str]] = [
        (z, "That is the score z. Now put it through the sigmoid."),
        (sigmoid(-z), "That is the chance of staying. The sigmoid raises e to minus z."),
        (sigmoid(z - CHURN_BIAS), f"The bias is missing: start from {formats.plain(CHURN_BIAS)}."),
        (sigmoid(z - 2 * months), "The weight on months is negative, so they lower the score."),
    ]
    return kit.Calculate(
        f"A customer has {_words(customer)}. What is the probability that they churn, to 3 "
        "decimals? Try it on paper first.",
        answer=customer.p,
        working=_working(customer),
        hint="Start from the bias, add each feature times its weight, and put the total through "
        "the sigmoid.",
        slips=[(float(value), hint) for value, hint in slips],
        within=0.002,
    )


def build(calculator: Calculator, dice: kit.Dice) -> kit.Reach:
    start = Customer(0, 0, 0)
    goal = _customer(dice, (start.z, *(each.z for each in EXAMPLES.values())))

    def check() -> kit.Verdict:
        now = calculator.customer
        if now.z == goal.z:
            return kit.Verdict(True, "Any customer with that score will do.")
        advice = (
            "Add months, or take away a ticket"
            if now.z > goal.z
            else "Add a ticket, or take away months"
        )
        return kit.Verdict(False, f"Yours is at {formats.chance(now.p)}. {advice}.")

    return kit.Reach(
        f"Invent a customer whose probability of churning is {formats.chance(goal.p)}. "
        "Tickets move it in big steps, and months in small ones.",
        check=check,
        working=f"One has {_words(goal)}. {_working(goal)}",
        solution=_events(goal),
        setup=_events(start),
    )


def sample_size(dice: kit.Dice) -> kit.Calculate:
    count, times = 10 * dice.whole(10, 60), dice.pick((2, 4))
    goal = dice.number(0.05, 0.2, 0.01)
    halvings = "once" if times == 2 else "twice"
    return kit.Calculate(
        f"Suppose that {count} customers give a weight a margin of {formats.number(goal * times)}. "
        f"About how many customers, in all, would bring it down to {formats.number(goal)}?",
        answer=count * times**2,
        working=f"The margin must be halved {halvings}, which takes {count}"
        f"{' × 4' * (times // 2)} = {count * times**2:,} customers.",
        hint="How many times must the margin be halved? Each time takes four times the customers.",
        slips=[
            (
                count * times,
                "Twice the customers is not enough to halve a margin. It takes four times.",
            ),
            (count * 8, "Multiply by 4 once for each halving."),
            (count / times, "A smaller margin needs more customers, not fewer."),
        ],
        within=0.5,
    )
