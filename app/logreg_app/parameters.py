"""Param parameters to and from text, which is how a control or a link carries them."""

import numbers
import re
import unicodedata
from collections.abc import Callable
from typing import Any

import param

from logreg_app.refusal import Refusal

Parameter = Any  # one of an instance's parameters, as `lesson.param.z` gives it

# Far beyond any useful weight, and small enough that no product or square overflows.
LARGEST_NUMBER = 1e100

_NUMBER = re.compile(r"[+-]?(\d+[.,]?\d*|[.,]\d+)(e[+-]?\d+)?", re.ASCII | re.IGNORECASE)
_GROUPED = re.compile(
    r"[+-]?[1-9]\d{0,2}(?P<group>[, '’])\d{3}((?P=group)\d{3})*(\.\d*)?", re.ASCII
)
_DECORATION = re.compile(r"^[^=≈]*[=≈]|^~|[$€£¥]")  # as in "p = 0.5", "≈0.18" and "$1900"
_YES_OR_NO = {"1": True, "true": True, "on": True, "0": False, "false": False, "off": False}


class Numbered:
    """Marks a selector whose choices travel by place, which keeps a table's words out of links."""

    __slots__ = ()


def derived(
    kind: type,
    read: Callable[[Any], object],
    write: Callable[[Any, Any], object],
    *,
    numbered: bool = False,
    **options: Any,
) -> Any:
    """A parameter that stores nothing: like a property, it reads and writes other state."""

    def get(self: Any, owner: object, _: type) -> object:
        return self.default if owner is None else read(owner)

    members = {"__slots__": (), "__get__": get, "__set__": lambda _, owner, new: write(owner, new)}
    return type(kind.__name__, (kind, Numbered) if numbered else (kind,), members)(**options)


def declared(*owners: param.Parameterized) -> list[Parameter]:
    """The parameters that hold their state, in the order in which they were declared."""
    own = (owner.param[name] for owner in owners for name in owner.param if name != "name")
    return [parameter for parameter in own if not isinstance(parameter, param.Event)]


def quoted(text: str) -> str:
    return f"“{text[:30]}…”" if len(text) > 30 else f"“{text}”"


def _spellings(part: str) -> list[str]:
    """For Python to read. 1,900 has two: the comma may group thousands, or be a decimal mark."""
    grouped = [re.sub("[, '’]", "", part)] if _GROUPED.fullmatch(part) else []
    return grouped + [part.replace(",", ".")] * bool(_NUMBER.fullmatch(part))


def readings(text: str) -> list[float]:
    """Each number that the text could mean. 0.5, .5, 0,5, 50%, 1/2, ½ and p = 0.5 are all one."""
    plain = " ".join(_DECORATION.sub("", text.strip().replace("−", "-")).split())
    if len(plain) == 1 and unicodedata.name(plain, "").startswith("VULGAR FRACTION"):
        return [unicodedata.numeric(plain)]
    top, *rest = (part.strip() for part in re.sub("%$", "/100", plain).split("/"))
    bottoms = _spellings(rest[0]) if len(rest) == 1 else ["1"] * (not rest)
    pairs = [(float(above), float(below)) for above in _spellings(top) for below in bottoms]
    if not pairs:
        raise Refusal(f"{quoted(text)} is not a number")
    values = [above / below for above, below in pairs if below]
    if not (values := [value for value in values if abs(value) <= LARGEST_NUMBER]):
        raise Refusal(f"{quoted(text)} is beyond ±{LARGEST_NUMBER:g}")
    return values


def parse_number(
    text: str, low: float = -LARGEST_NUMBER, high: float = LARGEST_NUMBER, whole: bool = False
) -> float:
    """The one reading that is within the limits."""
    fitting = [x for x in readings(text) if low <= x <= high and (x.is_integer() or not whole)]
    if not fitting:
        span = f"from {write_number(low)} to {write_number(high)}"
        raise Refusal(f"{quoted(text)} is not a {'whole ' * whole}number {span}")
    if fitting[1:]:
        either = " or ".join(map(write_number, fitting))
        raise Refusal(f"{quoted(text)} could mean {either}; write one of those")
    return int(fitting[0]) if whole else fitting[0]


def write_number(value: Any) -> str:
    """The shortest text that reads back as exactly this number."""
    return repr(float(value) + 0.0).removesuffix(".0").replace("e+", "e")


def _plain(value: object) -> str:
    if isinstance(value, numbers.Real):
        return write_number(value)
    return "" if value is None else str(getattr(value, "__name__", value))


def choices(selector: Parameter) -> dict[str, Any]:
    """What a selector may hold, by its text."""
    objects = list(selector.objects)
    if not isinstance(selector, Numbered):
        return dict(zip(map(_plain, objects), objects, strict=True))
    return {str(place): each for place, each in enumerate(objects, 1)}


def to_text(parameter: Parameter, value: Any) -> str:
    if isinstance(value, float | int | str) and not isinstance(parameter, Numbered):
        return value if isinstance(value, str) else write_number(value)
    if isinstance(parameter, param.Range) and isinstance(value, tuple | list):
        return " to ".join(map(_plain, value))
    several = isinstance(parameter, param.ListSelector) and isinstance(value, tuple | list)
    values = value if several else [value]
    if isinstance(parameter, Numbered):
        places = {each: text for text, each in choices(parameter).items()}
        values = [places.get(each, each) for each in values]
    return "_".join(map(_plain, values))


def text_of(parameter: Parameter) -> str:
    return to_text(parameter, getattr(parameter.owner, parameter.name))


def set_text(parameter: Parameter, text: str) -> None:
    """Raises a Refusal, and changes nothing, if the parameter cannot take it."""
    value = _from_text(parameter, text)
    try:
        setattr(parameter.owner, parameter.name, value)
    except ValueError as error:
        if type(error) is ValueError and getattr(parameter.owner, parameter.name) != value:
            raise Refusal(f"{quoted(text)} is not allowed here") from error  # a rule of Param's
        raise


def _from_text(parameter: Parameter, text: str) -> object:
    if isinstance(parameter, param.ListSelector):
        return [_choice(parameter, part) for part in _split(parameter, text)]
    if isinstance(parameter, param.Selector):
        return None if parameter.allow_None and not text else _choice(parameter, text)
    if isinstance(parameter, param.Boolean):
        if text.strip().lower() not in _YES_OR_NO:
            raise Refusal(f"{quoted(text)} is not 1 or 0")
        return _YES_OR_NO[text.strip().lower()]
    if isinstance(parameter, param.Range):
        ends = text.split("to")
        if len(ends) != 2:
            raise Refusal(f"{quoted(text)} is not a range such as 1 to 5")
        return tuple(sorted(_number(parameter, end) for end in ends))
    return _number(parameter, text) if isinstance(parameter, param.Number) else text


def _number(parameter: Parameter, text: str) -> float:
    low, high = parameter.bounds or (None, None)
    return parse_number(
        text,
        -LARGEST_NUMBER if low is None else low,
        LARGEST_NUMBER if high is None else high,
        whole=isinstance(parameter, param.Integer),
    )


def _split(selector: Parameter, text: str) -> list[str]:
    """At each underscore, except inside a choice that has one of its own."""
    whole = [re.escape(name) for name in choices(selector) if "_" in name]
    return re.findall("|".join([*sorted(whole, key=len, reverse=True), "[^_]+"]), text)


def _choice(selector: Parameter, text: str) -> object:
    known = choices(selector)
    if text in known:
        return known[text]
    for name, value in known.items():
        if name.lower() == text.strip().lower():
            return value
    if isinstance(selector, Numbered):
        raise Refusal(f"{quoted(text)} is not a whole number from 1 to {len(known)}")
    raise Refusal(f"{quoted(text)} is not one of {', '.join(known)}")
