"""Joins a session to the players' pages. Nothing listens until one is made, or after it is closed.

phones = Phones(session, wake)
phones.proposals.play_reply(); phones.proposals.play_next(); phones.publish()  # after `wake`, or any change
phones.close()
"""

from collections.abc import Callable

from game.files import distances
from game.phones import network
from game.phones.pages import Pages, Published
from game.phones.server import Server
from game.phones.snapshot import Snapshot
from game.render.camera import Point
from game.session.proposals import Proposals
from game.session.seats import Seats
from game.session.session import Session


class Phones:
    def __init__(
        self,
        session: Session,
        wake: Callable[[], object],
        seats: Seats | None = None,
        host: str | None = None,
        port: int | None = None,
        storyteller: bool = True,
    ) -> None:
        """With no `storyteller`, the pages offer nothing that needs a ruling."""
        host = host or network.default_host()
        self.session, self.seats = session, seats or Seats(session.path)
        self.addresses = network.addresses(host)
        self.address = self.addresses[0]
        listener = network.listen(host, port, self.seats.links.port)
        self.seats.set_port(listener.getsockname()[1])
        self.proposals = Proposals(session, self.seats)
        self.pages = Pages(self.proposals, storyteller)
        self.server = Server(listener, self.pages, wake)
        self._snapshot: Snapshot | None = None
        self._state: object = None
        session.listeners.append(self.proposals)

    def url(self, token: str) -> str:
        return f"http://{self.address}:{self.seats.links.port}/{token}"

    def publish(self, frozen: bool = False, blacked_out: bool = False) -> bool:
        """True if anything has changed. While `frozen`, the pages keep the battle that they have."""
        session, proposals = self.session, self.proposals
        if not frozen:
            self._take_snapshot()
        current = self._snapshot is not None and self._snapshot.battle is session.battle
        published = Published(None if blacked_out else self._snapshot, session.waiting if current else None)
        shown = published.snapshot, id(published.waiting)
        state = shown, self.seats.links, proposals.queue, proposals.reply, proposals.notes, self.server.connected
        changed, self._state = state != self._state, state
        self.seats.save(session.path)  # first, so that no phone is shown a battle that would resume without its seat
        if changed:
            self.pages.published = published
            self.server.refresh()
        if failure := self.server.failure:
            self.server.failure = None
            raise failure
        return changed

    def ping(self, place: Point) -> None:
        self.pages.ping(place)
        self.server.refresh()

    def close(self) -> None:
        self.session.listeners.remove(self.proposals)
        self.server.close()

    def _take_snapshot(self) -> None:
        session, last, unit = self.session, self._snapshot, distances.unit()
        if not (last and last.battle is session.battle and last.distance_unit == unit):
            maps = last.maps + (last.battle_map is not session.map) if last else 0
            self._snapshot = Snapshot(session.battle, session.map, session.history, session.history.head, maps, unit)
