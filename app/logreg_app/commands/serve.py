"""`logreg-lab`: serve the course."""

import argparse
import contextlib
import errno
import os
import re
import socket
import sys
import webbrowser

from logreg_app.commands import added, data
from logreg_app.hosts import memory

_USUAL_PORT = 5006
_SITE = re.compile(r"(https?://)?(?P<host>[\w*.-]+)(?P<port>:\d+)?(/.*)?")


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--port", type=_port, metavar="N", help=f"default: {_USUAL_PORT}, or a free one if taken"
    )
    parser.add_argument(
        "--address",
        type=_address,
        default="127.0.0.1",
        metavar="A",
        help="default: 127.0.0.1, this machine only; 0.0.0.0 opens it to the network",
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--allow-websocket-origin",
        action="append",
        type=_origin,
        default=[],
        metavar="HOST",
        help="behind a proxy: the public host name or address that visitors use",
    )
    parser.add_argument(
        "--memory",
        type=_megabytes,
        default=os.environ.get(memory.VARIABLE) or None,
        metavar="MB",
        help="for all visitors' tables together; default: half of this machine's, up to 4096",
    )
    added.add_arguments(parser)


def _megabytes(text: str) -> int:
    try:
        return memory.from_megabytes(text)
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def _address(text: str) -> str:
    if not text or ":" in text:
        raise argparse.ArgumentTypeError(f"give an IPv4 address or a host name, not {text!r}")
    return text


def _origin(text: str) -> str:
    """A site as Bokeh compares it with a browser's Origin header, which omits the usual ports."""
    site = _SITE.fullmatch(text.lower())
    if not site:
        raise argparse.ArgumentTypeError(f"give a host name such as lab.example.edu, not {text!r}")
    return site["host"] + ("" if site["port"] in (None, ":443") else site["port"])


def _free_port(address: str, wanted: int | None) -> int:
    try:
        probe = socket.create_server((address, _USUAL_PORT if wanted is None else wanted))
    except OSError as error:
        if wanted is not None or error.errno != errno.EADDRINUSE:
            raise
        probe = socket.create_server((address, 0))
    with probe:
        return int(probe.getsockname()[1])


def run(arguments: argparse.Namespace) -> int:
    try:
        port = _free_port(arguments.address, arguments.port)
    except OSError as error:
        print(f"logreg-lab: cannot listen on {arguments.address}: {error}", file=sys.stderr)
        return 2

    course = added.course_with(arguments)
    data.explain(course)

    from logreg_app.hosts.server import make_server

    public = arguments.address == "0.0.0.0"
    host = "127.0.0.1" if public else arguments.address
    # Opened to the network, it is reached under names that it cannot know.
    origins = ["*"] if public else [f"{name}:{port}" for name in (host, "localhost", "127.0.0.1")]
    server = make_server(
        course,
        arguments.address,
        port,
        origins + arguments.allow_websocket_origin,
        arguments.memory or memory.usual_budget(),
    )
    server.start()

    url = f"http://{host}:{port}/"
    print(f"Logistic Regression Lab is at {url} (Ctrl+C stops it)", flush=True)
    if not arguments.no_browser:
        server.io_loop.run_in_executor(None, webbrowser.open, url)
    with contextlib.suppress(KeyboardInterrupt):
        server.io_loop.start()
    return 0
