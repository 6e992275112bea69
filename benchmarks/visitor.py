"""A visitor with no browser: it connects as served.js does, and paces itself as channel.js does."""

import asyncio
import base64
import json
import math
import re
from collections import deque
from itertools import count
from time import perf_counter
from typing import NamedTuple

from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import WebSocketClientConnection, websocket_connect

from logreg_app.course.catalog import LANDING
from logreg_app.course.visit import Message

_FRAME = 1 / 60
_MOST_IN_FLIGHT = 12
_PING_SECONDS = 2
_PIECE_BYTES, _MOST_PIECES = 24 * 1024, 32
_TOKEN = re.compile(r'<script type="application/json" id="session">"(.+?)"</script>')


class _Request(NamedTuple):
    sent_at: float
    opens: bool
    reply: asyncio.Future[Message]


class Visitor:
    _socket: WebSocketClientConnection

    def __init__(self, slug: str = LANDING) -> None:
        self._slug = slug
        self.latest: Message = {}
        self.frames, self.activity, self.was_told_place = 0, "", False
        self.longest_silence, self._heard_at = 0.0, math.inf  # in seconds, during an upload
        self._ids, self._pinged_at = count(1), deque[float]()
        self._in_flight: dict[int, _Request] = {}
        self._quickest = self._round_trip = math.inf

    async def open(self, url: str) -> None:
        page = await AsyncHTTPClient().fetch(url, request_timeout=60)
        token = _TOKEN.findall(page.body.decode())[0]
        self._socket = await websocket_connect(
            f"{url.replace('http', 'ws', 1)}ws", subprotocols=["bokeh", token]
        )
        self._socket.protocol.set_nodelay(True)
        await self._read_from_bokeh()
        self._send({"events": [{"kind": "MessageSent", "msg_type": "course", "msg_data": ""}]})
        await self._read_from_bokeh()
        self._listener = asyncio.create_task(self._listen())
        self._heartbeat = asyncio.create_task(self._ping())
        await self._request([], open="", layout=False)

    def close(self) -> None:
        self._heartbeat.cancel()
        self._socket.close()

    def ask(self, *events: list[object], **extra: object) -> asyncio.Future[Message]:
        return self._request(list(events), **extra)

    @property
    def has_table(self) -> bool:
        return self.latest.get("data", {}).get("number") == 1

    async def upload(self, content: bytes) -> bool:
        """Whether it opened. Pieces go as many at once as the network carries in a second."""
        start, at_once, size, self._heard_at = 0, 1, len(content), perf_counter()
        while start < size:
            starts = range(start, size, _PIECE_BYTES)[:at_once]
            texts = (base64.b64encode(content[at : at + _PIECE_BYTES]).decode() for at in starts)
            pieces = zip(starts, texts, strict=True)
            await self.ask(*(["piece", {"start": at, "size": size, "text": t}] for at, t in pieces))
            start += at_once * _PIECE_BYTES
            at_once = max(1, int(min(at_once * min(1 / self._round_trip, 2), _MOST_PIECES)))
        await self.ask(["file", {"name": "homework", "size": size, "number": 1}])
        return self.has_table

    async def slide(self, value: float) -> float:
        """Seconds until the reply to a move of the w1 slider."""
        start = perf_counter()
        await self._request([["w1", f"{value:.2f}"]])
        return perf_counter() - start

    async def train(self) -> float:
        """Seconds from pressing Train until the run ends."""
        start, self.frames = perf_counter(), 0
        await self._request([["train", "train"]])
        ticked_at = perf_counter()
        while self.latest["running"]:
            await asyncio.sleep(_FRAME - (perf_counter() - start) % _FRAME)
            if self.latest["running"] and len(self._in_flight) < self._window:
                elapsed = perf_counter() - ticked_at
                ticked_at += elapsed
                self._request([], elapsed=1000 * elapsed)
        return perf_counter() - start

    @property
    def _window(self) -> int:
        spare = self._round_trip < 2 * _FRAME
        return min(1 + int(self._quickest / _FRAME), _MOST_IN_FLIGHT) + spare

    def _request(self, events: list[list[object]], **extra: object) -> asyncio.Future[Message]:
        number, reply = next(self._ids), asyncio.get_running_loop().create_future()
        self._in_flight[number] = _Request(perf_counter(), "open" in extra, reply)
        self._send({"id": number, "lesson": self._slug, "events": events, **extra})
        return reply

    async def _ping(self) -> None:
        while True:
            await asyncio.sleep(_PING_SECONDS)
            self._pinged_at.append(perf_counter())
            self._send({})

    async def _listen(self) -> None:
        while (text := await self._socket.read_message()) is not None:
            if text == "{}":
                self._quickest = min(self._quickest, perf_counter() - self._pinged_at.popleft())
            else:
                self._receive(json.loads(text))
        self._heartbeat.cancel()
        for request in self._in_flight.values():
            request.reply.cancel()

    def _receive(self, message: Message) -> None:
        self.longest_silence = max(self.longest_silence, perf_counter() - self._heard_at)
        self._heard_at = perf_counter()
        self.activity = message.get("progress", [0, self.activity])[1]
        self.was_told_place |= "queue" in self.activity
        if request := self._in_flight.pop(message.get("id", 0), None):
            if not request.opens:
                self._round_trip = perf_counter() - request.sent_at
                self._quickest = min(self._quickest, self._round_trip)
            self.frames += "frame" in message
            self.latest = self.latest if message.get("no_frame") else message
            request.reply.set_result(message)

    def _send(self, content: Message) -> None:
        for part in {"msgid": "0", "msgtype": "PATCH-DOC"}, {}, content:
            self._socket.write_message(json.dumps(part))

    async def _read_from_bokeh(self) -> None:
        for _ in "header", "metadata", "content":
            if await self._socket.read_message() is None:
                raise ConnectionError("A visitor's connection closed")
