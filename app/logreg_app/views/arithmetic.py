"""The model written out: its equation, and one example worked through."""

from collections.abc import Sequence

from markupsafe import Markup

from logreg_app.kit import formats, join, symbol, tag
from logreg_app.training.snapshot import Snapshot

_Z, _P = symbol("z"), symbol("p")
_EQUATION = join([tag("span", _Z, " = {}"), tag("span.aside", _P, " = σ(", _Z, ")")])
_TERMS = [f"<b>{{}}</b> {symbol('x', index)}" for index in (1, 2)]


def equation(weights: Sequence[str], bias: str, has_more: bool) -> Markup:
    """From numbers as their boxes show them. `has_more` stands for features not in view."""
    terms = [term.format(w) for term, w in zip(_TERMS, weights, strict=False)]
    total = " + ".join([*terms, *["…"] * has_more, f"<b>{bias}</b>"])
    return Markup(str(_EQUATION).format(total.replace("+ <b>−", "− <b>")))


def worked_example(snapshot: Snapshot, row: int) -> Markup:
    """Products, z, p, decision and loss for one row, with digits enough to check by hand."""
    x, model, classes = snapshot.data.X[row], snapshot.model, snapshot.data.classes
    truth, called = snapshot.data.y[row], snapshot.predicted[row]
    outcome = "which is right" if truth == called else f"but it is {classes[truth]}"
    loss = tag("b", formats.number(snapshot.losses[row], 3))
    verdict = "is called ", tag("b", classes[called]), f", {outcome}. Its loss is ", loss, "."
    if not model.binary:
        return tag("span", "It ", *verdict)
    score, chance = formats.number(snapshot.z[row], 3), formats.equals_chance(snapshot.p[row])
    outcome_line = tag("span", _P, " ", tag("b", chance), ", so it ", *verdict)
    if len(x) > 2:  # too many products to write out
        return join([tag("span", _Z, " = ", tag("b", score)), outcome_line])

    def written_sum(values: Sequence[float], factors: Sequence[str], places: int) -> str:
        first, *rest = values
        texts = [formats.number(first, places), *(formats.signed(v, places) for v in rest)]
        return " ".join(text + factor for text, factor in zip(texts, factors, strict=True))

    weights, terms = model.flat.tolist(), [*(model.w * x), float(model.b)]
    places = 2 if all(round(v, 2) == v for v in weights) else 4
    products = written_sum(weights, [*(f" × {formats.plain(value)}" for value in x), ""], places)
    adds_up = round(sum(round(v, 3) for v in terms), 3) == round(snapshot.z[row], 3)
    total = f" = {products} = {written_sum(terms, [''] * len(terms), 3)} {'=' if adds_up else '≈'} "
    return join([tag("span", _Z, total, tag("b", score)), outcome_line])
