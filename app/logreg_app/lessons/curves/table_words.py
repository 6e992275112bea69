"""What the prose says of a table. Each claim is first tried on it."""

import numpy as np

from logreg_app.kit.formats import number, percent, plain
from logreg_app.lessons.curves.curved_map import MOST_HELD, shows_held
from logreg_app.lessons.curves.studies import LEAST_C, OPENING_C, how_many, term_name
from logreg_app.lessons.curves.table_studies import TableStudies
from logreg_app.lessons.curves.terms import HIGHEST_DEGREE, TICKS
from logreg_app.views.wording import in_prose
from logreg_core.polynomial import Term

_CALM = (0.1, 1, 10, 100)
_CLEAR = 0.01  # a change in log loss that is worth remarking on
_PRODUCT = (
    "Their product x₁x₂ is positive in two opposite corners, and negative in the other two. "
    "With it, what one feature means can depend on the other."
)
_SQUARE = "A square is near 0 in the middle and grows on both sides"


def _result(studies: TableStudies, added: list[Term]) -> str:
    """Of adding these terms to the straight line."""
    terms = tuple(term for term in studies.terms if sum(term) == 1 or term in added)
    before, after = (studies.fit("most", each, OPENING_C) for each in (studies.up_to(1), terms))
    gain = before[1].loss - after[1].loss
    verdict = "The held-out cases gain little or nothing, so this table does not call for it."
    if gain > _CLEAR:
        verdict = "The held-out cases gain too, so the bend looks real."
    return (
        f"That gives accuracy {percent(after[0].accuracy)} and loss {number(after[0].loss, 3)}, "
        f"against the line’s {percent(before[0].accuracy)} and {number(before[0].loss, 3)}. "
        f"{verdict}"
    )


def _new_terms(studies: TableStudies, names: list[str]) -> dict[str, str]:
    offered = [name for name, term in TICKS.items() if term in studies.terms]
    first, squares = offered[:1], [name for name in offered if name != "x1x2"]
    if len(names) == 1:
        idea = f"{_SQUARE}, so it can mark off a stretch of {names[0]} from both its ends."
    elif len(squares) == 2:
        idea = f"{_SQUARE}. One square marks off a stripe, and both can close it into an oval."
    elif squares:
        plain_one = names[squares == ["x1x1"]]
        idea = f"{_SQUARE}, so it marks off a stripe. "
        idea += f"As {plain_one} has only two values, its square would add nothing."
    else:
        idea = f"{_SQUARE}. But these features have two values each, so theirs would add nothing."
    added, events = (
        [TICKS[name] for name in squares or first],
        f"terms={'_'.join(squares or first)}",
    )
    if (3, 0) in studies.terms and len(names) == 1:
        idea += " A cube, x₁³, lets the curve turn once more."
        added, events = [(2, 0), (3, 0)], "degree=3"
    again = added == [TICKS[first[0]]]
    return {
        "first_idea": _PRODUCT if len(names) == 2 else "Multiply it by itself, to get x₁².",
        "first_term": term_name(TICKS[first[0]]),
        "set_first": first[0],
        "first_result": _result(studies, [TICKS[first[0]]]),
        "second_idea": idea,
        "second_terms": " and ".join(map(term_name, added)) + " again" * again,
        "set_second": events,
        "second_result": "It is all that can be added here." if again else _result(studies, added),
    }


def _too_many(studies: TableStudies) -> dict[str, str]:
    few, every = studies.study("few", 0), studies.terms
    line, wild = (studies.fit("few", terms, OPENING_C) for terms in (studies.up_to(1), every))
    losses = {C: studies.fit("few", every, C)[1].loss for C in _CALM}
    calm = min(losses, key=losses.__getitem__)
    overfit = "Here it has not happened: the held-out loss is no worse than the line’s."
    if round(wild[1].loss, 3) > round(line[1].loss, 3):
        overfit = (
            f"It has happened here{', if only a little' * (wild[1].loss < 1.2 * line[1].loss)}."
        )
    hollow = f"Hollow markers show {'them' if len(few.held.y) <= MOST_HELD else 'some of them'}."
    limit = f"With so few different values, nothing above degree {studies.highest} would be new."
    return {
        "limit": limit * (studies.highest < HIGHEST_DEGREE),
        "highest": str(studies.highest),
        "most_terms": str(len(every)),
        "few": how_many(few.scenario.data, "row"),
        "held": how_many(few.held, "row"),
        "hollow": hollow * shows_held(few),
        "few_line": percent(line[0].accuracy),
        "line_held": percent(line[1].accuracy),
        "line_held_loss": number(line[1].loss, 3),
        "wild": percent(wild[0].accuracy),
        "wild_held": percent(wild[1].accuracy),
        "wild_loss": number(wild[1].loss, 3),
        "overfit": overfit,
        "C": f"{OPENING_C:,.0f}",
        "calm_C": plain(calm),
        "calm_loss": number(losses[calm], 3),
        "flat_C": plain(LEAST_C),
        "flat_loss": number(studies.fit("few", every, LEAST_C)[1].loss, 3),
    }


def words(studies: TableStudies) -> dict[str, str]:
    most = studies.study("most", 0)
    data, line = most.scenario.data, studies.fit("most", studies.up_to(1), OPENING_C)[0]
    names, classes = ([in_prose(t) for t in texts] for texts in (data.features, data.classes))
    shares = np.bincount(data.y, data.counts) / data.cases
    return {
        **_new_terms(studies, names),
        **_too_many(studies),
        "features": " and ".join(names),
        "symbols": "x₁ runs" if len(names) == 1 else "x₁ and x₂ run",
        "negative": classes[0],
        "positive": classes[1],
        "split": f"The model will learn from {how_many(data, 'row')}. "
        f"Another {how_many(most.held, 'row')} are held out, to test it.",
        "scope": studies.scenario.caption,
        "line": percent(line.accuracy),
        "line_loss": number(line.loss, 3),
        "commoner": classes[shares.argmax()],
        "baseline": percent(shares.max()),
    }
