"""The lessons, in teaching order."""

from functools import cache
from importlib import import_module

from logreg_app.lessons.base import Layout, Lesson

LANDING = "boundary"
TITLES = {
    "sigmoid": "Sigmoid",
    "churn": "Churn",
    "boundary": "Boundary",
    "log-loss": "Log loss",
    "odds": "Odds",
    "threshold": "Threshold",
    "regularization": "Regularization",
    "softmax": "Softmax",
    "python": "Python",
    "your-data": "Your data",
}


def new_lesson(slug: str) -> Lesson:
    """`log-loss` is the class LogLoss in lessons.log_loss, imported on its first visit."""
    module = import_module(f"logreg_app.lessons.{slug.replace('-', '_')}")
    lesson: Lesson = getattr(module, slug.title().replace("-", ""))()
    return lesson


@cache
def layout_of(slug: str) -> Layout:
    return new_lesson(slug).layout()
