"""What a screen may show: plain data, which holds nothing but what is listed here.

    view = view_of(battle, players=True)
    encode_for_players(battle)  # in `encoding`, to send it anywhere

The map is not in it. Whoever draws a view lays its `terrain` over their own copy.
"""

from collections.abc import Iterator
from typing import TypeVar

import numpy as np
from msgspec import Struct
from msgspec.structs import replace

from rules.base.names import fold
from rules.field.field import Zone
from rules.field.formation import Spacing
from rules.field.squares import Footprint, Square
from rules.field.terrain import Work
from rules.field.travel import Travel
from rules.field.visibility import Mask
from rules.mechanics import conditions, fog, sky, victory, works
from rules.mechanics.deployment import marked_zone
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.drawings import Drawing
from rules.model.fog import Area
from rules.model.scars import Scar
from rules.model.sheet import Badge, TurnSlot
from rules.model.sides import Edge, GroundLook, Heraldry, Outcome
from rules.model.sky import Light, LightSource, Weather
from rules.model.unit import Figure, State, Unit
from rules.model.works import Ladder
from rules.views.guessed_side import without_guess
from rules.views.heraldry import heraldry_of
from rules.views.knowledge import as_expected, cached_per_battle, in_sight

T = TypeVar("T")


class Piece(Struct, frozen=True, cache_hash=True):
    """A unit as it is drawn. To show the players something new about a unit, add it here and in `_piece`."""

    id: str
    name: str
    side: str
    heraldry: Heraldry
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
    travel: Travel = "foot"
    swooped: bool = False  # a flyer that those on the ground can reach
    conditions: tuple[str, ...] = ()  # the Storyteller's marks; for the players, only those shown to them


class DamagedWork(Struct, frozen=True):
    """A gate, or one square of another work, that shows its damage."""

    squares: Footprint
    kind: Work
    thirds_left: int  # of its strength, rounded up: 0 once it is broken


class View(Struct, frozen=True, eq=False, kw_only=True):
    """All that a screen may draw. To show the players something new, add it here and fill it in `_view`."""

    players: bool  # it is theirs, rather than the Storyteller's
    ours: tuple[str, ...]  # the players' sides
    pieces: dict[str, Piece]
    heraldry: dict[str, Heraldry]
    order: tuple[TurnSlot, ...]  # a number that is secret is 0
    turn: str | None
    clock: str
    announces_clock: bool = True
    outcome: Outcome | None

    size: tuple[int, int]  # of the field, in squares
    yards: int | None  # a square
    look: GroundLook
    light: Light = "day"
    weather: Weather = "clear"
    lights: tuple[LightSource, ...] = ()  # for the players, only those whose source they see
    terrain: tuple[tuple[Square, str], ...]  # where it differs from the map
    earthworks: tuple[tuple[Square, Edge], ...]
    damage: tuple[DamagedWork, ...] = ()  # whether a gate is open is in `terrain`
    ladders: tuple[Ladder, ...] = ()
    scars: tuple[Scar, ...] = ()
    gangways: tuple[Ladder, ...] = ()  # from each docked siege tower to its battlement
    abandoned: tuple[tuple[Square, Figure], ...] = ()  # engines whose crews have fled
    drawings: tuple[Drawing, ...]
    places: tuple[Zone, ...]  # the map's named zones
    zones: dict[str, frozenset[Square]]  # where each side may deploy, while they do
    zone_size: int  # in squares, where the rules count distance in zones; otherwise 0
    zone_notes: dict[str, tuple[str, ...]]  # by the zone's folded name
    clear: Area | None  # the ground that the players see, when there is fog
    known: Area | None  # that, and what they have explored


def view_of(battle: Battle, players: bool = False) -> View:
    return _players_view(battle) if players else _storytellers_view(battle)


@cached_per_battle
def _storytellers_view(battle: Battle) -> View:
    heraldry, unseen = heraldry_of(battle), fog.unseen(battle)
    settled = battle.with_memo()
    pieces = {unit.id: _piece(settled, unit, heraldry, unit.id in unseen) for unit in battle.on_field()}
    order = () if battle.deploying else tuple(battle.system.order(battle))
    return _view(battle, battle, False, pieces, heraldry, order, battle.outcome)


@cached_per_battle
def _players_view(battle: Battle) -> View:
    known, battle = as_expected(battle).with_memo(), without_guess(battle)
    heraldry = heraldry_of(battle)
    pieces = {unit.id: _piece(known, unit, heraldry, False, players=True) for unit in known.on_field()}
    for id, piece in pieces.items():
        if piece.side not in battle.players:
            pieces[id] = replace(piece, badge=piece.badge.from_afar())
    order = tuple(
        slot if pieces[slot.unit].side in battle.players else replace(slot, number=0)
        for slot in (() if battle.deploying else battle.system.order(known))
        if slot.unit in pieces
    )
    shown = {*battle.players, *(piece.side for piece in pieces.values())}
    heraldry = {side: each for side, each in heraldry.items() if side in shown}
    return _view(battle, known, True, pieces, heraldry, order, victory.apparent(fog.known_forces(battle)))


def _view(
    battle: Battle,
    shown: Battle,
    players: bool,
    pieces: dict[str, Piece],
    heraldry: dict[str, Heraldry],
    order: tuple[TurnSlot, ...],
    outcome: Outcome | None,
) -> View:
    """Adds the ground. `shown` is the battle as its viewer knows it."""
    field, zoning = shown.field, shown.system.zones(shown)
    clear, known = fog.clear_ground(battle), fog.known_ground(battle)
    ground = known if players else None  # what lies outside it is left out

    def is_known(square: Square) -> bool:
        return ground is None or (field.holds(square) and bool(ground.item(square[1], square[0])))

    notes = shown.system.zone_notes(shown)
    if notes and zoning and ground is not None:
        names = {fold(zoning.name(zone)) for zone in np.unique(zoning.numbers[ground]).tolist()}
        notes = {name: words for name, words in notes.items() if name in names}
    places = () if zoning else (zone for zone in field.zones if zone.kind == "zone")  # it has its own borders
    deploying = (battle.players if players else heraldry) if battle.deploying else ()
    drawings = (*shown.drawings, *shown.system.drawings(shown))
    if ground is not None:
        drawings = tuple(part for drawing in drawings for part in drawing.parts_on(is_known))
        places = (replace(zone, squares=frozenset(filter(is_known, sorted(zone.squares)))) for zone in places)
    return View(
        players=players,
        ours=battle.players,
        pieces=pieces,
        heraldry=heraldry,
        order=order,
        turn=shown.turn if shown.turn in pieces else None,
        clock=(players and battle.fog.clock) or shown.clock,
        announces_clock=battle.system.announces_clock,
        outcome=outcome,
        size=(field.width, field.height),
        yards=shown.system.yards,
        look=shown.stratagem.look if shown.stratagem else "plain",
        light=shown.sky.light,
        weather=shown.sky.weather,
        lights=tuple(
            each for each in sky.light_sources(shown) if each.unit or not players or in_sight(clear, [each.at])
        ),
        terrain=_changes_on(ground, shown.terrain),
        earthworks=_changes_on(ground, shown.earthworks),
        damage=tuple(_damaged(shown)),
        ladders=shown.works.ladders,
        scars=tuple(scar for scar in battle.scars if not (players and scar.unseen) and is_known(scar.at)),
        gangways=tuple(way for way in works.gangways(shown) if is_known(way.top)),
        abandoned=tuple(
            (centre(unit), "engine" if unit.figure == "auto" else unit.figure)
            for unit in shown.units.values()
            if unit.abandoned and unit.state == "out"
            if not players or (not unit.hidden and in_sight(clear, [centre(unit)]))
        ),
        drawings=drawings,
        places=tuple(zone for zone in places if not (players and zone.secret) and (ground is None or zone.squares)),
        zones={side: zone for side in deploying if (zone := marked_zone(battle, side))},
        zone_size=zoning.block if zoning else 0,
        zone_notes=notes,
        clear=None if clear is None else Area.of(clear),
        known=None if known is None else Area.of(known),
    )


def _damaged(battle: Battle) -> Iterator[DamagedWork]:
    for work in works.listed(battle) if battle.works.damage else ():
        if work.strength < work.full_strength:
            yield DamagedWork(work.squares, work.kind, -(-3 * work.strength // work.full_strength))


def _changes_on(ground: Mask | None, changes: tuple[tuple[Square, T], ...]) -> tuple[tuple[Square, T], ...]:
    """The changes that lie on known ground. They are sorted, since their order is a secret too."""
    if ground is None:
        return changes
    height, width = ground.shape
    seen = {(x, y): each for (x, y), each in changes if x < width and y < height and ground.item(y, x)}
    return tuple(sorted(seen.items()))


def _piece(battle: Battle, unit: Unit, heraldry: dict[str, Heraldry], unseen: bool, players: bool = False) -> Piece:
    badge, host = battle.system.badge(battle, unit), battle.host(unit)
    if unit.figure != "auto":
        badge = replace(badge, figure=unit.figure)
    return Piece(
        id=unit.id,
        name=unit.name,
        side=unit.side,
        heraldry=heraldry[unit.side],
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
        travel=unit.travel,
        swooped=unit.swooped,
        conditions=conditions.labels(battle, unit, players) if unit.conditions else (),
    )
