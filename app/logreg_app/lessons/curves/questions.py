"""A product by hand, the shape that a term gives, and calming a model with C."""

from typing import TYPE_CHECKING

import numpy as np

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.curves.studies import exact_fit
from logreg_core.model import probability, sigmoid
from logreg_core.polynomial import expand, terms_up_to

if TYPE_CHECKING:
    from logreg_app.lessons.curves import Curves

# The middle, the right edge, the top edge and the top right corner tell the shapes apart.
_PROBES = expand(np.array([[0.0, 0], [1, 0], [0, 1], [1, 1]]), terms_up_to(2))
_SHAPES = {
    (True, False, False, False): "Inside an oval",
    (False, True, True, True): "Outside an oval",
    (True, False, True, False): "In an upright stripe",
    (True, True, False, False): "In a level stripe",
    (False, True, False, True): "At the left and the right only",
    (False, False, True, True): "At the top and the bottom only",
}
_PLACES = (
    "the middle, where x₁ and x₂ are 0",
    "the right edge, where x₁ = 1 and x₂ = 0",
    "the top edge, where x₁ = 0 and x₂ = 1",
    "the top right corner, where x₁ and x₂ are 1",
)


def product(dice: kit.Dice) -> kit.Calculate:
    x1, x2 = (dice.sign() * dice.number(0.3, 0.8, 0.1) for _ in range(2))
    w, b = -dice.whole(2, 5), dice.sign() * dice.number(0.2, 0.9, 0.1)
    both = expand(np.array([[x1, x2]]), [(1, 1)])
    p, z = float(probability(both, [w], b)[0]), w * x1 * x2 + b
    first, second, weight, times, score = map(formats.plain, (x1, x2, w, x1 * x2, z))
    bias = formats.signed(b, 1)
    return kit.Calculate(
        f"A simpler model has z = {weight} x₁x₂ {bias}. A login has x₁ = {first} and "
        f"x₂ = {second}. What is its probability of being an attack? Give three decimals.",
        answer=p,
        within=0.001,
        working=f"x₁x₂ = ({first}) × ({second}) = {times}, so z = {weight} × ({times}) {bias} = "
        f"{score}. The sigmoid turns that into p = {p:.3f}.",
        hint="Multiply x₁ by x₂ and by the weight, add the bias, and then take the sigmoid.",
        slips=[
            (z, "That is the score z. Put it through the sigmoid."),
            (1 - p, "That is the chance of a normal login. Check the minus sign in the sigmoid."),
            (float(sigmoid(z - b)), "You left out the bias."),
            (float(sigmoid(2 * b - z)), "Check the product’s sign: two minuses make a plus."),
            (float(sigmoid(w * (x1 + x2) + b)), "x₁x₂ is x₁ times x₂, not their sum."),
            (float(np.exp(z)), "That is the odds. The probability is odds / (1 + odds)."),
        ],
    )


def shape(dice: kit.Dice) -> kit.Predict:
    sign, (across, up) = dice.sign(), dice.pick([(1, 1), (1, 0), (0, 1)])
    w = sign * np.array([0, 0, across * dice.whole(8, 20), 0, up * dice.whole(8, 20)])
    b = -sign * dice.whole(2, 5)
    z = _PROBES @ w + b
    terms = [
        f"{formats.signed(float(v), 0)} {name}" for v, name in ((w[2], "x₁²"), (w[4], "x₂²")) if v
    ]
    written = " ".join([*terms, formats.signed(b, 0)]).removeprefix("+ ")
    middle, side, top = map(formats.plain, z[:3])
    return kit.Predict(
        f"Suppose that z = {written}. Where will the plot be orange, with z above 0?",
        answer=_SHAPES[tuple((z > 0).tolist())],
        wrong={
            words: f"Work out z at {_PLACES[differs.argmax()]}. Is that spot orange?"
            for pattern, words in _SHAPES.items()
            if (differs := (z > 0) != pattern).any()
        },
        working=f"z is {middle} in the middle, {side} at the left and right edges, and {top} at "
        "the top and bottom. A square treats the two sides of the middle alike.",
        setup="restore&data=ring",
        proof=f"degree=2&weights={'_'.join(map(str, [*w.tolist(), b]))}",
    )


def calm(lesson: "Curves", dice: kit.Dice) -> kit.Reach:
    degree, C = dice.whole(5, 8), formats.significant(10 ** dice.number(2.5, 5.5, 0.05), 3)
    loss = exact_fit("noisy", terms_up_to(degree), C)[1].loss
    low, high = round(0.95 * loss, 2), round(1.05 * loss, 2)

    def check() -> kit.Verdict:
        if (lesson.data, lesson.seed, lesson.choice.degree) != ("noisy", 0, degree):
            return kit.Verdict(False, "This is another model. Press Set it up first.")
        if not lesson.run.optimal:
            return kit.Verdict(False, "Training has not finished. Move C to see the best fit.")
        now = round(lesson.held_out().loss, 3)
        reached = low <= now <= high
        advice = "" if reached else " Lower C." if lesson.C > C else " Raise C."
        return kit.Verdict(reached, f"The held-out loss is {now:.3f}.{advice}")

    return kit.Reach(
        f"At degree {degree}, with almost no penalty, the model overfits badly. Use C to bring "
        f"its held-out loss to between {low:.2f} and {high:.2f}, and watch the boundary relax.",
        check=check,
        working=f"C = {C:,.0f} gives {loss:.3f}. Smaller weights make the model less sure where it "
        "is wrong. Lower C further, and it does better still, up to a point.",
        setup=f"restore&data=noisy&degree={degree}&C=1000000",
        solution=f"C={C:.0f}",
    )
