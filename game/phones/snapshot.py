"""The battle as it was last published to the phones, and the parts of a page that everyone shares."""

from dataclasses import dataclass
from functools import cached_property
from hashlib import blake2b
from itertools import islice

from game.files.battlemap import BattleMap
from game.phones.page import LogEntry, Token
from game.render import theme
from rules.engine.history import History
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.model.sheet import TurnSlot
from rules.players_actions import known_to_players
from rules.views.encoding import encode_for_players
from rules.views.public_log import public_lines
from rules.views.view import View, view_of

LOG_LINES = 60
MOST_READ = 2000  # lines, of which many may be secret


def digest(data: bytes) -> str:
    return blake2b(data, digest_size=8).hexdigest()


def css(colour: theme.Colour) -> str:
    return "#{:02x}{:02x}{:02x}".format(*colour)


@dataclass(frozen=True, eq=False)
class Snapshot:
    """Making one costs the window nothing: each part is worked out by the thread that first needs it."""

    battle: Battle
    battle_map: BattleMap
    history: History
    head: int
    maps: int  # how many times the map has been replaced
    distance_unit: str

    @cached_property
    def view(self) -> View:
        return view_of(self.battle, players=True)

    @cached_property
    def known(self) -> Battle:
        return known_to_players(self.battle)

    @cached_property
    def lines(self) -> list[LogLine]:
        """Latest first, and not yet filtered."""
        return list(islice(self.history.lines(self.head), MOST_READ))

    @cached_property
    def stamp(self) -> str:
        """The same for any two battles that look the same to the players."""
        return digest(encode_for_players(self.battle) + f"{self.maps}{self.distance_unit}".encode())

    @cached_property
    def log(self) -> list[LogEntry]:
        return [
            LogEntry(line.text, [(roll.label, roll.result) for roll in line.rolls])
            for line in islice(public_lines(self.battle, self.lines), LOG_LINES)
        ]

    @cached_property
    def tokens(self) -> list[Token]:
        view = self.view
        slots = sorted(view.order, key=lambda slot: (slot.unit != view.turn, slot.acted))
        return [
            Token(
                piece.name,
                self.colour(piece.side),
                piece.at,
                slot.number if view.order and piece.side in view.ours else None,
                slot.unit == view.turn,
                slot.acted,
            )
            for slot in slots or [TurnSlot(id, 0) for id in view.pieces]
            for piece in [view.pieces[slot.unit]]
        ]

    def colour(self, side: str) -> str:
        return css(theme.side_colour(self.view.heraldry[side]))
