"""The page behind each token, and what a message from it does. One thread makes all of them."""

from collections import deque
from dataclasses import dataclass, field
from functools import partial
from itertools import count
from secrets import token_hex
from time import monotonic
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.phones.page import AnyMessage, Handlers, Measure, Page, Panel, Ping, Press, Tap
from game.phones.pictures import Subject
from game.phones.seat_page import SeatPage
from game.phones.snapshot import Snapshot, digest
from game.render.camera import Point, square_of
from game.render.overlays.pointer import PING_SECONDS
from game.render.players_picture import news_of
from game.session.permissions import characters
from game.session.proposals import Proposals
from game.session.requests import PendingRequest
from game.session.seats import Seat
from rules.base.errors import Refusal


class Stale(Refusal):
    """The press was made on a page that has since changed, or was sent twice."""


class Published(NamedTuple):
    snapshot: Snapshot | None = None  # None while the picture is blacked out
    waiting: PendingRequest | None = None


@dataclass
class _Link:
    content: Page | None = None
    version: str = ""  # random, for a count would tell of steps that the players did not see
    handlers: Handlers = field(default_factory=partial(Handlers, "control"))
    seat_page: SeatPage | None = None


class Pages:
    def __init__(self, proposals: Proposals, storyteller: bool) -> None:
        self.proposals, self.seats, self.storyteller = proposals, proposals.seats, storyteller
        self.published = Published()  # set from the session's thread
        self.players_pings: deque[Point] = deque(maxlen=8)  # taken by the session's thread
        self._pings: tuple[tuple[int, Point, float], ...] = ()
        self._serial = count(1)
        self._links: dict[str, _Link] = {}

    def ping(self, place: Point) -> None:
        self._pings = (*self._pings[-7:], (next(self._serial), place, monotonic() + PING_SECONDS))

    def page(self, token: str) -> Page | None:
        """None if the token is not, or is no longer, one of ours."""
        for gone in [each for each in self._links if not self.seats.find(each)]:
            del self._links[gone]
        role = self.seats.find(token)
        if role is None:
            return None
        link = self._links.setdefault(token, _Link())
        link.handlers = Handlers("control")
        content = self._content(role, link)
        if content != link.content:
            link.content, link.version = content, token_hex(6)
        pings = [(serial, *at) for serial, at, until in self._pings if content.picture and monotonic() < until]
        return replace(content, version=link.version, pings=pings, note=self.proposals.notes.get(token))

    def encoded(self, token: str) -> bytes | None:
        page = self.page(token)
        return msgspec.json.encode(page) if page else None

    def receive(self, token: str, message: AnyMessage) -> str:
        """Gives the token of a new seat, if the message asked for one. Raises Refusal."""
        if not self.page(token):
            raise Refusal("This link no longer works.")
        link = self._links[token]
        if isinstance(message, Press):
            handler = link.handlers.by_id.get(message.id)
            if message.version != link.version or not handler:
                raise Stale("The battle has moved on. Look again.")
            link.content = None  # so that the same press cannot count twice
            result = handler(message.value)
            return result.token if isinstance(result, Seat) else ""
        if not (page := link.seat_page):
            raise Refusal("This link is only for looking.")
        match message:
            case Tap(at):
                page.tap(at)
            case Measure(points):
                page.measure(points)
            case Ping(at) if page.snapshot.known.field.holds(square_of(at)):
                self.ping(at)
                self.players_pings.append(at)
        return ""

    def subject(self, token: str) -> Subject | None:
        """What the picture on that page shows, as of when the page was last made."""
        snapshot, role = self.published.snapshot, self.seats.find(token)
        if snapshot and role == "watch":
            news = news_of(snapshot.battle, snapshot.lines)
            return Subject(snapshot.battle_map, snapshot.view, snapshot.distance_unit, news=news)
        if snapshot and token not in self._links:
            self.page(token)
        if snapshot and isinstance(role, Seat) and (page := self._links[token].seat_page):
            shown = page.snapshot
            return Subject(shown.battle_map, shown.view, shown.distance_unit, page.overlays, page.ruler)
        return None

    def _content(self, role: Seat | str, link: _Link) -> Page:
        snapshot, waiting = self.published
        before, link.seat_page = link.seat_page, None
        if not snapshot:
            return Page(role="lobby", panel=Panel("One moment", ["The Storyteller is preparing the field."]))
        if role == "invite":
            return self._lobby(snapshot, link.handlers)
        if isinstance(role, Seat) and not role.admitted:
            name = next((unit.name for unit in characters(snapshot.battle) if unit.id in role.units), "a player")
            words = f"Waiting for the Storyteller to let you in as {name}."
            back = link.handlers.button("Pick again", partial(self.seats.remove, role))
            return Page(role="lobby", panel=Panel("Nearly there", [words], footer=[back]))
        view = snapshot.view
        shared = Page(role="watch", clock=view.clock, units=snapshot.tokens, log=snapshot.log, size=view.size)
        if not isinstance(role, Seat):
            return replace(shared, picture=digest(msgspec.json.encode((snapshot.stamp, snapshot.log))))
        link.seat_page = seat_page = before or SeatPage(self.proposals, role, snapshot, self.storyteller)
        seat_page.update(role, snapshot, waiting)
        page = seat_page.page(shared, link.handlers)
        return replace(page, picture=digest(snapshot.stamp.encode() + _appearance(seat_page, snapshot)))

    def _lobby(self, snapshot: Snapshot, handlers: Handlers) -> Page:
        lines = [
            handlers.button(
                unit.name,
                partial(self.seats.ask_for, unit.id),
                note="Already on another phone" if self.seats.holder(unit.id) else "",
                colour=snapshot.colour(unit.side),
            )
            for unit in characters(snapshot.battle)
        ]
        notes = [] if lines else ["The players have no units yet."]
        return Page(role="lobby", panel=Panel("Who are you playing?", notes, lines=list(lines)))


def _appearance(page: SeatPage, snapshot: Snapshot) -> bytes:
    """What is drawn over the field. Units go by their names, since an id may hold a secret one."""
    overlays, pieces = page.overlays, snapshot.view.pieces
    lit = (
        (overlays.selected, overlays.attacker),
        overlays.choices,
        overlays.struck,
        overlays.endangered,
        overlays.aided,
    )
    names = [[pieces[id].name for id in ids if id in pieces] for ids in lit]
    drag = overlays.drag and overlays.drag.to
    return repr((names, sorted(overlays.reach or ()), drag, overlays.work, overlays.template, page.ruler)).encode()
