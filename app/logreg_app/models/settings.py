"""Settings as text, which is how they arrive from a control, a typed box or a link."""

import math
import re
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import param

from logreg_app.refusal import Refusal

# Far beyond any useful weight, and small enough that no product or square overflows.
LARGEST_NUMBER = 1e100

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_YES_OR_NO = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}


class Setting(NamedTuple):
    get: Callable[[], str]
    set: Callable[[str], None]
    in_link: bool = True
    follows: bool = False  # its default depends on the settings before it


Settings = dict[str, Setting]
Actions = dict[str, Callable[[Any], object]]


def quoted(text: str) -> str:
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"


def parse_number(text: str) -> float:
    """Reads 0.5, .5, 0,5, 50% and 1/2 alike."""
    plain = text.strip().replace("−", "-")
    if plain.endswith("%"):
        plain = plain[:-1] + "/100"
    parts = [part.strip() for part in plain.split("/")]
    if len(parts) > 2 or not all(_NUMBER.fullmatch(part) for part in parts):
        raise Refusal(f"{quoted(text)} is not a number")
    for part in filter(_THOUSANDS.fullmatch, parts):
        readings = f"{part.replace(',', '')} or {part.replace(',', '.')}"
        raise Refusal(f"{quoted(text)} could mean {readings}; write one of those")
    top, bottom = (float(part.replace(",", ".")) for part in [*parts, "1"][:2])
    value = top / bottom if bottom else math.inf
    if not abs(value) <= LARGEST_NUMBER:
        raise Refusal(f"{quoted(text)} is beyond ±{LARGEST_NUMBER:g}")
    return value


def parse_within(text: str, low: float, high: float, whole: bool = False) -> float:
    value = parse_number(text)
    if not low <= value <= high or (whole and not value.is_integer()):
        kind = "whole number" if whole else "number"
        span = f"from {write_number(low)} to {write_number(high)}"
        raise Refusal(f"{quoted(text)} is not a {kind} {span}")
    return value


def write_number(value: float) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def _parse(declared: Any, text: str) -> object:
    word = text.strip().lower()
    if isinstance(declared, param.Boolean):
        if word not in _YES_OR_NO:
            raise Refusal(f"{quoted(text)} is not 1 or 0")
        return _YES_OR_NO[word]
    if isinstance(declared, param.Selector):
        if word not in declared.objects:
            raise Refusal(f"{quoted(text)} is not one of {', '.join(declared.objects)}")
        return word
    whole = isinstance(declared, param.Integer)
    low, high = declared.bounds or (-LARGEST_NUMBER, LARGEST_NUMBER)
    value = parse_within(text, low, high, whole)
    return int(value) if whole else value


def _get(owner: param.Parameterized, name: str) -> str:
    value = getattr(owner, name)
    return value if isinstance(value, str) else write_number(value)


def _set(owner: param.Parameterized, name: str, text: str) -> None:
    setattr(owner, name, _parse(type(owner).param[name], text))


def settings_of(owner: param.Parameterized, *names: str) -> Settings:
    """Param parameters as settings, checked against their declared bounds and choices."""
    return {name: Setting(partial(_get, owner, name), partial(_set, owner, name)) for name in names}
