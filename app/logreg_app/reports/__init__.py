"""A table's fit, and what is made of it: the printed result, predictions and a script."""

from logreg_app.reports.cases import Cases, encode_case, encode_table
from logreg_app.reports.fit import Fit, fit_table, is_zero_or_one
from logreg_app.reports.predictions import predictions_csv, score_table
from logreg_app.reports.script import sklearn_script

__all__ = [
    "Cases",
    "Fit",
    "encode_case",
    "encode_table",
    "fit_table",
    "is_zero_or_one",
    "predictions_csv",
    "score_table",
    "sklearn_script",
]
