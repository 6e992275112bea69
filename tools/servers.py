"""The lab, a static host and a relay, each on a free loopback port."""

import asyncio
import math
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import IO

LAB = str(Path(sys.executable).with_name("logreg-lab"))


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return int(probe.getsockname()[1])


@contextmanager
def running(
    command: list[str], port: int, log: IO[str] | None = None, cwd: Path | None = None
) -> Iterator[subprocess.Popen[bytes]]:
    """Runs a server until the block ends. The block begins once it listens."""
    with subprocess.Popen(command, stdout=log or subprocess.DEVNULL, stderr=log, cwd=cwd) as server:
        try:
            deadline = time.monotonic() + 90
            while True:
                with suppress(OSError), socket.create_connection(("127.0.0.1", port), timeout=1):
                    break
                if server.poll() is not None or time.monotonic() > deadline:
                    raise RuntimeError(f"{command} did not start")
                time.sleep(0.1)
            yield server
        finally:
            server.kill()


def lab_command(port: int, *options: str) -> list[str]:
    return [LAB, "--no-browser", "--port", str(port), *options]


class _QuietFiles(SimpleHTTPRequestHandler):
    def log_message(self, format: str, *args: object) -> None:
        pass


@contextmanager
def hosting(folder: Path) -> Iterator[str]:
    """Serves a folder's files, and gives its address."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(_QuietFiles, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class Relay:
    """A stretch of network before a loopback server, which can be slow, cut or silent."""

    def __init__(
        self, port: int, target: int, round_trip: float = 0, bits_a_second: float = math.inf
    ) -> None:
        self._bits_a_second = bits_a_second
        self.port, self._target, self._delay = port, target, round_trip / 2
        self._down = False
        self._silenced: set[asyncio.StreamWriter] = set()
        self._writers: list[asyncio.StreamWriter] = []
        self._loop = asyncio.new_event_loop()

    def __enter__(self) -> "Relay":
        self._thread = threading.Thread(target=self._loop.run_forever, daemon=True)
        self._thread.start()
        listening = asyncio.start_server(self._join, "127.0.0.1", self.port)
        self._server = asyncio.run_coroutine_threadsafe(listening, self._loop).result()
        return self

    def __exit__(self, *_: object) -> None:
        asyncio.run_coroutine_threadsafe(self._close(), self._loop).result()
        self._loop.call_soon_threadsafe(self._loop.stop)
        self._thread.join()
        self._loop.close()

    def cut(self, silently: bool = False) -> None:
        """Silently, connections stay open and carry nothing, as after a laptop sleeps."""
        self._down = True
        if silently:
            self._silenced.update(self._writers)
            return
        for writer in self._writers:
            self._loop.call_soon_threadsafe(writer.close)

    def mend(self) -> None:
        self._down = False

    async def _close(self) -> None:
        self._server.close()
        for writer in self._writers:
            writer.transport.abort()
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    async def _join(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            if not self._down:
                far_reader, far_writer = await asyncio.open_connection("127.0.0.1", self._target)
                self._writers += [writer, far_writer]
                await asyncio.gather(
                    self._carry(reader, far_writer), self._carry(far_reader, writer)
                )
        writer.close()

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with suppress(OSError):
            while data := await reader.read(int(min(1 << 16, self._bits_a_second / 64))):
                if writer not in self._silenced:
                    self._loop.call_later(self._delay, writer.write, data)
                await asyncio.sleep(8 * len(data) / self._bits_a_second)
        await asyncio.sleep(self._delay)
        writer.close()
