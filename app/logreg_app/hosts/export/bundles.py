"""Files wrapped as scripts: the only kind that a page can load from a disk or a sandboxed frame.

A bundle is a line of JSON that lists paths and sizes, followed by the contents. It is gzipped,
cut into pieces so that progress can be shown, and written in base64. js/worker.js reads it.
"""

import base64
import gzip
import hashlib
import json

from logreg_app.hosts.export import Files

_PIECE_BYTES = 600_000


def named_by_content(stem: str, script: bytes) -> str:
    """So that a browser's cache never mixes two exports, and a new one replaces no old script."""
    return f"lab/{stem}-{hashlib.sha256(script).hexdigest()[:12]}.js"


def as_scripts(name: str, files: Files) -> Files:
    """The pieces of one bundle, in order."""
    paths = sorted(files)
    listing = json.dumps([[path, len(files[path])] for path in paths]).encode()
    packed = gzip.compress(b"".join([listing, b"\n", *map(files.__getitem__, paths)]), 9, mtime=0)
    starts = range(0, len(packed), _PIECE_BYTES)
    texts = (base64.b64encode(packed[start : start + _PIECE_BYTES]).decode() for start in starts)
    return dict(as_script(f"{name}-{index}", text) for index, text in enumerate(texts))


def as_script(stem: str, value: object) -> tuple[str, bytes]:
    """The path and contents of a script that hands js/parcels.js this value."""
    script = f"document.currentScript.piece = {json.dumps(value)};\n".encode()
    return named_by_content(stem, script), script
