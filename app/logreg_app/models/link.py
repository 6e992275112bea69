"""A lesson's settings to a query string and back. docs/links.md gives the format."""

from urllib.parse import parse_qsl, urlencode

from logreg_app.models.settings import Settings
from logreg_app.refusal import Refusal

LONGEST_LINK = 20_000


def link_values(settings: Settings) -> dict[str, str]:
    return {name: setting.get() for name, setting in settings.items() if setting.in_link}


def write_link(settings: Settings, defaults: dict[str, str]) -> str:
    written: dict[str, str] = {}
    for name, text in link_values(settings).items():
        if text != defaults.get(name) or (written and settings[name].follows):
            written[name] = text
    return urlencode(written)


def read_link(settings: Settings, query: str) -> list[str]:
    if len(query) > LONGEST_LINK:
        return [
            f"This link is over {LONGEST_LINK:,} characters long, so its settings were not used."
        ]
    return apply_values(settings, query)


def apply_values(settings: Settings, query: str) -> list[str]:
    """Applies them in the settings' own order, and returns a notice for each value not used."""
    given = {name.lower(): text for name, text in parse_qsl(query, keep_blank_values=True)}
    notices = []
    for name, setting in settings.items():
        if setting.in_link and name.lower() in given:
            try:
                setting.set(given[name.lower()])
            except Refusal as refusal:
                reason = str(refusal).rstrip(".")
                notices.append(f"The link’s {name} is back at its default: {reason}.")
    return notices
