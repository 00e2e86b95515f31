"""Who holds which units, and the secret token of each link. They are remembered for each saved battle.

They are kept among the Storyteller's own files, so a `.battle` that is passed on lets nobody in.
"""

from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from secrets import compare_digest, token_urlsafe
from threading import Lock
from typing import Literal

import msgspec
from msgspec import Struct, field
from msgspec.structs import replace

from game.files.folders import user_folder
from game.files.source import write_atomically
from rules.base.errors import BadInput, Refusal

MOST_WAITING = 12


def new_token() -> str:
    return token_urlsafe(16)


class Seat(Struct, frozen=True):
    units: tuple[str, ...]  # ids: the player's character, then any groups that they lead
    admitted: bool = False
    token: str = field(default_factory=new_token)


class Links(Struct, frozen=True):
    invite: str = field(default_factory=new_token)
    watch: str = field(default_factory=new_token)
    seats: tuple[Seat, ...] = ()
    port: int = 0


class Seats:
    """Any thread may use it. A unit is held by at most one admitted seat."""

    def __init__(self, battle_file: Path | None = None) -> None:
        self.links = Links()
        self._saved: tuple[Path, Links] | None = None
        self._lock = Lock()
        if battle_file:
            with suppress(OSError, msgspec.DecodeError):
                self.links = msgspec.json.decode(_file_for(battle_file).read_bytes(), type=Links)

    @property
    def admitted(self) -> list[Seat]:
        return [seat for seat in self.links.seats if seat.admitted]

    @property
    def waiting(self) -> list[Seat]:
        return [seat for seat in self.links.seats if not seat.admitted]

    def find(self, token: str) -> Seat | Literal["invite", "watch"] | None:
        links, given = self.links, token.encode(errors="replace")
        if compare_digest(given, links.invite.encode()):
            return "invite"
        if compare_digest(given, links.watch.encode()):
            return "watch"
        return next((seat for seat in links.seats if compare_digest(given, seat.token.encode())), None)

    def holder(self, unit: str | None) -> Seat | None:
        return next((seat for seat in self.admitted if unit in seat.units), None)

    def ask_for(self, unit: str) -> Seat:
        with self._lock:
            if len(self.waiting) >= MOST_WAITING:
                raise Refusal("Too many are waiting. Ask the Storyteller to let some in.")
            self._set(*self.links.seats, seat := Seat((unit,)))
        return seat

    def admit(self, seat: Seat) -> None:
        """It replaces the character's earlier seat, as when a player changes phones, and keeps that one's groups."""
        with self._lock:
            if seat not in self.waiting:
                return
            earlier = self.holder(seat.units[0])
            units = earlier.units if earlier and earlier.units[0] == seat.units[0] else seat.units
            admitted = replace(seat, units=units, admitted=True)
            self._set(*(admitted if each.token == seat.token else each for each in self._without(units)))

    def give(self, unit: str, seat: Seat | None) -> None:
        """With None, the Storyteller takes the unit back."""
        with self._lock:
            token = seat.token if seat else None
            seats = self._without((unit,))
            self._set(*(replace(each, units=(*each.units, unit)) if each.token == token else each for each in seats))

    def remove(self, seat: Seat) -> None:
        with self._lock:
            self._set(*(each for each in self.links.seats if each.token != seat.token))

    def carry_on(self, ids: Mapping[str, str]) -> None:
        """Gives each unit its id in the next battle. A seat whose character has none is given up."""
        with self._lock:
            going = (seat for seat in self.admitted if seat.units[0] in ids)
            self._set(*(replace(seat, units=tuple(ids[id] for id in seat.units if id in ids)) for seat in going))

    def renew(self) -> None:
        """Every link stops working."""
        with self._lock:
            self.links = Links(port=self.links.port)

    def set_port(self, port: int) -> None:
        with self._lock:
            self.links = replace(self.links, port=port)

    def save(self, battle_file: Path | None) -> None:
        """If it fails, the players only have to scan the code again next time."""
        links = self.links
        if battle_file and self._saved != (battle_file, links):
            self._saved, file = (battle_file, links), _file_for(battle_file)
            with suppress(BadInput, OSError):
                file.parent.mkdir(0o700, parents=True, exist_ok=True)
                write_atomically(file, msgspec.json.encode(links))

    def _without(self, units: tuple[str, ...]) -> list[Seat]:
        kept = (
            replace(seat, units=tuple(id for id in seat.units if id not in units)) if seat.admitted else seat
            for seat in self.links.seats
        )
        return [seat for seat in kept if seat.units]

    def _set(self, *seats: Seat) -> None:
        self.links = replace(self.links, seats=seats)


def _file_for(battle_file: Path) -> Path:
    return user_folder("seats") / f"{sha256(bytes(battle_file.resolve())).hexdigest()[:24]}.json"
