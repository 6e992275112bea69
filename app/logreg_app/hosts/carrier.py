"""A Panel component that carries messages. Parameters would be simpler, but wait 20 ms."""

from typing import Any

from bokeh.document import Document
from bokeh.events import Event
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from tornado.websocket import WebSocketHandler


class Carrier(JSComponent):
    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        # Panel would also mark the app as busy and then as idle, sixty times a second.
        with set_curdoc(doc):
            self._process_event(event)


def stop_batching(document: Document) -> None:
    # With Nagle's algorithm on, back-to-back frames stall at 20 a second. Panel 1.9 has no
    # option for this, and later ones leave it to a flag, so the socket is reached directly.
    context: Any = document.session_context
    for connection in context.session._subscribed_connections if context else ():
        if isinstance(connection._socket, WebSocketHandler):  # under ASGI, asyncio has done it
            connection._socket.set_nodelay(True)
