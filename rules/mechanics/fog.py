"""Fog of war: what the players can see of the field, and whom."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.engine.resolution import Resolution
from rules.field.field import Field, per_field
from rules.field.squares import Square
from rules.field.terrain import TERRAINS
from rules.field.visibility import Mask, seen_from
from rules.mechanics import apparent_marches, apparent_ranks, sky, victory
from rules.mechanics.positions import flies
from rules.mechanics.ranges import gap
from rules.model.battle import Battle
from rules.model.fog import Area
from rules.model.unit import Unit

Changes = tuple[tuple[Square, str], ...]


def believed_terrain(battle: Battle) -> Changes:
    """The changes to the map, as the players last saw them."""
    if not battle.fog.believed:
        return battle.terrain
    return tuple(pair for pair in (dict(battle.terrain) | dict(battle.fog.believed)).items() if pair[1])


def believed_field(battle: Battle) -> Field:
    return _believed(battle.field, battle.base, battle.fog.believed) if battle.fog.believed else battle.field


@per_field(4)
def _believed(field: Field, base: Field, believed: Changes) -> Field:
    on_map = (pair for pair in believed if base.holds(pair[0]))
    return field.changed({square: TERRAINS.get(name) or base.terrain(square) for square, name in on_map})


def clear_ground(battle: Battle) -> Mask | None:
    """`[y, x]` is true where the players see the field now. None when there is no fog.

    A wall that they have yet to see casts no shadow.
    """
    return None if battle.fog.mode == "off" else _in_sight(battle, believed_field(battle))


def _in_sight(battle: Battle, field: Field, walked: Iterable[Square] = ()) -> Mask:
    fog = battle.fog
    ours = (unit.squares for unit in battle.units.values() if unit.side in battle.players)
    lookouts = frozenset(walked).union(*ours) if fog.mode == "sight" else frozenset()
    flyers = (unit.squares for unit in battle.units.values() if unit.travel == "fly" and unit.side in battle.players)
    aloft = frozenset().union(*flyers) if fog.mode == "sight" else frozenset()

    def within(sight: int) -> Mask:
        clear = _clear(field, fog.lifted, lookouts, min(sight, fog.sight))
        return clear | _clear(_levelled(battle.base), fog.lifted, aloft, min(sight, fog.sight)) if aloft else clear

    near = within(battle.sky.sight())
    if battle.sky.light == "day" or not (sources := list(sky.light_sources(battle))):
        return near
    # Only a light whose source they see counts, or its glow would betray whoever carries it.
    far = within(battle.sky.sight(lit=True))
    return near | (far & sky.lit_ground(field, (each for each in sources if far.item(each.at[1], each.at[0]))))


@per_field(1)
def _levelled(field: Field) -> Field:
    """As a flyer sees it."""
    return Field((TERRAINS["open"],), field.kinds * 0)


def _seen_aloft(battle: Battle, unit: Unit) -> bool:
    """A flyer is seen over walls and woods."""
    if battle.fog.mode != "sight" or not flies(battle, unit):
        return False
    sight = min(battle.fog.sight, battle.sky.sight(lit=sky.glow(unit) > 0))
    return any(gap(ours, unit) <= sight for ours in battle.on_field() if ours.side in battle.players)


@per_field(8)
def _clear(field: Field, lifted: Area, lookouts: frozenset[Square], sight: int) -> Mask:
    return lifted.on(field) | seen_from(field, lookouts, sight)


def known_ground(battle: Battle) -> Mask | None:
    """What the players see now, and what they remember."""
    clear = clear_ground(battle)
    if clear is None or battle.fog.mode != "sight":
        return clear
    return clear | battle.fog.explored.on(battle.field)


def unseen(battle: Battle) -> frozenset[str]:
    """The ids of the units on the field that the players cannot see. They always see their own."""
    return _unseen(battle, clear_ground(battle), dict(battle.fog.exposed))


def from_whom(resolution: Resolution, attacker: Unit, target: Unit) -> str:
    """Such as " from Horde", in a question to the target's player. Nothing if the players could not see it."""
    asked = target.player and resolution.can_ask
    return f" from {attacker.name}" if asked and attacker.id not in unseen(resolution.before) else ""


def out_of_sight(battle: Battle) -> frozenset[str]:
    """The unseen, for a rule to use: it ignores what the players remember, which a simulation never keeps."""
    if battle.fog.mode != "off":
        return _unseen(battle, _in_sight(battle, battle.field), {})
    return _unseen(battle, None, {}) if battle.having("hidden") else frozenset()


def _unseen(battle: Battle, clear: Mask | None, exposed: dict[str, Square]) -> frozenset[str]:
    return frozenset(
        unit.id
        for unit in battle.on_field()
        if unit.side not in battle.players
        if unit.hidden
        or (unit.attached and (host := battle.host(unit)) and host.hidden)
        or not (
            clear is None
            or exposed.get(unit.id) == unit.at
            or any(clear[y, x] for x, y in unit.squares)
            or _seen_aloft(battle, unit)
        )
    )


def known_forces(battle: Battle) -> Battle:
    """With only the units that the players see, or saw leave the field."""
    return _known_forces(battle, unseen(battle))


def knows_of(battle: Battle, *sides: str) -> bool:
    return victory.sides_known(known_forces(battle)).issuperset(sides)


def _known_forces(battle: Battle, unseen: frozenset[str]) -> Battle:
    unknown = unseen.union(battle.fog.missed)
    units = {
        id: unit
        for id, unit in battle.units.items()
        if unit.side in battle.players or not (unit.hidden or id in unknown)
    }
    return replace(battle.without_plans(), units=units)


def seen(battle: Battle) -> set[str]:
    return _seen(battle, unseen(battle))


def _seen(battle: Battle, unseen: frozenset[str]) -> set[str]:
    ours = {unit.id for unit in battle.units.values() if unit.side in battle.players}
    return ours | {unit.id for unit in battle.on_field()} - unseen


def sides_in_order(battle: Battle) -> tuple[str, ...]:
    """The order in which they take their colours. Those not yet seen come last, and so leave no gap."""
    return tuple(dict.fromkeys((*sides_met(battle, seen(battle)), *(side.name for side in battle.sides))))


def sides_met(battle: Battle, visible: set[str]) -> tuple[str, ...]:
    in_the_open = {unit.side for unit in battle.units.values() if not unit.hidden}
    before = (side for side in battle.fog.met if side in in_the_open or side in battle.players)
    now = (unit.side for unit in battle.units.values() if unit.id in visible)
    return tuple(dict.fromkeys((*before, *battle.players, *now)))


def after_action(resolution: Resolution) -> None:
    """The players take in what has happened. Lines about anyone whom they could not see become secret."""
    foggy = resolution.battle.fog.mode != "off"
    if foggy:
        _look_around(resolution)
        _expose_attackers(resolution)
    was_unseen, now_unseen = unseen(resolution.before), unseen(resolution.battle)
    if foggy or len(resolution.battle.sides) > 2:
        update_fog(resolution, met=sides_met(resolution.battle, _seen(resolution.battle, now_unseen)))
    if was_unseen or now_unseen or resolution.battle.fog.ranks is not None:
        ranks = apparent_ranks.ranks_after(resolution.before, was_unseen, resolution.battle, now_unseen)
        kept = tuple((id, *place) for id, place in ranks.items())
        update_fog(resolution, ranks=kept if kept or now_unseen else None)
    apparent_marches.straighten(resolution, was_unseen)
    _stop_clock(resolution, was_unseen, now_unseen)
    _note_departures(resolution, was_unseen)
    victory.judge_apparent(
        resolution, _known_forces(resolution.before, was_unseen), _known_forces(resolution.battle, now_unseen)
    )
    if any(line.about for line in resolution.lines):
        witnessed = _seen(resolution.before, was_unseen) | _seen(resolution.battle, now_unseen)
        resolution.lines[:] = [
            line if witnessed.issuperset(line.about) else replace(line, secret=True) for line in resolution.lines
        ]


def _stop_clock(resolution: Resolution, was_unseen: frozenset[str], now_unseen: frozenset[str]) -> None:
    """Once nobody in sight is left fighting, a clock that ran on would show that someone unseen is."""

    def fighting(battle: Battle, unseen: frozenset[str]) -> bool:
        return not battle.deploying and any(unit.standing and unit.id not in unseen for unit in battle.units.values())

    if resolution.battle.deploying or fighting(resolution.battle, now_unseen):
        update_fog(resolution, clock="")
    elif fighting(resolution.before, was_unseen):
        update_fog(resolution, clock=resolution.before.clock)


def _note_departures(resolution: Resolution, was_unseen: frozenset[str]) -> None:
    """Of those whom only the fog hid. A hidden unit that leaves is still marked as hidden."""
    fogged = {id for id in was_unseen if not resolution.before.units[id].hidden}.union(resolution.battle.fog.missed)
    update_fog(
        resolution,
        missed=tuple(sorted(id for id in fogged if id in resolution.units and not resolution.units[id].squares)),
    )


def _expose_attackers(resolution: Resolution) -> None:
    """Whoever attacks in the players' sight shows through the fog, until it moves."""
    strikes = [cue for cue in resolution.cues if cue.kind in ("strike", "shoot")]
    watched = seen(resolution.before) if strikes else set()
    exposed = dict(resolution.battle.fog.exposed)
    exposed |= {
        cue.unit: resolution.units[cue.unit].at
        for cue in strikes
        if cue.target in watched and cue.unit in resolution.units
    }
    update_fog(
        resolution,
        exposed=tuple(
            (id, at) for id, at in exposed.items() if id in resolution.units and resolution.units[id].at == at
        ),
    )


def _look_around(resolution: Resolution) -> None:
    """From where the players' units stand, and from all along their way."""
    ours = (
        cue
        for cue in resolution.cues
        if cue.unit in resolution.units and resolution.units[cue.unit].side in resolution.battle.players
    )
    walked = [square for cue in ours for square in cue.path]
    if resolution.battle.terrain is not resolution.before.terrain:
        set_believed_terrain(resolution, believed_terrain(resolution.before))
    notice_terrain_changes(resolution, walked)
    if resolution.battle.fog.mode == "sight":
        clear = _in_sight(resolution.battle, believed_field(resolution.battle), walked)
        update_fog(resolution, explored=Area.of(clear | resolution.battle.fog.explored.on(resolution.battle.field)))


def set_believed_terrain(resolution: Resolution, terrain: Changes) -> None:
    believed, true = dict(terrain), dict(resolution.battle.terrain)
    wrong = sorted(square for square in believed | true if believed.get(square) != true.get(square))
    update_fog(resolution, believed=tuple((square, believed.get(square, "")) for square in wrong))


def notice_terrain_changes(resolution: Resolution, walked: list[Square]) -> None:
    """A new wall may hide another change behind it, and a fallen one may show more."""

    def in_sight(believed: Changes, among: Iterable[Square]) -> set[Square]:
        battle = replace(resolution.battle, fog=replace(resolution.battle.fog, believed=believed))
        clear = _in_sight(battle, believed_field(battle), walked)
        return {(x, y) for x, y in among if battle.field.holds((x, y)) and clear.item(y, x)}

    def besides(squares: set[Square]) -> Changes:
        return tuple(pair for pair in resolution.battle.fog.believed if pair[0] not in squares)

    while (believed := resolution.battle.fog.believed) and (found := in_sight(believed, dict(believed))):
        update_fog(resolution, believed=besides(in_sight(besides(found), found) or found))


def update_fog(resolution: Resolution, **changes: object) -> None:
    if (fog := replace(resolution.battle.fog, **changes)) != resolution.battle.fog:
        resolution.set(fog=fog)
