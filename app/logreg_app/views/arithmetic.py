"""The model written out: its equation, its sliders, and one example worked through."""

from collections.abc import Sequence

from markupsafe import Markup

from logreg_app.models.snapshot import Snapshot
from logreg_app.models.weights import flatten
from logreg_app.views import controls, figures
from logreg_app.views.frame import Frame
from logreg_app.views.markup import join, symbol, tag
from logreg_core.arrays import Bias, Floats

WEIGHT_NAMES = ("w1", "w2", "b")
_Z, _P, _X1, _X2 = symbol("z"), symbol("p"), symbol("x", 1), symbol("x", 2)
_EQUATION = tag(
    "span",
    _Z,
    " = ",
    tag("b", "{}"),
    " ",
    _X1,
    " {} ",
    tag("b", "{}"),
    " ",
    _X2,
    " {} ",
    tag("b", "{}"),
) + tag("span.aside", _P, " = σ(", _Z, ")")


def weight_label(index: int, feature: str) -> Markup:
    return join([symbol("w", index), " ", tag("span.aside", feature)])


def weight_sliders(features: Sequence[str], reach: float, bias_reach: float) -> Markup:
    first, second = (
        controls.slider(f"w{i}", f"w{i} ({name})", -reach, reach, 0.01, label=weight_label(i, name))
        for i, name in enumerate(features, 1)
    )
    label = join([symbol("b"), " ", tag("span.aside", "bias")])
    bias = controls.slider("b", "b (bias)", -bias_reach, bias_reach, 0.01, label=label)
    return tag("div.sliders", first, second, bias)


def draw_weights(frame: Frame, w: Floats, b: Bias, reaches: Sequence[float]) -> None:
    values = flatten(w, b).tolist()
    texts = [figures.weight(value) for value in values]
    for name, value, text, reach in zip(WEIGHT_NAMES, values, texts, reaches, strict=True):
        frame.control(name, value, text=text, min=-reach, max=reach)
    terms = [texts[0]]
    for text in texts[1:]:
        terms += ["−" if text.startswith("−") else "+", text.removeprefix("−")]
    frame.html("equation", _EQUATION.format(*terms))


def worked_example(snapshot: Snapshot, row: int) -> Markup:
    """Products, z, p, decision and loss for one row, with digits enough to check by hand."""
    x, w, classes = snapshot.data.X[row], snapshot.w, snapshot.data.classes
    b = float(snapshot.b)

    def written_sum(values: Sequence[float], factors: Sequence[str], places: int) -> str:
        first, *rest = values
        texts = [figures.number(first, places), *(figures.signed(v, places) for v in rest)]
        return " ".join(text + factor for text, factor in zip(texts, factors, strict=True))

    places = 2 if all(round(v, 2) == v for v in (*w, b)) else 4
    times = [f" × {figures.plain(value)}" for value in x]
    products = written_sum([*w, b], [*times, ""], places)
    terms = written_sum([*(w * x), b], [""] * (len(w) + 1), 3)
    adds_up = round(sum(round(v, 3) for v in (*(w * x), b)), 3) == round(snapshot.z[row], 3)
    truth, called = snapshot.data.y[row], snapshot.predicted[row]
    outcome = "which is right" if truth == called else f"but it is {classes[truth]}"
    return join(
        [
            tag(
                "span",
                _Z,
                f" = {products} = {terms} {'=' if adds_up else '≈'} ",
                tag("b", figures.number(snapshot.z[row], 3)),
            ),
            tag(
                "span",
                _P,
                " ",
                tag("b", figures.equals_chance(snapshot.p[row])),
                ", so it is called ",
                tag("b", classes[called]),
                f", {outcome}. Its loss is ",
                tag("b", figures.number(snapshot.losses[row], 3)),
                ".",
            ),
        ]
    )
