"""A lab in a Panel layout."""

from typing import Any

from bokeh.document import Document
from bokeh.events import Event
from bokeh.model import Model
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from panel.reactive import Reactive
from panel.viewable import Layoutable, Viewable

from logreg_app.hosts.framed import Connect, Conversations
from logreg_app.hosts.line import stop_batching
from logreg_assets import read_text


class LabFrame(JSComponent):
    """The lab in one document. Parameters would be simpler than messages, but wait 20 ms."""

    _esm = read_text("js/host.js")

    def __init__(self, slug: str, connect: Connect, document: Document, **layout: Any) -> None:
        super().__init__(**layout)
        self._document = document
        self.conversations = Conversations(slug, connect, self._send_msg)

    def _process_bokeh_event(self, doc: Document, event: Event) -> None:
        # Panel would also mark the app as busy and then as idle, sixty times a second.
        with set_curdoc(doc):
            self._process_event(event)

    def _handle_msg(self, data: Any) -> None:
        context: Any = self._document.session_context
        if context and data.get("number") == 0:
            for connection in context.session._subscribed_connections:
                stop_batching(connection)
        self.conversations.receive(data)


class LabPane(Reactive):
    """Panel sends a component's messages to every session that shows it, so each gets its own."""

    def __init__(self, slug: str, connect: Connect) -> None:
        super().__init__(name="Lab", sizing_mode="stretch_width", min_width=320, margin=(5, 10))
        self._slug, self._connect = slug, connect
        self._frames: dict[str, LabFrame] = {}

    def _get_model(
        self,
        doc: Document,
        root: Model | None = None,
        parent: Model | None = None,
        comm: Any = None,
    ) -> Model:
        layout = {name: getattr(self, name) for name in Layoutable.param if name != "name"}
        frame = LabFrame(self._slug, self._connect, doc, **layout)
        model = frame._get_model(doc, root, parent, comm)
        ref = (root or model).ref["id"]
        self._frames[ref], self._models[ref] = frame, (model, parent)
        return model

    def _cleanup(self, root: Model | None = None) -> None:
        if root and (frame := self._frames.pop(root.ref["id"], None)):
            del self._models[root.ref["id"]]
            frame.conversations.close()
            frame._cleanup(root)
        super()._cleanup(root)


def lab_pane(slug: str, connect: Connect) -> Viewable:
    return LabPane(slug, connect)
