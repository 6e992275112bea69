"""Tidying a user's words, comparing them, and quoting them in messages."""

import re
import unicodedata
from collections.abc import Sequence

from logreg_core.arrays import Indices

# Terminal colors, control characters, zero-width spaces, direction marks and stray BOMs.
_INVISIBLE = re.compile(
    r"\x1b\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\ufeff]"
)


class _Advice(str):
    in_page: str


def advice(start: str, command: str, page: str) -> str:
    """A message that ends by naming an option of the command, or a control of the page."""
    message = _Advice(f"{start} {command}")
    message.in_page = f"{in_page(start)} {page}"
    return message


def in_page(message: str | Exception) -> str:
    """A note or an error, worded for the page."""
    text = message.args[0] if isinstance(message, Exception) and message.args else message
    return text.in_page if isinstance(text, _Advice) else str(message)


def tidy(text: str) -> str:
    """One line, with single spaces and nothing invisible."""
    if text.isascii() and text.isprintable():
        return " ".join(text.split())
    return " ".join(unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).split())


def key(text: str) -> str:
    """What two spellings of one label share: "Yes", " yes" and "YES." all give "yes"."""
    return unicodedata.normalize("NFKC", tidy(text)).casefold().removesuffix(".")


def name_key(text: str) -> str:
    """What two spellings of one column's name share."""
    return key(text).replace("_", " ")


def quoted(text: str) -> str:
    text = tidy(text)
    return f'"{text}"' if len(text) <= 40 else f'"{text[:37]}..."'


def listed(items: Sequence[str], most: int = 12) -> str:
    shown = ", ".join(items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def named_rows(numbers: Indices) -> str:
    """For example "row 4", or "rows 4, 9, 12 and 30 more"."""
    first = ", ".join(map(str, numbers[:3]))
    more = f" and {len(numbers) - 3:,} more" if len(numbers) > 3 else ""
    return f"row {first}" if len(numbers) == 1 else f"rows {first}{more}"
