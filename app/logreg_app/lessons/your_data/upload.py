"""A file that arrives in pieces, small enough that none can drop the connection."""

from base64 import b64decode
from typing import NamedTuple

from logreg_app.tables.limits import TableError, check_bytes


class File(NamedTuple):
    name: str
    content: bytes
    number: int = 0  # the browser's count of the files it has sent; 0 is the shipped sample


class Upload:
    def __init__(self) -> None:
        self._content = bytearray()

    def add(self, start: int, text: str) -> int:
        """Takes one piece, and returns how many bytes have arrived."""
        if start == 0:
            self._content = bytearray()
        piece = b64decode(text)
        check_bytes(start + len(piece))
        if start == len(self._content):
            self._content += piece
        return len(self._content)

    def finish(self, name: str, size: int, number: int) -> File:
        content, self._content = bytes(self._content), bytearray()
        check_bytes(size)
        if len(content) != size:
            raise TableError("Only part of the file arrived. Choose it again.")
        return File(name, content, number)
