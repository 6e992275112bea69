"""Puts a site in a folder that may hold an earlier export, and files that are someone else's.

A record in the folder lists the checksum of every file that was exported. Only a file that still
matches it is ever replaced or deleted.
"""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterable
from pathlib import Path

from logreg_app.hosts.export import ExportError, Files
from logreg_app.hosts.export.scratch import scratch_folder

ENTRY = "index.html"
LICENSES = "LICENSES.txt"
RECORD = "lab/exported.json"
_EXPORTED_PATH = re.compile(r"(lab/)?\w[\w.-]*")
_ELSEWHERE = "Move it, or export to another folder."

Record = dict[str, list[str]]  # a path has two checksums only while it is being replaced


def check_destination(folder: Path, paths: Iterable[str] = (ENTRY, LICENSES)) -> Record:
    """Raises if writing these paths would harm anything. Returns the earlier export's record."""
    for place in folder, folder / "lab":
        if (place.exists() or place.is_symlink()) and not place.is_dir():
            raise ExportError(f"{place} is not a folder. {_ELSEWHERE}")
    record = _read_record(folder / RECORD)
    for path in paths:
        target = folder / path
        if (target.exists() or target.is_symlink()) and not _is_ours(target, record.get(path, [])):
            why = "was changed after the last export" if path in record else "is not from an export"
            raise ExportError(f"{target} {why}, so it is left alone. {_ELSEWHERE}")
    return record


def publish(site: Files, folder: Path) -> None:
    old = check_destination(folder, site)
    new = {path: [_checksum(content)] for path, content in site.items()}
    both = {path: sorted({*old.get(path, []), *new.get(path, [])}) for path in old | new}
    # The record goes first and the page last, so that even a killed export leaves a working site
    # that the next export recognizes.
    ordered = {path: site[path] for path in sorted(site, key=lambda path: path == ENTRY)}
    _write_all({RECORD: _as_json(both)} | ordered, folder)
    for path in old.keys() - new.keys():
        if _is_ours(folder / path, old[path]):
            (folder / path).unlink()
    _write_all({RECORD: _as_json(new)}, folder)


def _write_all(files: Files, folder: Path) -> None:
    """Moves them into place in order, once the disk has taken them all."""
    (folder / "lab").mkdir(parents=True, exist_ok=True)
    with scratch_folder(folder, abandoned_after=0) as staging:
        for index, content in enumerate(files.values()):
            (staging / str(index)).write_bytes(content)
        for index, path in enumerate(files):
            (staging / str(index)).replace(folder / path)


def _read_record(path: Path) -> Record:
    if not (path.exists() or path.is_symlink()):
        return {}
    with contextlib.suppress(ValueError, KeyError, TypeError, AttributeError, IsADirectoryError):
        record: Record = json.loads(path.read_bytes())["logreg-lab"]
        if all(_EXPORTED_PATH.fullmatch(p) and isinstance(s, list) for p, s in record.items()):
            return record
    raise ExportError(f"{path} is not the record of an export. {_ELSEWHERE}")


def _as_json(record: Record) -> bytes:
    return json.dumps({"logreg-lab": record}, indent=1, sort_keys=True).encode()


def _is_ours(path: Path, checksums: list[str]) -> bool:
    return path.is_file() and not path.is_symlink() and _checksum(path.read_bytes()) in checksums


def _checksum(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()
