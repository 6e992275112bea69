"""A Bokeh session's websocket, as a plain line between a page and Python.

The course has no Bokeh models on the server. To pass its messages off as changes to one would
cost more than drawing a frame does: a lock, a thread, two encodings and a receipt for each.
"""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Any

from bokeh.document import Document
from tornado.websocket import WebSocketClosedError, WebSocketHandler

Receive = Callable[[dict[str, Any]], None]


def stop_batching(connection: Any) -> None:
    # With Nagle's algorithm on, back-to-back frames stall at 20 a second. Panel 1.9 has no
    # option for this, and later ones leave it to a flag, so the socket is reached directly.
    if isinstance(connection._socket, WebSocketHandler):  # under ASGI, asyncio has done it
        connection._socket.set_nodelay(True)


class Line:
    def __init__(self, connection: Any) -> None:
        self._connection, self._loop = connection, asyncio.get_running_loop()
        self._writes: set[asyncio.Task[None]] = set()
        stop_batching(connection)

    @property
    def is_open(self) -> bool:
        """False once the tab has closed, or the server has been told to stop."""
        return self._connection._session is not None and self._loop.is_running()

    def send(self, text: str) -> None:
        """From any thread. Texts arrive in the order in which each thread sent them."""
        if asyncio._get_running_loop() is not self._loop:
            with suppress(RuntimeError):  # the server has stopped
                self._loop.call_soon_threadsafe(self.send, text)
            return
        self._writes.add(write := self._loop.create_task(self._write(text)))
        write.add_done_callback(self._writes.discard)

    async def _write(self, text: str) -> None:
        with suppress(WebSocketClosedError):
            await self._connection._socket.write_message(text)


def accept_lines(document: Document, connect: Callable[[Line], Receive]) -> None:
    """After a page's greeting, the content of each of its messages goes to `connect`'s result."""
    receivers: dict[object, Receive] = {}

    async def receive(message: Any, connection: Any) -> None:
        if connection not in receivers:
            receivers[connection] = connect(Line(connection))
        receivers[connection](message.content)

    def take_over(_: object) -> None:
        context: Any = document.session_context
        context.session._handle_patch = receive

    document.on_message("course", take_over)
