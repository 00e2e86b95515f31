"""`check_file(path)` lists what is wrong with a map, a scenario or a saved battle, and how to mend it."""

from collections.abc import Collection, Iterator
from itertools import combinations
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from game.files.battlemap import BattleMap
from game.files.finding import PLAYED, find_file
from game.files.images import decode
from game.files.kinds import expecting
from game.files.saves import SUFFIX
from game.files.scenario import Scenario, open_scenario
from game.files.tiled.cells import used_tiles
from game.files.tiled.model import TILE_BITS, Layer, TiledMap
from game.files.tiled.survey import Problem
from game.session.opening import open_battle
from rules.base.errors import BadInput, error_context, suggestion
from rules.base.names import fold
from rules.engine.resolution import Resolution
from rules.field.field import Field
from rules.field.placement import Room
from rules.field.regions import label_regions, steps_from
from rules.field.squares import YARDS, Square
from rules.field.travel import access_to
from rules.mechanics.deployment import marked_zone
from rules.mechanics.positions import formation_of, holds_ground, why_blocked
from rules.mechanics.setup import enlist, new_battle
from rules.mechanics.size_warnings import SIZE_FIX, size_doubts
from rules.model.battle import Battle

Places = dict[str, Collection[Square]]  # where each side is


def check_file(path: Path) -> list[Problem]:
    """A file that cannot be read at all is BadInput."""
    path = find_file(path)
    if path.suffix.lower() == SUFFIX:
        saved = open_battle(path)
        return [
            *check_map(saved.map),
            *_impassable_zones(saved.battle),
            *_cut_off(saved.battle.field, _places(saved.battle)),
        ]
    with expecting(path, *PLAYED):
        scenario, battle_map = open_scenario(path)
    return [*check_map(battle_map), *_check_armies(scenario, battle_map)]


def check_map(battle_map: BattleMap) -> Iterator[Problem]:
    yield from battle_map.warnings
    yield from _missing_art(battle_map)
    if not battle_map.has_terrain:
        fix = 'Paint some in Wartable, or in Tiled give a tile, layer or shape a class such as "forest".'
        yield Problem("No terrain is marked, so every square is open ground", fix)


def _impassable_zones(battle: Battle) -> Iterator[Problem]:
    """A zone may be all water, if there are ships."""
    travels = {unit.travel for unit in battle.roster if unit.travel != "fly"}
    ways = [access_to(battle.base), *(access_to(battle.base, travel) for travel in travels)]
    for zone in battle.base.zones:
        if zone.squares and not any(way.passable(square) for way in ways for square in zone.squares):
            cause = f'The zone "{zone.name or zone.side}" is all impassable'
            yield Problem(cause, "Move it onto ground where units can stand.", tuple(sorted(zone.squares)))


def _missing_art(battle_map: BattleMap) -> Iterator[Problem]:
    tiled = battle_map.tiled
    for name, image in tiled.images.items():
        try:
            if not image.map:
                decode(image.data)
        except BadInput as error:
            yield Problem(f'The image "{name}" cannot be drawn: {error}', "Save or copy it again.")
    for layer in tiled.layers:
        if places := _lost_tiles(tiled, layer):
            size = battle_map.yards_per_tile / YARDS
            squares = tuple(dict.fromkeys((int((x + 0.5) * size), int((y + 0.5) * size)) for x, y in places))
            cause = f'Layer "{layer.name}" uses tiles that no tileset has'
            yield Problem(cause, "Paint over them in Tiled.", squares)


def _lost_tiles(tiled: TiledMap, layer: Layer) -> list[tuple[float, float]]:
    """The columns and rows of its cells and objects whose tiles no tileset has."""
    used, spread = used_tiles(layer.gids)
    lost = np.array([not _exists(tiled, gid) for gid in used], np.bool_)
    cells = (np.argwhere(spread(lost))[:1000, ::-1] + tiled.corner_of(layer)).tolist() if lost.any() else []
    objects = [
        (item.x / tiled.tilewidth - tiled.startx, item.y / tiled.tileheight - tiled.starty - 1)
        for item in layer.objects
        if not _exists(tiled, item.gid)
    ]
    return [*cells, *objects]


def _exists(tiled: TiledMap, gid: int) -> bool:
    """A tile whose image is missing counts, since the image is reported by name."""
    tileset, tile = tiled.tileset_of(gid), tiled.tile(gid)
    if not tileset:
        return not gid
    if image := tiled.images.get(tileset.image):
        columns, rows = tileset.grid(image.size)
        return (gid & TILE_BITS) - tileset.firstgid < columns * rows
    return bool(tileset.image or (tile and tile.image))


def _check_armies(scenario: Scenario, battle_map: BattleMap) -> Iterator[Problem]:
    system, units = scenario.units(battle_map)
    with error_context(scenario.path):
        mustered = Resolution(new_battle(system, battle_map.field, [], settings=scenario.keys.settings), quiet=True)
        enlist(mustered, units)
    battle = mustered.battle
    misplaced = list(_misplaced(battle))
    yield from _impassable_zones(battle)
    yield from misplaced
    yield from (Problem(doubt, SIZE_FIX) for doubt in size_doubts(battle))
    yield from _unclaimed_zones(battle)
    if not misplaced:
        battle = scenario.deploy(battle_map)
    yield from _cut_off(battle.field, _places(battle))


def _misplaced(battle: Battle) -> Iterator[Problem]:
    """Every unit that cannot stand where it is put, or whose formation lies over another's."""
    bare, room = Room(battle.field), Room(battle.field)
    holders: dict[Square, str] = {}
    for unit in battle.units.values():
        if not unit.at or unit.attached or unit.state == "out":
            continue
        formation, jostles = formation_of(battle, unit), unit.group and not battle.system.overlap
        if formation.count > battle.field.width * battle.field.height:
            continue  # deploying refuses it, in better words
        space = room if jostles else bare
        squares = space.fit(formation, unit.at, unit.travel)
        shared = [square for square in formation.at(unit.at) if jostles and square in holders]
        if shared or len(squares) < formation.count:
            free = next(space.near(formation, unit.at, unit.travel), None)
            fix = f"Move it, such as to [{free[0][0]}, {free[0][1]}]." if free else "The map has no room for it."
            if shared:
                fix = fix if free and free[0] != unit.at else "Move them apart, or make one narrower."
                yield Problem(f'Unit "{unit.name}" stands on "{holders[shared[0]]}"', fix, tuple(shared))
            else:
                cause = f'Unit "{unit.name}" cannot stand where it is: {why_blocked(battle, unit, unit.at)}'
                yield Problem(cause, fix, (unit.at,))
        if holds_ground(unit) and len(squares) == formation.count:
            room.take(squares)
            holders |= dict.fromkeys(squares, unit.name)


def _unclaimed_zones(battle: Battle) -> Iterator[Problem]:
    """A zone for a side that is not there, while another side needs a zone: one of them is misspelt."""
    sides = {fold(side.name) for side in battle.sides}
    waiting = {unit.side for unit in battle.units.values() if not unit.at and not unit.attached}
    homeless = sorted(side for side in waiting if not marked_zone(battle, side))
    for zone in battle.field.zones:
        if homeless and zone.kind == "deploy" and zone.side and fold(zone.side) not in sides:
            cause = f'There is a deploy zone for "{zone.side}", but no such side'
            yield Problem(cause, suggestion(zone.side, homeless).strip(), tuple(sorted(zone.squares)))


def _places(battle: Battle) -> Places:
    """The squares of each side's units or, if it has none on the field, of its deploy zone."""
    names = {fold(zone.side): zone.side for zone in battle.field.zones if zone.kind == "deploy" and zone.side}
    names = {fold(side.name): side.name for side in battle.sides} if len(battle.sides) > 1 else names
    places: Places = {}
    for key, name in names.items():
        standing = [
            unit.at for unit in battle.units.values() if fold(unit.side) == key and unit.at and unit.state != "out"
        ]
        zones = (zone.squares for zone in battle.field.zones if zone.kind == "deploy" and fold(zone.side) == key)
        places[name] = standing or frozenset().union(*zones)
    return places


def _cut_off(field: Field, places: Places) -> Iterator[Problem]:
    # A diagonal step needs a free square beside it, so straight steps alone say what connects.
    regions = label_regions(access_to(field).mask() | field.mask_of("gate"))
    held = {
        side: frozenset(int(regions[y, x]) for x, y in squares if field.holds((x, y))) - {0}
        for side, squares in places.items()
    }
    apart = [(a, b) for a, b in combinations(held, 2) if held[a] and held[b] and not held[a] & held[b]]
    for ours, theirs in apart[:10]:
        gap = _narrowest(np.isin(regions, list(held[ours])), np.isin(regions, list(held[theirs])))
        barriers = " and ".join(dict.fromkeys(field.terrain(s).name for s in gap if not access_to(field).passable(s)))
        cause = f'"{ours}" and "{theirs}" cannot reach each other: the narrowest barrier is {barriers}'
        yield Problem(cause, "Put a bridge, ford or gate there.", gap)


def _narrowest(ours: NDArray[np.bool_], theirs: NDArray[np.bool_]) -> tuple[Square, ...]:
    """The squares between the two, where they come nearest."""
    steps = steps_from(ours)
    y, x = np.argwhere(theirs)[steps[theirs].argmin()].tolist()
    shore = np.argwhere(ours)
    to_y, to_x = shore[np.abs(shore - (y, x)).sum(axis=1).argmin()].tolist()
    across = [(column, y) for column in range(min(x, to_x), max(x, to_x) + 1)]
    down = [(to_x, row) for row in range(min(y, to_y), max(y, to_y) + 1)]
    return tuple(square for square in dict.fromkeys(across + down) if square not in ((x, y), (to_x, to_y)))
