"""Numbers as they are shown."""

import math

from logreg_app.parameters import write_number


def number(value: float, places: int = 2) -> str:
    """With a true minus sign, never as -0.00, and never so long that it breaks a layout."""
    if math.isinf(value):
        return "∞" if value > 0 else "−∞"
    text = f"{value:z.{places}f}" if abs(value) < 1e6 else f"{value:.2e}".replace("e+", "e")
    return text.replace("-", "−")


def gap(value: float, floor: float, places: int = 3) -> str:
    """The difference between two figures as they are shown, so that the three add up."""
    return number(round(value, places) - round(floor, places), places)


def signed(value: float, places: int = 2) -> str:
    """As a later term of a sum: "+ 0.64" or "− 5.79"."""
    text = number(value, places)
    return f"− {text[1:]}" if text.startswith("−") else f"+ {text}"


def plain(value: float) -> str:
    """With no more digits than it needs."""
    if math.isinf(value):
        return number(value)
    return f"{value:z.6g}".replace("e+", "e").replace("-", "−")


def percent(share: float | None, places: int = 1) -> str:
    return "–" if share is None else f"{100 * share:.{places}f}%"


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
    exact = write_number(value)
    if len(exact.lstrip("-")) <= 8 and round(value, places) != value:
        return exact.replace("-", "−")
    if 0 < abs(value) < 10.0**-places / 2:
        return f"{value:.1e}".replace("e-0", "e-").replace("-", "−")
    return number(value, places)


def shortened(name: str, most: int = 24) -> str:
    """Cut in the middle, since long names often differ only at one end."""
    return name if len(name) <= most else f"{name[: most // 2]}…{name[1 - most // 2 :]}"


def round_up(value: float) -> float:
    """The next of 1, 2, 3, 5, 10, 20, ...: an axis that grows in these jumps seldom moves."""
    scale = 10.0 ** math.floor(math.log10(value))
    return next(lead * scale for lead in (1, 2, 3, 5, 10, 20) if lead * scale >= value)


def digits(value: float, count: int) -> str:
    """To so many significant digits."""
    if math.isinf(value) or not value:
        return plain(value)
    if not 1e-4 <= abs(value) < 1e6:
        return (
            f"{value:.{min(count, 3) - 1}e}".replace("e+", "e")
            .replace("e0", "e")
            .replace("e-0", "e-")
            .replace("-", "−")
        )
    return number(value, max(count - 1 - math.floor(math.log10(abs(value))), 0))
