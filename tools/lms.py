"""A stand-in LMS on a loopback port. The npm package scorm-again is its side of SCORM."""

import json
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

_LIBRARY = Path(__file__).parents[1] / "node_modules/scorm-again/dist/scorm12.js"
# Like a fussy host, it knows few kinds of file, and has the wrong idea of their encoding.
_TYPES = {".html": "text/html; charset=iso-8859-1", ".js": "application/x-javascript"}
_FRAME = (
    '<!DOCTYPE html><html lang="en"><title>LMS</title><body style="margin: 0">{}<iframe '
    'title="Lesson" src="{}" style="border: 0; display: block; width:100%; height:100vh"></iframe>'
)
_PLAYER = """<script src="/scorm12.js"></script><script>
window.API = new Scorm12API({ lmsCommitUrl: "/commit/%s", logLevel: 5 });
API.loadFromJSON(%s);
</script>"""
_KEPT = "lesson_status", "lesson_location", "score"


class Lms(ThreadingHTTPServer):
    """`records` holds what was committed, by "assignment/student"."""

    def __init__(self, package: Path) -> None:
        super().__init__(("127.0.0.1", 0), _Pages)
        with zipfile.ZipFile(package) as zipped:
            self.files = {name: zipped.read(name) for name in zipped.namelist()}
        resource = ElementTree.fromstring(self.files["imsmanifest.xml"]).find(".//{*}resource")
        self.entry = resource.get("href")
        self.records: dict[str, Any] = {}
        self.refusing, self.mode = False, "normal"
        self.url = f"http://127.0.0.1:{self.server_port}"

    def launch_data(self, key: str) -> dict[str, Any]:
        record = self.records.get(key, {"core": {}})
        core = {name: record["core"][name] for name in _KEPT if name in record["core"]}
        core |= {"student_id": key.split("/")[1], "credit": "credit", "lesson_mode": self.mode}
        return {"cmi": {"core": core, "suspend_data": record.get("suspend_data", "")}}


class _Pages(BaseHTTPRequestHandler):
    server: Lms

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send(self, content: bytes, kind: str = ".html", status: int = 200) -> None:
        self.send_response(status)
        self.send_header("Content-Type", _TYPES.get(kind, "application/octet-stream"))
        self.send_header("X-Content-Type-Options", "nosniff")
        self.end_headers()
        self.wfile.write(content)

    def do_GET(self) -> None:
        """/play/KEY frames the package twice over; /popup/KEY opens it in a window."""
        lms, (place, _, rest) = self.server, self.path[1:].split("?")[0].partition("/")
        assignment, _, path = rest.partition("/")
        content = f"/files/{assignment}/{lms.entry}?launch=7"
        if place in ("play", "popup"):
            player = _PLAYER % (rest, json.dumps(lms.launch_data(rest)))
            opener = f"{player}<button onclick=\"window.open('{content}')\">Open</button>"
            page = _FRAME.format(player, f"/inner/{rest}") if place == "play" else opener
            self._send(page.encode())
        elif place == "inner":
            self._send(_FRAME.format("", content).encode())
        elif place == "scorm12.js":
            self._send(_LIBRARY.read_bytes(), ".js")
        elif place == "files" and path in lms.files:
            self._send(lms.files[path], Path(path).suffix)
        else:
            self._send(b"", status=404)

    def do_POST(self) -> None:
        sent = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if not self.server.refusing:
            self.server.records[self.path.removeprefix("/commit/")] = sent["cmi"]
        self._send(b"{}", status=503 if self.server.refusing else 200)


@contextmanager
def hosting_package(package: Path) -> Iterator[Lms]:
    with Lms(package) as lms:
        threading.Thread(target=lms.serve_forever, daemon=True).start()
        try:
            yield lms
        finally:
            lms.shutdown()
