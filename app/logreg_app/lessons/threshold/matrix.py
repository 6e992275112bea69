"""The four outcomes, in our words and in a textbook's."""

from markupsafe import Markup

from logreg_app.kit import formats, join, table, tag
from logreg_core.metrics import Outcomes


def confusion_matrix(counts: Outcomes, named: bool) -> Markup:
    def cell(count: int, words: str, name: str) -> Markup:
        kind, ending = "good" if name.startswith("true") else "bad", "" if count == 1 else "s"
        standard = tag("small", f" {name}{ending}") if named else ""
        return tag(
            f"span.outcome.{kind}",
            tag("b", count),
            tag("span", " ", words.format(ending), standard),
        )

    allowed, false_alarms, missed, caught = counts
    rows = [  # laid out as the histograms are
        [
            "attack",
            cell(missed, "attack{} missed", "false negative"),
            cell(caught, "attack{} caught", "true positive"),
        ],
        [
            "normal",
            cell(allowed, "normal allowed", "true negative"),
            cell(false_alarms, "false alarm{}", "false positive"),
        ],
    ]
    return table([tag("span.unseen", "truth"), "no alert", "alert"], rows, "matrix")


def standard_scores(counts: Outcomes) -> Markup:
    allowed, false_alarms, missed, caught = counts
    lines = (
        ("sensitivity", f"{caught} / {caught + missed}", formats.percent(counts.recall)),
        (
            "specificity",
            f"{allowed} / {allowed + false_alarms}",
            formats.percent(counts.specificity),
        ),
        (
            "F1",
            f"{2 * caught} / ({2 * caught} + {missed} + {false_alarms})",
            formats.number(counts.f1 or 0, 3),
        ),
    )
    return join(
        tag("span", f"{name} = {sum_} = ", tag("b", value), " ") for name, sum_, value in lines
    )
