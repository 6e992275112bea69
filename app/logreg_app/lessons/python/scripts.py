"""The downloads: two self-contained scripts that fit all the logins, and what they print."""

import numpy as np

from logreg_app.sklearn_code import model_lines
from logreg_app.training.snapshot import Snapshot
from logreg_core.datasets import Dataset
from logreg_core.model import sigmoid
from logreg_core.penalty import Penalty

NEW_LOGIN = (4, 7.5)

_SHRINKING = {
    None: "",
    "l2": "    w = w / (1 + rates / (C * len(y)))  # L2 shrinks every weight\n",
    "l1": "    w = np.sign(w) * np.maximum(abs(w) - rates / (C * len(y)), 0)  # L1 can reach 0\n",
}


def data_lines(data: Dataset) -> str:
    return f"""\
# {len(data.y)} synthetic logins; y is 1 for a compromised account.
failed = {data.X[:, 0].astype(int).tolist()}
risk = {data.X[:, 1].tolist()}
y = np.array({data.y.tolist()})
X = np.column_stack([failed, risk])
"""


_REPORT = f"""\
print(f"w1 = {{w[0]:z.3f}}, w2 = {{w[1]:z.3f}}, b = {{b:z.3f}}")
print(f"accuracy = {{np.mean(predicted == y):.1%}}, log loss = {{loss:.3f}}")
print(f"p(compromised) for {list(NEW_LOGIN)} = {{p_new:.3f}}")
"""


def expected_output(fitted: Snapshot) -> str:
    p_new = sigmoid(fitted.model.scores(np.array(NEW_LOGIN)))
    w1, w2, b = fitted.model.flat
    return (
        f"w1 = {w1:z.3f}, w2 = {w2:z.3f}, b = {b:z.3f}\n"
        f"accuracy = {fitted.accuracy:.1%}, log loss = {fitted.loss:.3f}\n"
        f"p(compromised) for {list(NEW_LOGIN)} = {p_new:.3f}\n"
    )


def sklearn_script(data: Dataset, penalty: Penalty) -> str:
    imports, _, model = model_lines(penalty).partition("\n\n")
    return f"""\
import numpy as np
{imports}
from sklearn.metrics import log_loss

{data_lines(data)}
{model}model.fit(X, y)

w, b = model.coef_[0], model.intercept_[0]
predicted = model.predict(X)  # 1 where p > 0.5
loss = log_loss(y, model.predict_proba(X)[:, 1])  # column 1 is p(compromised)
p_new = model.predict_proba([{list(NEW_LOGIN)}])[0, 1]
{_REPORT}"""


def numpy_script(data: Dataset, penalty: Penalty, converges: bool) -> str:
    strength = f"C = {float(penalty.C)!r}\n" if penalty.kind else ""
    return f"""\
import numpy as np

{data_lines(data)}

def sigmoid(z):
    return 1 / (1 + np.exp(-z))


{strength}center = X.mean(axis=0)
rates = 3 / X.var(axis=0)  # a wide feature takes smaller steps
w, b = np.zeros(2), 0.0
for step in range({5_000_000 if converges else 10_000:_}):
    before = np.append(w, b)
    error = sigmoid((X - center) @ w + b) - y
    w = w - rates * (error @ (X - center)) / len(y)
{_SHRINKING[penalty.kind]}    b = b - 3 * error.mean()
    if abs(np.append(w, b) - before).max() < 1e-10:
        break
b = b - center @ w  # back to the features as they were

z = X @ w + b
predicted = z > 0
loss = np.mean(np.logaddexp(0, z) - y * z)
p_new = sigmoid(np.array({list(NEW_LOGIN)}) @ w + b)
{_REPORT}"""
