"""Questions that hold whichever table is open."""

from logreg_app import kit
from logreg_app.kit import formats
from logreg_app.lessons.your_data.new_cases import NEAR, NewCases
from logreg_core.metrics import accuracy
from logreg_core.odds import odds

_MOVES = {1: "It rises, or stays", 0: "It cannot change", -1: "It falls, or stays"}
# Which way each can go as the threshold rises, and why.
_FIGURES = {
    "the count of rows called positive": (-1, "it counts every row above the threshold"),
    "the count of false positives": (-1, "it counts the negative rows above the threshold"),
    "the count of false negatives": (1, "it counts the positive rows not above the threshold"),
    "the count of true negatives": (1, "it counts the negative rows not above the threshold"),
    "the log loss": (0, "it depends on the probabilities alone"),
    "the count of rows that are truly positive": (0, "a row’s true class is a fact of the table"),
}


def odds_ratio(dice: kit.Dice) -> kit.Calculate:
    w, grams = dice.sign() * dice.number(0.002, 0.009, 0.0001), dice.pick((100, 200))
    answer, total = float(odds(w * grams)), formats.number(w * grams)
    return kit.Calculate(
        f"Suppose that a report gives mass in grams a weight of {formats.plain(w)}. What is the "
        f"odds ratio for {grams} grams more, to 2 decimals?",
        answer=answer,
        working=f"The score moves by {grams} × {formats.plain(w)} = {total}, and e to that power "
        f"is {formats.number(answer)}. A tiny weight can matter, if its unit is tiny too.",
        hint="Find how far the score moves, and raise e to that power.",
        slips=[
            (w * grams, "That is the change in the score. Raise e to that power."),
            (
                float(odds(w)),
                f"That is the ratio for one gram. Multiply the weight by {grams} first.",
            ),
            (
                grams * float(odds(w)),
                "Multiply the weight by the grams before raising e, not after.",
            ),
            (
                1 / answer,
                "Check the sign: a positive weight gives a ratio above 1, a negative one below.",
            ),
        ],
        within=0.006,
    )


def baseline(dice: kit.Dice) -> kit.Calculate:
    common, rare = dice.whole(52, 96), dice.whole(5, 45)
    alarms, misses = dice.whole(1, 9), dice.whole(1, rare - 1)
    counts, total = [common - alarms, alarms, misses, rare - misses], common + rare
    truth = [0, 0, 1, 1]
    answer, own = (accuracy(truth, calls, counts) for calls in ([0, 0, 0, 0], [0, 1, 0, 1]))
    return kit.Calculate(
        f"Suppose that the “truly no” row of a confusion matrix reads {counts[0]}, {counts[1]}, "
        f"and the “truly yes” row {counts[2]}, {counts[3]}. What accuracy would always guessing "
        "the largest class get, to 3 decimals?",
        answer=answer,
        working=f"{common} of {total} rows are truly “no”, and {common} ÷ {total} = "
        f"{formats.number(answer, 3)}. That is the figure to beat; the model gets "
        f"{formats.number(own, 3)}.",
        hint="Add up each row of the matrix. Divide the larger sum by the count of all the rows.",
        slips=[
            (own, "That is the model’s accuracy. The guess says “no” every time."),
            (1 - answer, "That is the share of the smaller class."),
            (
                (counts[0] + misses) / total,
                "That is how often the model says “no”. Add a row, not a column.",
            ),
            (
                counts[0] / total,
                "The guess also gets right the “no” rows that the model got wrong.",
            ),
        ],
        within=0.002,
    )


def threshold(dice: kit.Dice) -> kit.Predict:
    figure, way = dice.pick(list(_FIGURES)), dice.sign()
    start, end = (dice.number(0.1, 0.4, 0.05), dice.number(0.6, 0.9, 0.05))[::way]
    slope, why = _FIGURES[figure]
    hints = {
        1: "Which rows change sides, and would that add to it?",
        0: "The rows with a probability between the two thresholds get the other call.",
        -1: "Which rows change sides, and would that take from it?",
    }
    if not slope:
        hints[1] = "A threshold changes the calls. Is this figure made of calls?"
        hints[-1] = "The table, the weights and the probabilities stay where they were."
    return kit.Predict(
        f"On any table with two classes, you move the threshold from {start} to {end}. "
        f"What happens to {figure}?",
        answer=_MOVES[slope * way],
        wrong={_MOVES[other]: hint for other, hint in hints.items() if other != slope * way},
        working=f"The probabilities stay as they were, and {why}.",
        setup=f"threshold={start}",
        proof=f"threshold={end}",
    )


def new_case(cases: NewCases, dice: kit.Dice) -> kit.Reach:
    goal = dice.pick([*range(5, 38), *range(45, 96)]) / 100  # the sample opens between the two

    def check() -> kit.Verdict:
        if (now := cases.last_chance()) is None:
            return kit.Verdict(False, "The case cannot be scored yet: see the message under it.")
        if abs(now - goal) <= NEAR:
            return kit.Verdict(True, "")
        side = "low" if now < goal else "high"
        return kit.Verdict(
            False,
            f"It has {formats.chance(now)}, which is too {side}. Change one number at a time.",
        )

    return kit.Reach(
        f"Type a case to which the model gives the last class in the list a probability of "
        f"{goal:.2f}, give or take {NEAR}. If your table has no measurement to vary, "
        "use the sample.",
        check=check,
        working="Many cases do. Change one number, see which way the probability moves, and halve "
        "your step each time that you pass the goal.",
        solution=f"aim={goal}",
    )
