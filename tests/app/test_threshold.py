import re

import numpy as np
import pytest
from sklearn.metrics import confusion_matrix, f1_score, precision_score, recall_score
from statsmodels.api import Logit, add_constant

from logreg_app import kit
from logreg_app.lessons.threshold import questions
from logreg_core.datasets import logins


def fitted(kind="overlapping"):
    data = logins(kind)
    return data.y, Logit(data.y, add_constant(data.X)).fit(disp=0).predict()


@pytest.mark.parametrize("kind", ["overlapping", "rare"])
@pytest.mark.parametrize("threshold", [0, 0.3, 0.83, 1])
def test_the_standard_names_and_the_histograms(student, kind, threshold):
    page, (y, p) = student("threshold", f"data={kind}&threshold={threshold}&names=1"), fitted(kind)
    alerts = p > threshold
    tn, fp, fn, tp = confusion_matrix(y, alerts).ravel()
    cells = re.findall(r"(\d+) \D+ ((?:true|false) (?:positive|negative))", page.text("matrix"))
    assert {name: int(count) for count, name in cells} == {
        "true positive": tp,
        "false negative": fn,
        "false positive": fp,
        "true negative": tn,
    }
    assert re.findall(r"= (\d+\.\d+%?)", page.text("standard")) == [
        f"{recall_score(y, alerts):.1%}",
        f"{recall_score(y, alerts, pos_label=0):.1%}",
        f"{f1_score(y, alerts):.3f}",
    ]
    corners = [int(text.split()[0]) for text in page.layer("histograms.outcomes", "text")]
    assert corners == [fn, tp, tn, fp]
    counts = np.array([np.histogram(p[y == k], 10, (0, 1))[0] for k in (0, 1)])
    bars = [np.abs(page.layer(f"histograms.class{k}", "top")) for k in (0, 1)]
    assert np.allclose(bars, counts / counts.max())


def test_the_threshold_is_dragged_on_the_histograms_as_one_step(student):
    page = student("threshold", "view=histograms")
    for kind, x in ("press", 0.312), ("drag", 0.5), ("drag", 0.674):
        page.do("histograms", {"kind": kind, "x": x, "y": 0})
    assert page.layer("histograms.line", "x").tolist() == [0.67, 0.67]
    assert page.do("undo").value("threshold") == 0.3
    assert page.do("histograms", {"kind": "ArrowLeft"}).value("threshold") == 0.29
    assert page.do("histograms", {"kind": "press", "x": 1.02, "y": 0}).value("threshold") == 1


def test_one_picture_shows_at_a_time_and_a_step_chooses_which(student):
    def shown(page):
        parts = "map", "histograms", "standard"
        return [name for name in parts if not page.screen[f"attributes:{name}"]["hidden"]]

    page = student("threshold")
    assert shown(page) == ["map"]
    assert shown(page.do("view", "histograms")) == ["histograms"]
    assert shown(page.do("guide", "map threshold")) == ["map", "standard"]


def test_the_answers_agree_with_scikit_learn():
    y, p = fitted()
    for seed in map(str, range(20)):
        asked = questions.score(kit.Dice(seed))
        counts = list(map(int, re.findall(r"\d+", asked.text)))
        truth, alerts = np.repeat([1, 1, 0, 0], counts), np.repeat([1, 0, 1, 0], counts)
        measure = precision_score if "precision" in asked.text else recall_score
        label = int("specificity" not in asked.text)
        assert asked.answer == pytest.approx(measure(truth, alerts, pos_label=label))

        asked = questions.which_way(kit.Dice(seed))
        old, new = (recall_score(y, p > float(t)) for t in re.findall(r"0\.\d+", asked.text))
        if_recall_falls = "More misses", "Fewer attacks caught", "More attacks,"
        assert old != new and asked.answer.startswith(if_recall_falls) == (new < old)

        asked = questions.costs(kit.Dice(seed))
        miss, alarm = map(int, re.findall(r"\d+", asked.text))
        assert asked.answer * miss == pytest.approx((1 - asked.answer) * alarm)
