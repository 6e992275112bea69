"""Logistic regression in NumPy. Read `model`, then `loss`, then `descent`."""

from logreg_core.descent import step, train
from logreg_core.estimator import FitWarning, LogisticRegression
from logreg_core.loss import gradient, log_loss
from logreg_core.metrics import accuracy
from logreg_core.model import logit, predict, probability, score, sigmoid

__all__ = [
    "FitWarning",
    "LogisticRegression",
    "accuracy",
    "gradient",
    "log_loss",
    "logit",
    "predict",
    "probability",
    "score",
    "sigmoid",
    "step",
    "train",
]
