"""Saving a command's files, so that a full disk costs none of the earlier ones."""

import os
import stat
from contextlib import suppress
from pathlib import Path

from logreg_app.refusal import Refusal

_STREAMS = (1, 2)  # the descriptors of the output and of errors


def save(files: dict[Path, bytes]) -> None:
    """Every file is written in full beside its place before any takes that place."""
    drafts: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if not _is_stream(path):
                drafts[path] = _place(path).with_name(f".logreg-lab-{os.urandom(6).hex()}")
                _write_draft(drafts[path], content, _place(path))
        for path, content in files.items():
            if path not in drafts:
                _pour(path, content)
        for path, draft in drafts.items():
            draft.replace(_place(path))
    except BrokenPipeError:
        raise
    except OSError as error:
        kept = " The earlier file is unchanged." if path in drafts and path.exists() else ""
        raise Refusal(f"Cannot save {path}: {error.strerror}.{kept}") from None
    finally:
        for draft in drafts.values():
            with suppress(OSError):
                draft.unlink()


def _place(path: Path) -> Path:
    """A symbolic link stays, and the file that it leads to is replaced."""
    return Path(os.path.realpath(path))


def _own_stream(path: Path) -> int | None:
    """/dev/stdout may lead to a file, which the shell holds open and so must not be replaced."""
    for descriptor in _STREAMS:
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None


def _is_stream(path: Path) -> bool:
    try:
        return not stat.S_ISREG(path.stat().st_mode) or _own_stream(path) is not None
    except FileNotFoundError:
        return False


def _pour(path: Path, content: bytes) -> None:
    descriptor = _own_stream(path)
    with os.fdopen(os.dup(descriptor), "wb") if descriptor else path.open("wb") as stream:
        stream.write(content)


def _write_draft(draft: Path, content: bytes, place: Path) -> None:
    earlier = place.stat() if place.exists() else None
    if earlier:
        place.open("r+b").close()  # a read-only file is not ours to replace
    try:
        file = draft.open("xb")
    except PermissionError as error:
        raise OSError(error.errno, f"{error.strerror} for a new file in {draft.parent}") from None
    with file:
        if earlier:
            with suppress(OSError, AttributeError):  # not everyone may, and Windows cannot
                os.chown(draft, earlier.st_uid, earlier.st_gid)
            draft.chmod(earlier.st_mode)
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
