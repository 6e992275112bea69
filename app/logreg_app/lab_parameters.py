"""A lesson's parameters as `Lab` offers them: ordinary ones, set with Python's own values."""

from typing import Any

import param

from logreg_app.kit import Parameter
from logreg_app.parameters import Numbered, choices, set_text, to_text
from logreg_app.refusal import Refusal


def plain_copy(source: Parameter, optional: bool) -> Parameter:
    """An ordinary parameter like this one, or None for text that only a link has a use for."""
    about = {"default": getattr(source.owner, source.name), "label": source.label}
    about["allow_None"] = source.allow_None or optional
    kind: Any
    for kind in param.Integer, param.Number, param.Range:
        if isinstance(source, kind):
            return kind(
                bounds=source.bounds, softbounds=source.softbounds, step=source.step, **about
            )
    if isinstance(source, param.Selector):
        choosing: Any = (
            param.ListSelector if isinstance(source, param.ListSelector) else param.Selector
        )
        fixed = not isinstance(source, Numbered)  # a table's columns change with the table
        return choosing(objects=source.names or list(source.objects), check_on_set=fixed, **about)
    return type(source)(**about) if type(source) in (param.Boolean, param.String) else None


def set_value(parameter: Parameter, value: Any) -> None:
    try:
        set_text(parameter, to_text(parameter, value))
    except Refusal as refusal:
        by_name = (
            isinstance(parameter, Numbered)
            and isinstance(value, str)
            and value not in choices(parameter).values()
        )
        reason = (
            f"it must be one of {', '.join(choices(parameter).values())}"
            if by_name
            else refusal.reason
        )
        raise ValueError(f"{parameter.name} cannot be {value!r}: {reason}") from None
