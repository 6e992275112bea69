"""The host inside an exported page's worker, which starts before all of its files have arrived.

A file that is still to come is there by name, and empty. Python cannot wait for a download, so
opening one abandons the request. The page fetches it and asks again, as after a lost connection.
"""

import json
import sys
from pathlib import Path
from typing import Any

from logreg_app.course.visit import Post, Visit


class _NotArrived(KeyboardInterrupt):
    """Of a kind that no code takes for a missing module or a damaged table, and carries on."""


class InWorker:
    def __init__(self, post: Post, root: str) -> None:
        """`root` is the folder that the bundles' paths start from."""
        self._visit = Visit(post)
        self._waits = True
        due = json.loads(Path(root, "due.json").read_bytes())
        self._due = {f"{root}/{path}": name for name, paths in due.items() for path in paths}
        sys.addaudithook(self._watch)

    def _watch(self, event: str, given: tuple[Any, ...]) -> None:
        # A compiled module is not opened, but its import names the file.
        if event in ("open", "import") and self._due:
            path = str(given[event == "import"])
            if path in self._due:
                raise (
                    _NotArrived(self._due[path])
                    if self._waits
                    else ImportError(f"{path} did not load")
                )

    def arrived(self, bundle: str) -> None:
        self._due = {path: name for path, name in self._due.items() if name != bundle}
        self._waits = True

    def do_without(self) -> None:
        """Until something arrives, a request that needs a missing file fails."""
        self._waits = False

    def receive(self, text: str) -> str | None:
        """Answers a request, or else returns the name of a bundle that it needs."""
        try:
            self._visit.receive(text)
        except _NotArrived as needed:
            return str(needed)
        return None
