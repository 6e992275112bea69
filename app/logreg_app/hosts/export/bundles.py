"""Files wrapped as scripts: the only kind that a page can load from a disk or a sandboxed frame.

A bundle is a line of JSON that lists paths and sizes, followed by the contents. It is gzipped,
cut into pieces so that progress can be shown, and written in base64. js/worker.js reads it.
"""

import base64
import gzip
import hashlib
import io
import json
import zipfile

from logreg_app.hosts.export import Files

_PIECE_BYTES = 600_000


def named_by_content(stem: str, script: bytes) -> str:
    """So that a browser's cache never mixes two exports, and a new one replaces no old script."""
    return f"lab/{stem}-{hashlib.sha256(script).hexdigest()[:12]}.js"


def as_scripts(name: str, files: Files) -> Files:
    """The pieces of one bundle, in order."""
    paths = sorted(files)
    listing = json.dumps([[path, len(files[path])] for path in paths]).encode()
    packed = gzip.compress(b"".join([listing, b"\n", *map(files.__getitem__, paths)]), 6, mtime=0)
    scripts = {}
    for index, start in enumerate(range(0, len(packed), _PIECE_BYTES)):
        text = base64.b64encode(packed[start : start + _PIECE_BYTES])
        script = b'document.currentScript.piece = "%s";\n' % text
        scripts[named_by_content(f"{name}-{index}", script)] = script
    return scripts


def as_zip(files: Files) -> bytes:
    """Not compressed: the browser unpacks the whole bundle faster than Python would each file."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path in sorted(files):
            archive.writestr(zipfile.ZipInfo(path), files[path])
    return buffer.getvalue()
