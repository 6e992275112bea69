"""Lesson prose, style sheets, browser glue and sample tables."""

from importlib.resources import files


def read_text(path: str) -> str:
    return files(__name__).joinpath(path).read_text(encoding="utf-8")
