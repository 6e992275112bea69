"""A lab in Jupyter, Colab, VS Code or marimo."""

import anywidget

from logreg_app.hosts.framed import Connect, Conversations
from logreg_assets import read_text


class LabWidget(anywidget.AnyWidget):
    _esm = read_text("js/host.js")
    _conversations: Conversations | None = None

    def __init__(self, slug: str, connect: Connect) -> None:
        super().__init__()
        conversations = self._conversations = Conversations(slug, connect, self.send)
        self.on_msg(lambda _widget, message, _buffers: conversations.receive(message))

    def close(self) -> None:
        if self._conversations:
            self._conversations.close()
        super().close()

    def __repr__(self) -> str:
        """What a saved notebook shows in the lab's place."""
        return "Run this cell to show the Logistic Regression Lab."


def lab_widget(slug: str, connect: Connect) -> LabWidget:
    return LabWidget(slug, connect)
