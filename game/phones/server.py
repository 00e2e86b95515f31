"""The web server, on a thread of its own. Every path begins with a token, and without one there is only a 404.

/TOKEN              the page
/TOKEN/view.json    all that it knows; /TOKEN/socket sends the same whenever it changes
/TOKEN/picture.jpg  the field
/TOKEN/act          takes one message
"""

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Awaitable, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Thread
from time import monotonic
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

from game.files.folders import ASSETS
from game.phones.page import AnyMessage
from game.phones.pages import Pages, Stale
from game.phones.pictures import Framing, PictureProcess
from game.phones.snapshot import css
from game.render import text, theme
from rules.base.errors import WartableError

T = TypeVar("T")

LONGEST_MESSAGE = 1024  # bytes
BURST, STEADY = 40, 12  # requests of one kind from one link: at once, and then in each second
MOST_AT_ONCE = 16  # open pages, or requests of one kind, for one link
MOST_CONNECTIONS = 128  # so that the battle always has a file handle to be saved with
SEND_SECONDS = 5
GONE = 4004  # closes the socket of a link that no longer works
HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' blob: data:; connect-src 'self' ws://{host};"
    " frame-ancestors 'none'; base-uri 'none'; form-action 'none'",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}
_FOLDER = ASSETS / "phones"
_SCRIPT = "text/javascript; charset=utf-8"
_COLOURS = (
    "BACKDROP",
    "PANEL",
    "CARD",
    "CONTROL",
    "LINE",
    "INK",
    "MUTED",
    "FAINT",
    "DARK_INK",
    "GOLD",
    "GOOD",
    "WARNING",
)
_QUIET = logging.Logger("phones", logging.CRITICAL)  # a malformed request is no news to the Storyteller


class _HangUp(asyncio.Protocol):
    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        transport.close()


class Server:
    def __init__(self, listener: socket.socket, pages: Pages, wake: Callable[[], object]) -> None:
        """`wake` is called, on any thread, when the session has something to do or to show."""
        self.pages, self.wake = pages, wake
        self.connected: frozenset[str] = frozenset()  # the tokens with an open page
        self.failure: Exception | None = None  # a bug, for the session's thread to report
        self._painter = PictureProcess()
        self._page_thread, self._picture_thread = ThreadPoolExecutor(1), ThreadPoolExecutor(1)
        self._sockets: dict[asyncio.Event, str] = {}
        self._credit: dict[tuple[str, str], tuple[float, float]] = {}
        self._open: Counter[tuple[str, str]] = Counter()
        self._loop, self._stop = asyncio.new_event_loop(), asyncio.Event()
        self._picture_thread.submit(self._painter.start)
        self._thread = Thread(target=self._run, args=(listener,), daemon=True)
        self._thread.start()

    def refresh(self) -> None:
        """From any thread: sends each open page whatever has changed."""
        self._loop.call_soon_threadsafe(self._refresh)

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
        self._page_thread.shutdown(wait=False, cancel_futures=True)
        self._picture_thread.submit(self._painter.stop)
        self._picture_thread.shutdown(wait=False)

    def _run(self, listener: socket.socket) -> None:
        with listener, asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(listener))

    async def _serve(self, listener: socket.socket) -> None:
        app = web.Application(middlewares=[self._guard], client_max_size=LONGEST_MESSAGE)
        app.router.add_get("/{token}", self._html)
        app.router.add_get("/{token}/", self._html)
        app.router.add_get("/{token}/view.json", self._view, name="view")
        app.router.add_get("/{token}/picture.jpg", self._picture, name="picture")
        app.router.add_get("/{token}/socket", self._socket, name="socket")
        app.router.add_post("/{token}/act", self._act, name="act")
        app.router.add_get("/{token}/{file}", self._file)
        app.on_response_prepare.append(_add_headers)
        runner = web.AppRunner(
            app, access_log=None, logger=_QUIET, shutdown_timeout=0.05, auto_decompress=False, keepalive_timeout=30
        )
        await runner.setup()

        def connection() -> asyncio.Protocol:
            assert runner.server
            return runner.server() if len(runner.server.connections) < MOST_CONNECTIONS else _HangUp()

        accepting = await self._loop.create_server(connection, sock=listener, backlog=32)
        await self._stop.wait()
        accepting.close()
        await runner.cleanup()

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        token = request.match_info.get("token", "")
        if not self.pages.seats.find(token):
            return web.Response(status=404, text="This link does not work. Ask the Storyteller for a new one.")
        if request.headers.get("Origin", own := f"http://{request.host}") != own:
            return web.Response(status=403)
        key, now = (token, request.match_info.route.name or "file"), monotonic()
        credit, then = self._credit.get(key, (BURST, now))
        credit = min(BURST, credit + (now - then) * STEADY)
        if key[1] != "file" and (credit < 1 or self._open[key] >= MOST_AT_ONCE):
            return _refused(429, "Too fast. Wait a moment.")
        self._credit[key] = credit - 1, now
        self._open[key] += 1
        try:
            return await handler(request)
        except (web.HTTPException, ConnectionError):
            raise
        except Exception as error:
            self.failure = error
            self.wake()
            return _refused(500, "Wartable met a bug. Tell the Storyteller.")
        finally:
            self._open[key] -= 1

    def _on_page_thread(self, work: Callable[[], T]) -> Awaitable[T]:
        return self._loop.run_in_executor(self._page_thread, work)

    def _refresh(self) -> None:
        for changed in self._sockets:
            changed.set()

    async def _html(self, request: web.Request) -> web.Response:
        page = (_FOLDER / "page.html").read_text("utf-8").replace("TOKEN", request.match_info["token"])
        return web.Response(text=page, content_type="text/html")

    async def _file(self, request: web.Request) -> web.StreamResponse:
        name, weights = request.match_info["file"], ("regular", "bold", "title")
        if name == "page.css":
            colours = "".join(f"--{each.lower()}:{css(getattr(theme, each))};" for each in _COLOURS)
            return web.Response(
                text=f":root{{{colours}}}\n" + (_FOLDER / name).read_text("utf-8"), content_type="text/css"
            )
        if name in ("page.js", "field.js"):
            return web.Response(body=(_FOLDER / name).read_bytes(), headers={"Content-Type": _SCRIPT})
        for weight in weights:
            if name == f"{weight}.ttf":
                return web.FileResponse(text.font_files(weight)[0], headers={"Cache-Control": "private, max-age=86400"})
        raise web.HTTPNotFound

    async def _view(self, request: web.Request) -> web.Response:
        page = await self._on_page_thread(partial(self.pages.encoded, request.match_info["token"]))
        return web.Response(body=page, status=200 if page else 404, content_type="application/json")

    async def _picture(self, request: web.Request) -> web.Response:
        try:
            frame = msgspec.convert(dict(request.query), Framing, strict=False)
        except msgspec.ValidationError as error:
            return _refused(400, str(error))
        subject = await self._on_page_thread(partial(self.pages.subject, request.match_info["token"]))
        if not subject:
            raise web.HTTPNotFound
        picture = await self._loop.run_in_executor(self._picture_thread, self._painter.draw, subject, frame)
        return web.Response(body=picture, status=200 if picture else 503, content_type="image/jpeg")

    async def _act(self, request: web.Request) -> web.Response:
        token = request.match_info["token"]
        if request.content_type != "application/json":  # which a form on another site cannot send
            return _refused(415, "A message must be JSON.")
        if (request.content_length or 0) > LONGEST_MESSAGE:
            return _refused(413, "That message is too long.")
        try:
            message = msgspec.json.decode(await asyncio.wait_for(request.read(), SEND_SECONDS), type=AnyMessage)
        except (msgspec.DecodeError, UnicodeError, RecursionError, TimeoutError, web.RequestPayloadError):
            return _refused(400, "That message cannot be read.")
        try:
            seat = await self._on_page_thread(partial(self.pages.receive, token, message))
        except WartableError as error:
            return _refused(409 if isinstance(error, Stale) else 422, str(error))
        finally:
            self.wake()
            self._refresh()
        return web.json_response({"seat": seat} if seat else {})

    async def _socket(self, request: web.Request) -> web.StreamResponse:
        """A page only listens on it. One that falls behind gets just the latest state."""
        token, changed = request.match_info["token"], asyncio.Event()
        channel = web.WebSocketResponse(heartbeat=15, max_msg_size=LONGEST_MESSAGE, compress=False, timeout=1)
        await channel.prepare(request)
        self._sockets[changed] = token
        self._count_pages()
        tasks = [asyncio.ensure_future(each) for each in (channel.receive(), self._send(channel, token, changed))]
        try:
            done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
            with suppress(TimeoutError):
                done.pop().result()
        finally:
            for task in tasks:
                task.cancel()
            del self._sockets[changed]
            self._count_pages()
        return channel

    async def _send(self, channel: web.WebSocketResponse, token: str, changed: asyncio.Event) -> None:
        sent = b""
        while page := await self._on_page_thread(partial(self.pages.encoded, token)):
            if page != sent:
                await asyncio.wait_for(channel.send_str((sent := page).decode()), SEND_SECONDS)
            await changed.wait()
            changed.clear()
        await channel.close(code=GONE)

    def _count_pages(self) -> None:
        self.connected = frozenset(self._sockets.values())
        self.wake()


def _refused(status: int, words: str) -> web.Response:
    return web.json_response({"refusal": words}, status=status)


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers["Server"] = "-"
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value.format(host=request.host))
