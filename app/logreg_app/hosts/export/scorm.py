"""A site as a SCORM 1.2 package: one zip file, which an LMS hosts and grades."""

import codecs
import hashlib
import json
import os
import zipfile
from contextlib import suppress
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from logreg_app.course.catalog import Course
from logreg_app.hosts.export import ExportError, Files
from logreg_app.hosts.export.publish import ENTRY
from logreg_app.hosts.export.scratch import scratch_folder

MANIFEST = "imsmanifest.xml"
MOST_QUESTIONS = 175  # whose ticks are sure to fit in the suspend data; see js/suspended.js
_LONGEST_TITLE = 200
_MARK = b"Exported by logreg-lab"  # the zip's comment, by which a later export knows it
_NAMESPACES = {
    "xmlns": "http://www.imsproject.org/xsd/imscp_rootv1p1p2",
    "xmlns:adlcp": "http://www.adlnet.org/xsd/adlcp_rootv1p2",
}


def _code(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def assignment(course: Course) -> dict[str, Any]:
    """What the page must know to keep score. A question's code is its name in the suspend data."""
    questions = {
        slug: {
            each.name: _code(f"{slug} {key}") for key, each in course.open(slug).exercises.items()
        }
        for slug in course.titles
    }
    count = sum(map(len, questions.values()))
    if not 1 <= count <= MOST_QUESTIONS:
        raise ExportError(
            f"These lessons have {count} questions, and a SCORM package grades from 1 to "
            f"{MOST_QUESTIONS}. Choose others with --lessons."
        )
    return {"id": _code(json.dumps(questions)), "questions": questions}


def manifest(course: Course, site: Files) -> bytes:
    def add(parent: Any, name: str, text: str | None = None, **attributes: str) -> Any:
        element = ElementTree.SubElement(parent, name, attributes)
        element.text = text
        return element

    title = f"Logistic regression: {', '.join(course.titles.values())}"
    title = "".join(filter(str.isprintable, title))  # XML has no way to write a control character
    title = title if len(title) <= _LONGEST_TITLE else f"{title[: _LONGEST_TITLE - 1]}…"
    root = ElementTree.Element(
        "manifest", _NAMESPACES, identifier=f"logreg-lab-{_code(title)}", version="1"
    )
    metadata = add(root, "metadata")
    add(metadata, "schema", "ADL SCORM")
    add(metadata, "schemaversion", "1.2")
    course_of = add(
        add(root, "organizations", default="course"), "organization", identifier="course"
    )
    add(course_of, "title", title)
    # An LMS files students' work under the item's identifier, so it must never change.
    add(add(course_of, "item", identifier="homework", identifierref="lab"), "title", title)
    resource = add(
        add(root, "resources"), "resource", identifier="lab", type="webcontent", href=ENTRY
    )
    resource.set("adlcp:scormtype", "sco")
    for path in sorted(site):
        add(resource, "file", href=path)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="UTF-8", xml_declaration=True)


def check_destination(path: Path) -> None:
    if not (path.exists() or path.is_symlink()):
        return
    if path.is_file() and not path.is_symlink():
        with suppress(zipfile.BadZipFile), zipfile.ZipFile(path) as earlier:
            if earlier.comment == _MARK:
                return
    raise ExportError(
        f"{path} is not from an export, so it is left alone. Move it, or choose another name."
    )


def publish(course: Course, site: Files, path: Path) -> None:
    """The file takes its place only once the disk has all of it."""
    # The byte order mark outranks a host that labels every page as Latin-1.
    files = {MANIFEST: manifest(course, site)} | site | {ENTRY: codecs.BOM_UTF8 + site[ENTRY]}
    path.parent.mkdir(parents=True, exist_ok=True)
    with scratch_folder(path.parent) as scratch:
        with (scratch / "draft").open("wb") as draft:
            with zipfile.ZipFile(draft, "w") as package:
                package.comment = _MARK
                for name, content in files.items():
                    entry = zipfile.ZipInfo(name)
                    entry.external_attr = 0o100644 << 16  # a file that a web server may read
                    package.writestr(entry, content, zipfile.ZIP_DEFLATED)
            draft.flush()
            os.fsync(draft.fileno())
        check_destination(path)
        (scratch / "draft").replace(path)
