"""What each stratagem does to the field: the ground, the zones, and where the armies start."""

from collections.abc import Callable, Iterable
from itertools import product

from rules.field.bands import BANDS
from rules.field.squares import CONTACT, Square, bounds, middle, nearest_to, within
from rules.field.travel import access_to
from rules.field.works import courtyards, enclosure_at
from rules.mechanics import deployment
from rules.mechanics.positions import OUTWARD, centre
from rules.model.sides import Edge
from rules.systems.ex3 import traits
from rules.systems.ex3.stratagem_deployment import draw_up_within, move_near
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit

SEA_DEPTH = 2
FRONT_DEPTH = 4  # of a zone that a stratagem draws
SHORT, LONG = BANDS.index("short"), BANDS.index("long")


def army_of(resolution: Ex3Resolution, side: str) -> list[Ex3Unit]:
    return [unit for unit in resolution.battle.on_field() if unit.side == side]


def _free(resolution: Ex3Resolution, side: str, stay: frozenset[str]) -> list[Ex3Unit]:
    return [unit for unit in army_of(resolution, side) if unit.id not in stay]


def _in_the_open(resolution: Ex3Resolution, *sides: str) -> list[Ex3Unit]:
    """Zones and earthworks are measured from these alone, or their shape would give the hidden away."""
    return [unit for side in sides for unit in army_of(resolution, side) if not unit.hidden]


def _known_ground(resolution: Ex3Resolution, *sides: str) -> list[Square]:
    """Of an army that is wholly hidden, only its deployment zone is known."""
    zones = (square for side in sides for square in deployment.zone_of(resolution.battle, side))
    return _squares(_in_the_open(resolution, *sides)) or sorted(zones)


def _losers(resolution: Ex3Resolution, victor: str) -> list[str]:
    return [side.name for side in resolution.battle.sides if side.name != victor and army_of(resolution, side.name)]


def _squares(units: Iterable[Ex3Unit]) -> list[Square]:
    return [square for unit in units for square in unit.squares]


def _set_zone(resolution: Ex3Resolution, name: str, zone: Iterable[Square]) -> None:
    resolution.update_side(name, zone=frozenset(filter(access_to(resolution.battle.field).passable, zone)))


def _redeploy(resolution: Ex3Resolution, units: Iterable[Ex3Unit], stay: frozenset[str]) -> None:
    deployment.deploy(resolution, [resolution.update(unit, at=None) for unit in units if unit.id not in stay])


def _depth(square: Square, edge: Edge) -> int:
    """How far toward that edge it is."""
    return square[0] * OUTWARD[edge][0] + square[1] * OUTWARD[edge][1]


def _fortifications(resolution: Ex3Resolution, victor: str, stay: frozenset[str]) -> None:
    line = _known_ground(resolution, victor)
    medium, long = traits.band_end(resolution.battle, traits.MEDIUM), traits.band_end(resolution.battle, LONG)
    too_near, beyond = within(line, medium), set[Square]()
    for loser in _losers(resolution, victor):
        edge = resolution.battle.side(loser).edge
        ring = set(filter(access_to(resolution.battle.field).passable, within(line, long + FRONT_DEPTH) - too_near))
        zone = {square for square in ring if _depth(square, edge) > _depth(middle(line), edge)} or ring
        _set_zone(resolution, loser, zone)
        draw_up_within(resolution, _free(resolution, loser, stay), line, long)
        beyond |= zone
    ground = deployment.marked_zone(resolution.battle, victor) | within(line, CONTACT)
    _set_zone(
        resolution, victor, (ground - within(sorted(beyond), medium)) | set(_squares(army_of(resolution, victor)))
    )
    resolution.set(earthworks=_earthworks(resolution, victor))


def _earthworks(resolution: Ex3Resolution, victor: str) -> tuple[tuple[Square, Edge], ...]:
    """A line across the side of its units that faces the enemy, with a square to spare on either flank.

    None is dug inside a stronghold.
    """
    field, front = resolution.battle.field, deployment.OPPOSITE[resolution.battle.side(victor).edge]
    if enemy := _known_ground(resolution, *_losers(resolution, victor)):
        here, there = middle(_known_ground(resolution, victor)), middle(enemy)
        front = max((front, *OUTWARD), key=lambda edge: _depth(there, edge) - _depth(here, edge))
    dx, dy = OUTWARD[front]
    foremost: dict[int, Square] = {}
    army = _in_the_open(resolution, victor)
    for x, y in _squares([unit for unit in army if unit.group] or army):
        for along in (-1, 0, 1):
            square = x + dx + along * abs(dy), y + dy + along * abs(dx)
            file = square[1] if dx else square[0]
            foremost[file] = max(foremost.get(file, square), square, key=lambda s: _depth(s, front))
    diggable = (s for s in foremost.values() if field.holds(s) and field.terrain(s).name in ("open", "rough"))
    return tuple((square, front) for square in sorted(diggable) if enclosure_at(field, square) not in courtyards(field))


def _back_to_the_sea(resolution: Ex3Resolution, victor: str, stay: frozenset[str]) -> None:
    field = resolution.battle.field
    dry = set(_squares(unit for unit in resolution.battle.on_field() if unit.id in stay))
    sea: set[Square] = set()
    for loser in _losers(resolution, victor):
        edge = resolution.battle.side(loser).edge
        roomy = deployment.squares_across(field, edge) >= 10 * SEA_DEPTH
        sea |= deployment.strip(field, edge, SEA_DEPTH if roomy else 1)
    flooded = tuple(sorted(sea - dry))
    terrain = tuple((dict(resolution.battle.terrain) | dict.fromkeys(flooded, "water")).items())
    resolution.set_terrain(terrain)
    resolution.update_settings(sea=flooded)
    wet = [unit for unit in resolution.battle.on_field() if unit.id not in stay and not sea.isdisjoint(unit.squares)]
    move_near(resolution, wet)


def _pincer_attack(resolution: Ex3Resolution, victor: str, stay: frozenset[str]) -> None:
    """Its own front, and one on each of the enemy's flanks."""
    field, edge = resolution.battle.field, resolution.battle.side(victor).edge
    enemy = _known_ground(resolution, *_losers(resolution, victor))
    if not enemy:
        return
    left, top, right, bottom = bounds(enemy)
    clear_of = int(traits.band_end(resolution.battle, traits.MEDIUM)) + 1
    if edge in ("west", "east"):
        xs = range(left - 2, right + 3)
        flanks = [product(xs, ys) for ys in _either_side(top, bottom, clear_of, field.height)]
    else:
        ys = range(top - 2, bottom + 3)
        flanks = [product(xs, ys) for xs in _either_side(left, right, clear_of, field.width)]
    wings = {square for flank in flanks for square in flank} - within(enemy, CONTACT)
    # Its own front comes as near as its wings, or the enemy would beat each before the others arrived.
    front, (dx, dy) = sorted(deployment.zone_of(resolution.battle, victor)), OUTWARD[edge]
    ahead = max(0, min(_depth(s, edge) for s in front) - max(_depth(s, edge) for s in enemy) - clear_of)
    home = {(x - dx * ahead, y - dy * ahead) for x, y in front} - within(sorted(wings), CONTACT)
    if _has_walls(resolution, victor, enemy):
        # A garrison keeps its walls, and sends out only its swiftest group, if it has one to spare.
        groups = [unit for unit in _free(resolution, victor, stay) if unit.group]
        groups.sort(key=lambda unit: (-traits.speed(resolution.battle, unit), unit.troops, unit.id))
        if len(groups) > 1 and (ground := sorted(filter(access_to(field).passable, wings))):
            post = nearest_to(centre(_main_body(resolution, victor)), ground)
            move_near(resolution, [resolution.update(groups[0], at=post)])
        _set_zone(resolution, victor, wings | home | set(_squares(_in_the_open(resolution, victor))))
    else:
        _set_zone(resolution, victor, wings | home)
        _redeploy(resolution, army_of(resolution, victor), stay)


def _either_side(low: int, high: int, clear_of: int, length: int) -> tuple[range, range]:
    """Strips beyond each end of a span, drawn in where the map runs out."""
    first, last = max(0, low - clear_of - FRONT_DEPTH + 1), min(length, high + clear_of + FRONT_DEPTH)
    return range(first, first + FRONT_DEPTH), range(last - FRONT_DEPTH, last)


def _anywhere_beyond(resolution: Ex3Resolution, victor: str, enemy: list[Square], limit: float) -> None:
    """The victor may deploy on any ground around the two armies that is so far from the enemy."""
    own = _squares(army_of(resolution, victor))
    left, top, right, bottom = bounds(own + enemy)
    spare = 4 * FRONT_DEPTH
    around = product(range(left - spare, right + spare + 1), range(top - spare, bottom + spare + 1))
    _set_zone(resolution, victor, (set(around) - within(enemy, limit)) | set(own))


def _strategic_placement(resolution: Ex3Resolution, victor: str, stay: frozenset[str]) -> None:
    """An army with walls at hand gathers behind them. Any other comes up, all of it, to medium range."""
    enemy = _known_ground(resolution, *_losers(resolution, victor))
    _anywhere_beyond(resolution, victor, enemy, traits.band_end(resolution.battle, SHORT))
    placed = [unit for unit in _free(resolution, victor, stay) if not _walled(resolution, unit.squares)]
    if _has_walls(resolution, victor, enemy):
        main = _main_body(resolution, victor)
        others = [unit for unit in placed if unit.id != main.id]
        draw_up_within(resolution, others, main.squares, CONTACT)
    elif enemy:
        draw_up_within(resolution, placed, enemy, traits.band_end(resolution.battle, traits.MEDIUM))


def _main_body(resolution: Ex3Resolution, side: str) -> Ex3Unit:
    return max(
        _in_the_open(resolution, side) or army_of(resolution, side), key=lambda unit: (unit.troops or 0, unit.id)
    )


def _has_walls(resolution: Ex3Resolution, side: str, enemy: list[Square]) -> bool:
    at_hand = within(_main_body(resolution, side).squares, traits.band_end(resolution.battle, SHORT))
    return _walled(resolution, at_hand - within(enemy, CONTACT))


def _walled(resolution: Ex3Resolution, squares: Iterable[Square]) -> bool:
    field = resolution.battle.field
    return any(field.holds(square) and field.terrain(square).cover == "heavy" for square in squares)


def _ambush(resolution: Ex3Resolution, victor: str, stay: frozenset[str]) -> None:
    """The ambushers lie at short range, or they could not strike in the first round."""
    ambushers = [unit for unit in army_of(resolution, victor) if not unit.hidden]
    for unit in ambushers:
        resolution.update(unit, hidden=True)
    resolution.update_settings(ambushers=tuple(unit.id for unit in ambushers))
    if enemy := _known_ground(resolution, *_losers(resolution, victor)):
        _anywhere_beyond(resolution, victor, enemy, CONTACT)
        draw_up_within(resolution, _free(resolution, victor, stay), enemy, traits.band_end(resolution.battle, SHORT))


PREPARE: dict[str, Callable[[Ex3Resolution, str, frozenset[str]], None]] = {
    "back to the sea": _back_to_the_sea,
    "strategic placement": _strategic_placement,
    "fortifications": _fortifications,
    "ambush": _ambush,
    "pincer attack": _pincer_attack,
}
