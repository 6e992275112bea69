"""Seeded damage to files, links and stored values, for the tests that allow only clear errors.

LOGREG_LAB_ROUNDS=100 makes each of those a long run.
"""

import io
import os
import re
import zipfile
from random import Random
from typing import Any

ROUNDS = int(os.environ.get("LOGREG_LAB_ROUNDS", "2"))

NUMBERS = (
    *("0", "1", "2", "-1", "-0", "7", "0.5", "1e-9", "1e-320", "1e99", "-1e100", "1e308", "1e999"),
    *("400", "65536", "999999999", "4294967296", "9" * 30, "9" * 5000, "nan", "inf", "²", "٣", ""),
)
MARKS = (
    *"\"',;\t\r\n |%$€()<>&=_~:.-+e#\\\0\x1f\x85\xa0\u2028\ufeff−éßİ",
    *("\r\n", '""', "NA", "total", "sep=", "%ff", "%00", "<b>", "1,5", "1.000,5", "2024-02-30"),
)
_VALUES: tuple[Any, ...] = (
    *(None, True, False, 0, 1, -1, 0.5, 10**30, 1e308, 1e-320, 2**53, float("nan"), float("inf")),
    *("", " ", "1", "\ud800", "<b>", "x" * 5000, [], [[]], [None], [0, ""], [-1, "1"], {}),
)
_NUMBER = re.compile(rb"\d+(?:\.\d+)?")


def in_bytes(dice: Random, content: bytes) -> bytes:
    for _ in range(dice.choice([1, 1, 2, 3, 8])):
        start = dice.randrange(len(content) + 1)
        end, new = start + dice.choice([0, 1, 1, 4, 40]), b""
        match dice.randrange(7):
            case 0 | 1 if number := _NUMBER.search(content, start):
                (start, end), new = number.span(), dice.choice(NUMBERS).encode()
            case 2 | 3:
                new = dice.choice(MARKS).encode()
            case 4:
                new = content[start:end] * dice.choice([2, 30])
            case 5:
                new = dice.randbytes(end - start)
            case _ if dice.random() < 0.2:
                end = len(content)
        content = content[:start] + new + content[end:]
    return content


def in_place(dice: Random, content: bytes) -> bytes:
    """For a binary format, where moving anything would spoil it all."""
    changed, used = bytearray(content), [at for at, byte in enumerate(content) if 0 < byte < 255]
    for _ in range(dice.randint(1, 4)):
        at = min(dice.choice(used) + dice.randrange(4), len(content) - 1)
        changed[at] = dice.choice([0, 1, 127, 255, dice.randrange(256)])
    return bytes(changed)


def in_text(dice: Random, text: str) -> str:
    return in_bytes(dice, text.encode()).decode(errors="replace")


def in_zip(dice: Random, content: bytes) -> bytes:
    """One member is damaged, most often a sheet, and the checksums are right."""
    with (
        zipfile.ZipFile(io.BytesIO(content)) as old,
        zipfile.ZipFile(out := io.BytesIO(), "w") as new,
    ):
        names = old.namelist()
        chosen = dice.choices(names, [9 if re.search("sheet|content", n) else 1 for n in names])
        for name in names:
            new.writestr(name, in_bytes(dice, old.read(name)) if name in chosen else old.read(name))
    return out.getvalue()


def in_json(dice: Random, value: Any) -> Any:
    """One part, at any depth, is dropped or becomes something else."""
    if not (value and isinstance(value, dict | list)) or dice.random() < 0.1:
        return dice.choice(_VALUES)
    copy = value.copy()
    key = dice.choice(list(copy)) if isinstance(copy, dict) else dice.randrange(len(copy))
    if dice.random() < 0.1:
        del copy[key]
    else:
        copy[key] = in_json(dice, copy[key])
    return copy
