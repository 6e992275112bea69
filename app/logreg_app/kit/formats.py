"""Numbers as they are shown."""

import math
import re

from logreg_app.parameters import write_number

_EXPONENT = re.compile(r"e\+?(-?)0*(?=\d)")


def number(value: float, places: int = 2) -> str:
    """With a true minus sign, never as -0.00, and never so long that it breaks a layout."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    return _tidy(f"{value:z.{places}f}" if abs(value) < 1e6 else f"{value:.2e}")


def gap(value: float, floor: float, places: int = 3) -> str:
    """The difference between two figures as they are shown, so that the three add up."""
    return number(round(value, places) - round(floor, places), places)


def signed(value: float, places: int = 2) -> str:
    """As a later term of a sum: "+ 0.64" or "− 5.79"."""
    text = number(value, places)
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


def _tidy(text: str) -> str:
    """1e+06 as 1e6, with true minus signs."""
    return (_EXPONENT.sub(r"e\1", text) if "e" in text else text).replace("-", "−")


def plain(value: float) -> str:
    """With no more digits than it needs."""
    if math.isinf(value):
        return number(value)
    return _tidy(f"{value:,.0f}" if 1e5 <= abs(value) < 1e13 else f"{value:z.6g}")


def exact(value: float) -> str:
    """With every digit, so that it reads back as the same number."""
    return _tidy(write_number(value))


def percent(share: float | None, places: int = 1) -> str:
    """0.655 as 65.5%, and None as a dash."""
    return "–" if share is None else f"{100 * share:.{places}f}%"


def percents(*shares: float) -> list[str]:
    """Chances as whole percents, or with the places that keep them from 0, 100 and each other."""
    for places in range(6):
        texts = [percent(share, places) for share in (0, 1, *shares)]
        if len(set(texts)) == len(texts):
            break
    return texts[2:]


def chance(p: float, places: int = 3) -> str:
    """A probability, which a finite score never makes exactly 0 or 1."""
    least = 10.0**-places
    if p < least / 2:
        return f"< {least:.{places}f}"
    return f"> {1 - least:.{places}f}" if p > 1 - least / 2 else f"{p:.{places}f}"


def equals_chance(p: float, places: int = 3) -> str:
    text = chance(p, places)
    return text if text[0] in "<>" else f"= {text}"


def weight(value: float, places: int = 2) -> str:
    """A weight as it was typed, or else rounded; a small one keeps two digits."""
    if len(write_number(value).lstrip("-")) <= 8 and round(value, places) != value:
        return exact(value)
    if 0 < abs(value) < 10.0**-places / 2:
        return _tidy(f"{value:.1e}")
    return number(value, places)


def shortened(name: str, most: int = 24) -> str:
    """Cut in the middle, since long names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def round_up(value: float) -> float:
    """The next of 1, 2, 3, 5, 10, 20, ...: an axis that grows in these jumps seldom moves."""
    scale = 10.0 ** math.floor(math.log10(value))
    return next(lead * scale for lead in (1, 2, 3, 5, 10, 20) if lead * scale >= value)


def significant(value: float, count: int) -> float:
    """The number that `count` significant digits leave, to go on calculating with."""
    return float(f"{value:.{count}g}")


def digits(value: float, count: int) -> str:
    """To so many significant digits."""
    if math.isinf(value) or not value:
        return plain(value)
    if not 1e-4 <= abs(value) < 1e6:
        return _tidy(f"{value:.{min(count, 3) - 1}e}")
    return number(value, max(count - 1 - math.floor(math.log10(abs(value))), 0))
