"""What each stratagem does to the field: the ground, the zones, and where the armies start."""

from collections.abc import Callable, Iterable
from itertools import product

from msgspec.structs import replace

from rules import deployment
from rules.battle import Edge
from rules.field.bands import BANDS
from rules.field.squares import CONTACT, Square, bounds, middle, nearest_to, within
from rules.standing import OUTWARD, centre
from rules.systems.ex3 import traits
from rules.systems.ex3.positions import draw_up_within, move_near
from rules.systems.ex3.unit import Draft, Fighter

SEA_DEPTH = 2
FRONT_DEPTH = 4  # of a zone that a stratagem draws
SHORT, LONG = BANDS.index("short"), BANDS.index("long")


def army_of(r: Draft, side: str) -> list[Fighter]:
    return [unit for unit in r.battle.on_field() if unit.side == side]


def _free(r: Draft, side: str, stay: frozenset[str]) -> list[Fighter]:
    return [unit for unit in army_of(r, side) if unit.id not in stay]


def _in_the_open(r: Draft, *sides: str) -> list[Fighter]:
    """Zones and earthworks are measured from these alone, or their shape would give the hidden away."""
    return [unit for side in sides for unit in army_of(r, side) if not unit.hidden]


def _known_ground(r: Draft, *sides: str) -> list[Square]:
    """Of an army that is wholly hidden, only its deployment zone is known."""
    zones = (square for side in sides for square in deployment.zone_of(r.battle, side))
    return _squares(_in_the_open(r, *sides)) or sorted(zones)


def _losers(r: Draft, victor: str) -> list[str]:
    return [side.name for side in r.battle.sides if side.name != victor and army_of(r, side.name)]


def _squares(units: Iterable[Fighter]) -> list[Square]:
    return [square for unit in units for square in unit.squares]


def _set_zone(r: Draft, name: str, zone: Iterable[Square]) -> None:
    usable = frozenset(filter(r.battle.field.passable, zone))
    r.set(sides=tuple(replace(side, zone=usable) if side.name == name else side for side in r.battle.sides))


def _redeploy(r: Draft, units: Iterable[Fighter], stay: frozenset[str]) -> None:
    deployment.deploy(r, [r.update(unit, at=None) for unit in units if unit.id not in stay])


def _depth(square: Square, edge: Edge) -> int:
    """How far toward that edge it is."""
    return square[0] * OUTWARD[edge][0] + square[1] * OUTWARD[edge][1]


def _fortifications(r: Draft, victor: str, stay: frozenset[str]) -> None:
    line = _known_ground(r, victor)
    medium, long = traits.band_end(r.battle, traits.MEDIUM), traits.band_end(r.battle, LONG)
    too_near, beyond = within(line, medium), set[Square]()
    for loser in _losers(r, victor):
        edge = r.battle.side(loser).edge
        ring = set(filter(r.battle.field.passable, within(line, long + FRONT_DEPTH) - too_near))
        zone = {square for square in ring if _depth(square, edge) > _depth(middle(line), edge)} or ring
        _set_zone(r, loser, zone)
        draw_up_within(r, _free(r, loser, stay), line, long)
        beyond |= zone
    ground = deployment.marked_zone(r.battle, victor) | within(line, CONTACT)
    _set_zone(r, victor, (ground - within(sorted(beyond), medium)) | set(_squares(army_of(r, victor))))
    r.set(earthworks=_earthworks(r, victor))


def _earthworks(r: Draft, victor: str) -> tuple[tuple[Square, Edge], ...]:
    """A line across the front of its units, with a square to spare on either flank."""
    field, front = r.battle.field, deployment.OPPOSITE[r.battle.side(victor).edge]
    dx, dy = OUTWARD[front]
    foremost: dict[int, Square] = {}
    army = _in_the_open(r, victor)
    for x, y in _squares([unit for unit in army if unit.group] or army):
        for along in (-1, 0, 1):
            square = x + dx + along * abs(dy), y + dy + along * abs(dx)
            file = square[1] if dx else square[0]
            foremost[file] = max(foremost.get(file, square), square, key=lambda s: _depth(s, front))
    diggable = (s for s in foremost.values() if field.holds(s) and field.terrain(s).name in ("open", "rough"))
    return tuple((square, front) for square in sorted(diggable))


def _back_to_the_sea(r: Draft, victor: str, stay: frozenset[str]) -> None:
    field = r.battle.field
    dry = set(_squares(unit for unit in r.battle.on_field() if unit.id in stay))
    sea: set[Square] = set()
    for loser in _losers(r, victor):
        edge = r.battle.side(loser).edge
        roomy = deployment.across(field, edge) >= 10 * SEA_DEPTH
        sea |= deployment.strip(field, edge, SEA_DEPTH if roomy else 1)
    flooded = tuple(sorted(sea - dry))
    terrain = tuple((dict(r.battle.terrain) | dict.fromkeys(flooded, "water")).items())
    r.set_terrain(terrain)
    r.set_table(sea=flooded)
    wet = [unit for unit in r.battle.on_field() if unit.id not in stay and not sea.isdisjoint(unit.squares)]
    move_near(r, wet)


def _pincer_attack(r: Draft, victor: str, stay: frozenset[str]) -> None:
    """Its own front, and one on each of the enemy's flanks."""
    field, edge = r.battle.field, r.battle.side(victor).edge
    enemy = _known_ground(r, *_losers(r, victor))
    if not enemy:
        return
    left, top, right, bottom = bounds(enemy)
    clear_of = int(traits.band_end(r.battle, traits.MEDIUM)) + 1
    if edge in ("west", "east"):
        xs = range(left - 2, right + 3)
        flanks = [product(xs, ys) for ys in _either_side(top, bottom, clear_of, field.height)]
    else:
        ys = range(top - 2, bottom + 3)
        flanks = [product(xs, ys) for xs in _either_side(left, right, clear_of, field.width)]
    wings = {square for flank in flanks for square in flank} - within(enemy, CONTACT)
    # Its own front comes as near as its wings, or the enemy would beat each before the others arrived.
    front, (dx, dy) = sorted(deployment.zone_of(r.battle, victor)), OUTWARD[edge]
    ahead = max(0, min(_depth(s, edge) for s in front) - max(_depth(s, edge) for s in enemy) - clear_of)
    home = {(x - dx * ahead, y - dy * ahead) for x, y in front} - within(sorted(wings), CONTACT)
    if _has_walls(r, victor, enemy):
        # A garrison keeps its walls, and sends out only its swiftest group, if it has one to spare.
        groups = [unit for unit in _free(r, victor, stay) if unit.group]
        groups.sort(key=lambda unit: (-traits.speed(r.battle, unit), unit.troops, unit.id))
        if len(groups) > 1 and (ground := sorted(filter(field.passable, wings))):
            post = nearest_to(centre(_main_body(r, victor)), ground)
            move_near(r, [r.update(groups[0], at=post)])
        _set_zone(r, victor, wings | home | set(_squares(_in_the_open(r, victor))))
    else:
        _set_zone(r, victor, wings | home)
        _redeploy(r, army_of(r, victor), stay)


def _either_side(low: int, high: int, clear_of: int, length: int) -> tuple[range, range]:
    """Strips beyond each end of a span, drawn in where the map runs out."""
    first, last = max(0, low - clear_of - FRONT_DEPTH + 1), min(length, high + clear_of + FRONT_DEPTH)
    return range(first, first + FRONT_DEPTH), range(last - FRONT_DEPTH, last)


def _anywhere_beyond(r: Draft, victor: str, enemy: list[Square], limit: float) -> None:
    """The victor may deploy on any ground around the two armies that is so far from the enemy."""
    own = _squares(army_of(r, victor))
    left, top, right, bottom = bounds(own + enemy)
    spare = 4 * FRONT_DEPTH
    around = product(range(left - spare, right + spare + 1), range(top - spare, bottom + spare + 1))
    _set_zone(r, victor, (set(around) - within(enemy, limit)) | set(own))


def _strategic_placement(r: Draft, victor: str, stay: frozenset[str]) -> None:
    """An army with walls at hand gathers behind them. Any other comes up, all of it, to medium range."""
    enemy = _known_ground(r, *_losers(r, victor))
    _anywhere_beyond(r, victor, enemy, traits.band_end(r.battle, SHORT))
    placed = [unit for unit in _free(r, victor, stay) if not _walled(r, unit.squares)]
    if _has_walls(r, victor, enemy):
        main = _main_body(r, victor)
        others = [unit for unit in placed if unit.id != main.id]
        draw_up_within(r, others, main.squares, CONTACT)
    elif enemy:
        draw_up_within(r, placed, enemy, traits.band_end(r.battle, traits.MEDIUM))


def _main_body(r: Draft, side: str) -> Fighter:
    return max(_in_the_open(r, side) or army_of(r, side), key=lambda unit: (unit.troops or 0, unit.id))


def _has_walls(r: Draft, side: str, enemy: list[Square]) -> bool:
    at_hand = within(_main_body(r, side).squares, traits.band_end(r.battle, SHORT))
    return _walled(r, at_hand - within(enemy, CONTACT))


def _walled(r: Draft, squares: Iterable[Square]) -> bool:
    field = r.battle.field
    return any(field.holds(square) and field.terrain(square).cover == "heavy" for square in squares)


def _ambush(r: Draft, victor: str, stay: frozenset[str]) -> None:
    """The ambushers lie at short range, or they could not strike in the first round."""
    ambushers = [unit for unit in army_of(r, victor) if not unit.hidden]
    for unit in ambushers:
        r.update(unit, hidden=True)
    r.set_table(ambushers=tuple(unit.id for unit in ambushers))
    if enemy := _known_ground(r, *_losers(r, victor)):
        _anywhere_beyond(r, victor, enemy, CONTACT)
        draw_up_within(r, _free(r, victor, stay), enemy, traits.band_end(r.battle, SHORT))


PREPARE: dict[str, Callable[[Draft, str, frozenset[str]], None]] = {
    "back to the sea": _back_to_the_sea,
    "strategic placement": _strategic_placement,
    "fortifications": _fortifications,
    "ambush": _ambush,
    "pincer attack": _pincer_attack,
}
