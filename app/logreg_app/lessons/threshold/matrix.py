"""The four outcomes, in our words and in a textbook's."""

from typing import NamedTuple

from markupsafe import Markup

from logreg_app.kit import formats, join, table, tag
from logreg_app.views.wording import amount
from logreg_core.metrics import Outcomes

STANDARD = "true negative{}", "false positive{}", "false negative{}", "true positive{}"


class Words(NamedTuple):
    """Pairs go by class, and fours as Outcomes does. A plural's s goes at the {}."""

    truths: tuple[str, ...]
    calls: tuple[str, ...]
    cells: tuple[str, ...]  # of the matrix
    corners: tuple[str, ...]  # of the histograms
    rate: str  # across the ROC curve
    never: str  # the button that sets the threshold to 1


def agreeing(count: float, name: str) -> str:
    return name.format("" if count == 1 else "s")


def confusion_matrix(counts: Outcomes, words: Words, named: bool) -> Markup:
    def cell(count: float, ours: str, name: str) -> Markup:
        standard = tag("small", " ", agreeing(count, name)) if named and ours != name else ""
        return tag(
            "span.outcome.good" if name.startswith("true") else "span.outcome.bad",
            tag("b", amount(count)),
            tag("span", " ", agreeing(count, ours), standard),
        )

    cells = list(map(cell, counts, words.cells, STANDARD))
    rows = [[words.truths[1], *cells[2:]], [words.truths[0], *cells[:2]]]  # as the histograms are
    return table([tag("span.unseen", "truth"), *words.calls], rows, "matrix")


def standard_scores(counts: Outcomes) -> Markup:
    allowed, false_alarms, missed, caught = counts
    lines = (
        (
            "sensitivity",
            f"{amount(caught)} / {amount(caught + missed)}",
            formats.percent(counts.recall),
        ),
        (
            "specificity",
            f"{amount(allowed)} / {amount(allowed + false_alarms)}",
            formats.percent(counts.specificity),
        ),
        (
            "F1",
            "{0} / ({0} + {1} + {2})".format(*map(amount, (2 * caught, missed, false_alarms))),
            formats.number(counts.f1 or 0, 3),
        ),
    )
    return join(
        tag("span", f"{name} = {sum_} = ", tag("b", value), " ") for name, sum_, value in lines
    )
