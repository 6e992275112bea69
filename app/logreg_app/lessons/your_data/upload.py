"""A file that arrives in pieces, small enough that none can drop the connection."""

from base64 import b64decode
from typing import NamedTuple

from logreg_app.machine import MACHINE
from logreg_app.refusal import Refusal
from logreg_app.tables.limits import TableError, check_bytes


class File(NamedTuple):
    name: str
    content: bytes
    number: int = 0  # the browser's count of the files it has sent; 0 is the shipped sample


class Upload:
    def __init__(self) -> None:
        self._content, self._refusal = bytearray(), ""
        self.size = 0  # of the whole file, while it is arriving

    def add(self, start: int, size: int, text: str) -> int:
        """Takes one piece, and returns how many bytes have arrived."""
        if start == 0:
            self._content, self._refusal, self.size = bytearray(), "", 0
            try:
                check_bytes(size)
                MACHINE.get().keep(size)
                self.size = size
            except Refusal as refusal:
                self._refusal = refusal.reason  # to be said once, at the end
        piece = b64decode(text)
        if start == len(self._content) and start + len(piece) <= self.size:
            self._content += piece
        return len(self._content)

    def finish(self, name: str, size: int, number: int) -> File:
        content, refusal = bytes(self._content), self._refusal
        self._content, self._refusal, self.size = bytearray(), "", 0
        check_bytes(size)
        if refusal:
            raise Refusal(refusal)
        if len(content) != size:
            raise TableError("Only part of the file arrived. Choose it again.")
        return File(name, content, number)
