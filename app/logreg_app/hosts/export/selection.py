"""Some of the course's lessons, in an instructor's own order."""

import re
from collections.abc import Sequence
from typing import Any

from logreg_app.course.catalog import Course
from logreg_app.hosts.export import ExportError

_LESSON_LINK = re.compile(r'<a [^>]*\bdata-lesson="([\w-]+)"[^>]*>(.*?)</a>', re.DOTALL)


def _slugs(course: Course, names: Sequence[str]) -> list[str]:
    """`Log loss` will do for `log-loss`."""
    slugs = ["-".join(name.lower().replace("_", " ").split()) for name in names]
    choices = f"Choose from {', '.join(course.titles)}."
    if not slugs:
        raise ExportError(f"--lessons names no lesson. {choices}")
    for name, slug in zip(names, slugs, strict=True):
        if slug not in course.titles:
            raise ExportError(f"There is no lesson named {name!r}. {choices}")
        if slugs.count(slug) > 1:
            raise ExportError(f"--lessons names {slug} more than once.")
    return slugs


class Selection(Course):
    def __init__(self, whole: Course, names: Sequence[str]) -> None:
        slugs = _slugs(whole, names)
        super().__init__([whole.files[slug] for slug in slugs if slug in whole.files], whole.table)
        self.titles = {slug: self.titles[slug] for slug in slugs}
        self.landing = slugs[0]

    @property
    def outline(self) -> dict[str, dict[str, str]]:
        """One list, since the usual groups would undo the order."""
        about = {slug: words for group in super().outline.values() for slug, words in group.items()}
        return {"Lessons": {slug: about[slug] for slug in self.titles}}

    def _lay_out(self, slug: str, on_table: bool = False) -> dict[str, Any]:
        """A link to a lesson that was left out becomes plain words."""
        layout = super()._lay_out(slug, on_table)
        html = _LESSON_LINK.sub(
            lambda link: link[0] if link[1] in self.titles else link[2], layout["html"]
        )
        return layout | {"html": html}
