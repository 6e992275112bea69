"""A lesson's settings to a query string and back. docs/links.md gives the format."""

from collections.abc import Mapping, Sequence
from urllib.parse import parse_qsl, unquote, urlencode

from logreg_app.parameters import Numbered, Parameter, set_text, text_of
from logreg_app.refusal import Refusal

LONGEST_LINK = 1_000_000


def texts(settings: Sequence[Parameter]) -> dict[str, str]:
    return {setting.name: text_of(setting) for setting in settings}


def write_link(settings: Sequence[Parameter], defaults: Mapping[str, str]) -> str:
    written: dict[str, str] = {}
    for setting in settings:
        text = text_of(setting)
        # What a column's number defaults to depends on the settings before it.
        if text != defaults.get(setting.name) or (
            written and text and isinstance(setting, Numbered)
        ):
            written[setting.name] = text
    return urlencode(written)


def read_link(settings: Sequence[Parameter], query: str) -> list[str]:
    """Applies its values in the settings' own order, and returns a notice for each one not used."""
    if len(query) > LONGEST_LINK:
        return [f"This link is over {LONGEST_LINK:,} characters, so its settings were not used."]
    given = {name.lower(): text for name, text in parse_qsl(query, keep_blank_values=True)}
    notices = []
    for setting in settings:
        text = given.get(setting.name.lower())
        try:
            if text is not None and text != text_of(setting):
                set_text(setting, text)
        except Refusal as refusal:
            notices.append(f"The link’s {setting.name} is back at its default: {refusal.reason}.")
    return notices


def read_events(text: str) -> list[tuple[str, str]]:
    """What a "try this" phrase does, such as `restore&rate=0.3&step`."""
    pairs = (event.partition("=") for event in text.split("&") if event)
    return [(name, unquote(value)) for name, _, value in pairs]
