"""What a window draws. The players' view is built without secrets, so that no drawing code can leak one.

view = view_of(battle, players=True)
"""

from collections.abc import Callable, Iterable, Iterator
from functools import wraps
from typing import TypeVar

from msgspec import Struct
from msgspec.structs import replace

from rules import fog, victory
from rules.battle import Battle, Outcome
from rules.deployment import marked_zone
from rules.field.formation import Spacing
from rules.field.squares import CONTACT, Footprint, Square, within
from rules.field.views import Marks
from rules.log import Cue, Line
from rules.resolution import Resolution
from rules.sheet import Badge, Slot
from rules.standing import centre, formation_of, holds_ground, mover_for
from rules.unit import State, Unit

T = TypeVar("T")


class Piece(Struct, frozen=True, cache_hash=True):
    """A unit as it is drawn."""

    id: str
    name: str
    side: str
    colour: int  # its side's place among the colours
    group: bool
    at: Square
    squares: Footprint
    facing: Square
    spacing: Spacing
    state: State
    badge: Badge  # with no meter where that is secret
    portrait: str
    attached: str | None
    hidden: bool  # from its enemies
    unseen: bool  # by the players


class View(Struct, frozen=True, eq=False):
    players: bool
    setting: Battle  # the ground and what lies on it, with no units
    pieces: dict[str, Piece]
    colours: dict[str, int]
    order: tuple[Slot, ...]  # a number that is secret is 0
    turn: str | None
    clock: str
    zones: dict[str, frozenset[Square]]  # where each side may deploy, while they do
    clear: Marks | None  # the ground that the players see, when there is fog
    known: Marks | None  # that, and what they have explored


def _for_each_battle(work: Callable[[Battle], T]) -> Callable[[Battle], T]:
    """A battle never changes, so the last few answers are kept."""
    kept: list[tuple[Battle, T]] = []

    @wraps(work)
    def remembered(battle: Battle) -> T:
        for other, answer in kept:
            if other is battle:
                return answer
        answer = work(battle)
        kept[:] = [(battle, answer), *kept[:2]]
        return answer

    return remembered


def view_of(battle: Battle, players: bool = False) -> View:
    return _players_view(battle) if players else _storytellers_view(battle)


@_for_each_battle
def _storytellers_view(battle: Battle) -> View:
    colours, unseen = _colours(battle), fog.unseen(battle)
    settled = battle.settled()
    pieces = {unit.id: _piece(settled, unit, colours, unit.id in unseen) for unit in battle.on_field()}
    order = () if battle.deploying else tuple(battle.system.order(battle))
    ground = _zones(battle, colours), fog.clear_ground(battle), fog.known_ground(battle)
    return View(False, replace(battle, units={}), pieces, colours, order, battle.turn, battle.clock, *ground)


@_for_each_battle
def _players_view(battle: Battle) -> View:
    known, colours = as_known(battle).settled(), _colours(battle)
    pieces = {unit.id: _piece(known, unit, colours, False) for unit in known.on_field()}
    for id, piece in pieces.items():
        if piece.side not in battle.players:
            pieces[id] = replace(piece, badge=piece.badge.from_afar())
    ahead = as_expected(battle)
    order = tuple(
        slot if pieces[slot.unit].side in battle.players else replace(slot, number=0)
        for slot in (() if battle.deploying else battle.system.order(ahead))
        if slot.unit in pieces
    )
    shown = {*battle.players, *(piece.side for piece in pieces.values())}
    colours = {side: colour for side, colour in colours.items() if side in shown}
    ground = _zones(battle, battle.players), fog.clear_ground(battle), fog.known_ground(battle)
    turn = ahead.turn if ahead.turn in pieces else None
    setting = replace(known, units={}, turn=turn, outcome=_apparent_outcome(battle))
    return View(True, setting, pieces, colours, order, turn, ahead.clock, *ground)


def _apparent_outcome(battle: Battle) -> Outcome | None:
    unseen = fog.unseen(battle)
    known = {
        id: unit
        for id, unit in battle.units.items()
        if unit.side in battle.players or not (unit.hidden or id in unseen)
    }
    return victory.apparent(replace(battle, units=known))


@_for_each_battle
def as_known(battle: Battle) -> Battle:
    """Those whom the players cannot see are off the field, and nobody is squeezed round where they stood."""
    unseen = fog.unseen(battle)
    gone = {id: replace(battle.units[id], state="out", squares=()) for id in unseen}
    units = battle.units | gone
    marks = tuple(mark for mark in battle.marks if not mark.secret)
    known = replace(battle, units=units, marks=marks)
    obstacles = {
        square for id in unseen if holds_ground(battle.units[id]) for square in battle.units[id].squares
    }
    for unit in known.on_field() if obstacles else ():
        if holds_ground(unit) and not unit.forming and _bent_round(known, unit, obstacles):
            units[unit.id] = replace(
                unit, squares=mover_for(known, unit).footprint(centre(unit)) or unit.squares
            )
    return known


def _bent_round(battle: Battle, unit: Unit, obstacles: set[Square]) -> bool:
    ranks = formation_of(battle, unit).at(centre(unit))
    if set(ranks) == set(unit.squares):
        return False
    return any(not obstacles.isdisjoint(within(squares, CONTACT)) for squares in (unit.squares, ranks))


@_for_each_battle
def as_expected(battle: Battle) -> Battle:
    """While someone unseen acts, the players are shown the turn that would have come without them.

    If something must happen first, as when the day's blows land, whoever acted last seems still to be acting.
    """
    known = as_known(battle)
    if known.deploying or not known.turn or known.units[known.turn].squares:
        return known
    r = Resolution(known)
    known.system.end_turn(r)
    if any(line.public for line in r.lines):
        done = [
            slot.unit for slot in known.system.order(known) if slot.acted and known.units[slot.unit].squares
        ]
        if done:
            return replace(known, turn=done[-1])
    return r.battle


def _colours(battle: Battle) -> dict[str, int]:
    return {side: number for number, side in enumerate(fog.sides_in_order(battle))}


def _zones(battle: Battle, sides: Iterable[str]) -> dict[str, frozenset[Square]]:
    return {side: zone for side in sides if battle.deploying and (zone := marked_zone(battle, side))}


def _piece(battle: Battle, unit: Unit, colours: dict[str, int], unseen: bool) -> Piece:
    badge, host = battle.system.badge(battle, unit), battle.host(unit)
    if unit.figure != "auto":
        badge = replace(badge, figure=unit.figure)
    return Piece(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        colour=colours[unit.side],
        group=unit.group,
        at=centre(unit),
        squares=unit.squares,
        facing=unit.facing,
        spacing=unit.spacing,
        state=unit.state,
        badge=badge,
        portrait=unit.portrait,
        attached=host.id if host and host.squares else None,
        hidden=unit.hidden,
        unseen=unseen,
    )


def public_lines(battle: Battle, lines: Iterable[Line]) -> Iterator[Line]:
    """The players' log: public words and the results of rolls, and nothing of anyone now unseen."""
    known = battle.units.keys() - fog.unseen(battle)
    for line in lines:
        if line.public and not line.secret and known >= set(line.about):
            rolls = tuple(
                replace(roll, dice=0, faces=(), worths=(), pool="")
                for roll in line.rolls
                if roll.unit in line.about
            )
            yield Line(line.public, rolls=rolls, about=line.about, round=line.round)


def public_cues(before: View, after: View, cues: Iterable[Cue]) -> Iterator[Cue]:
    """The animations that the players may watch, between two views of theirs."""
    pieces = before.pieces | after.pieces
    for cue in cues:
        if cue.unit not in pieces or (cue.target and cue.target not in pieces):
            continue
        ours = pieces[cue.unit].side in after.setting.players
        if cue.kind == "move" and not ours:
            watched = cue.unit in before.pieces and cue.unit in after.pieces
            if not watched or (after.clear is not None and not all(after.clear[y, x] for x, y in cue.path)):
                continue
        yield replace(cue, text="") if cue.kind == "harm" and not ours else cue
