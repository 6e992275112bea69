"""Every color, for plots and style sheets alike."""

# Each role's color in the light theme and in the dark one. No two light colors are the same,
# because a plot is themed by swapping each for its partner.
THEMED = {
    "paper": ("#fdfcfa", "#14181f"),
    "card": ("#f3f1ec", "#1f252f"),
    "rule": ("#dfdcd4", "#333b48"),
    "edge": ("#7f8694", "#7d8797"),
    "muted": ("#535c6d", "#aab3c2"),
    "ink": ("#19202e", "#f0f2f6"),
    "negative-ink": ("#14589f", "#82b9f7"),
    "positive-ink": ("#a34a00", "#ffad5e"),
    "guide": ("#6c3bb5", "#c5a5f7"),
}
PAPER, RULE, EDGE, MUTED, INK = (
    THEMED[role][0] for role in ("paper", "rule", "edge", "muted", "ink")
)
NEGATIVE_INK, POSITIVE_INK, GUIDE = (
    THEMED[role][0] for role in ("negative-ink", "positive-ink", "guide")
)

# Classes keep their color in both themes, and always have a shape of their own too.
CLASS_COLORS = (
    *("#2b7fdb", "#f2851d", "#9a63d8", "#e6c319", "#3fc1d1"),
    *("#e883bd", "#8c6239", "#8a94a6", "#2c3f9e", "#f5c79a"),
)
CLASS_MARKERS = ("circle", "square", "triangle", "diamond", "inverted_triangle", "hex", "plus")
NEGATIVE, POSITIVE = CLASS_COLORS[:2]
# For a saved or printed picture: in grayscale, one class is dark and the other light.
ON_PAPER = {PAPER: "#ffffff", NEGATIVE: "#1659ad", POSITIVE: "#ffa840"}

DEEPEST_SHADE = 0.5  # opacity where the model is certain


def class_color(label: int) -> str:
    """Blue for class 0, orange for class 1, and so on."""
    return CLASS_COLORS[label % len(CLASS_COLORS)]


def class_marker(label: int) -> str:
    """A circle for class 0, a square for class 1, and so on."""
    return CLASS_MARKERS[label % len(CLASS_MARKERS)]


def faded(color: str, opacity: float) -> str:
    """Opacity is from 0 to 1."""
    return f"{color}{round(255 * opacity):02x}"


def shade(p: float) -> str:
    """Blue at p = 0, clear at 0.5 and orange at 1."""
    return faded(POSITIVE if p > 0.5 else NEGATIVE, DEEPEST_SHADE * abs(2 * p - 1))


def style_sheet() -> str:
    light = "".join(f"--{role}:{colors[0]};" for role, colors in THEMED.items())
    dark = "".join(f"--{role}:{colors[1]};" for role, colors in THEMED.items())
    ramp = ",".join(shade(p) for p in (0, 0.5, 1))
    fixed = f"--negative:{NEGATIVE};--positive:{POSITIVE};--ramp:linear-gradient(90deg,{ramp});"
    return f":root{{{light}{fixed}}}:root[data-theme=dark]{{{dark}color-scheme:dark}}"
