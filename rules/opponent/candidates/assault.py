"""Getting into a stronghold: by ram, engine, tower or ladder, with axes at the gate, or not at all."""

from collections.abc import Iterator
from functools import lru_cache, partial
from itertools import chain

import numpy as np
from msgspec.structs import replace

from rules.actions.orders import SoundRetreat
from rules.actions.sieges import RaiseLadders, attack_on
from rules.base.errors import Refusal
from rules.field.areas import areas, first_barrier, joined_but_for_works, wall_foot
from rules.field.sight import in_sight
from rules.field.squares import CONTACT, STRAIGHT, Footprint, Square, distance, within
from rules.field.travel import Access, access_to
from rules.field.works import enclosure_at, faces, gates, is_enclosed
from rules.mechanics import ranges, sky, works
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.siegecraft import Assault
from rules.model.system import Option
from rules.model.unit import Unit
from rules.opponent.candidates.retreat import homeward
from rules.opponent.objective import FIRM, Objective, Surroundings
from rules.opponent.situation import Situation
from rules.opponent.stronghold import breaches, is_fortified, is_within

ENGINE = 65
HOPELESS = 50  # rounds of hacking at a gate
CLEAR = 2.5  # the squares that troops leave before a gate for the ram
OUT_OF_BOWSHOT = 8
DETOUR = 4  # squares that ladders are carried to reach an empty stretch of wall


def _breaks_stone(battle: Battle, unit: Unit) -> bool:
    return unit.engine != "tower" and battle.system.is_engine(unit)


def _is_walled_off(situation: Situation, access: Access, square: Square) -> bool:
    field = situation.battle.field
    numbers = areas(field, access)
    apart = field.holds(square) and numbers.at(square) not in (0, numbers.at(situation.at))
    return apart and joined_but_for_works(field, situation.at, square)


def work_engine(situation: Situation) -> Objective | None:
    """An engine sees to the walls before any enemy. Once they are down, a ram makes way for the troops."""
    battle, unit = situation.battle, situation.unit
    if not unit.group or unit.travel == "sail" or not (unit.engine == "tower" or _breaks_stone(battle, unit)):
        return None
    if is_fortified(battle) and is_within(battle, situation.at):
        return None
    access = situation.access
    inside = next((centre(foe) for _, foe in situation.foes if _is_walled_off(situation, access, centre(foe))), None)
    if unit.engine == "tower" and battle.field.has_battlements and situation.line:
        return _to_the_wall(situation, ENGINE, "rolls up to the wall")
    if inside and unit.engine != "tower":
        return _batter(situation, ENGINE, inside)
    if unit.engine == "ram" and situation.line and (gaps := breaches(battle)):
        clear = tuple((squares, CLEAR + 1) for squares in gaps)
        return Objective(ENGINE, "makes way for the troops", caution=0, shuns=clear, urgent=True)
    return None


def find_way_in(situation: Situation, objective: Objective) -> Objective | None:
    """What to do instead, if works stand between the unit and all that the objective makes for."""
    battle, unit, access = situation.battle, situation.unit, situation.access
    if not battle.system.siegecraft or unit.travel in ("fly", "sail") or unit.attached:
        return None
    if unit.ladders and not any(distance(unit.squares, (each.foot,)) <= 1 for each in battle.works.ladders):
        access = access_to(battle.field, unit.travel, access.gates)  # it raises its own, rather than queue
    numbers, places = areas(battle.field, access), [squares for squares, _ in objective.goals]
    here = numbers.at(situation.at)
    reachable = any(battle.field.holds(each) and numbers.at(each) == here for each in chain(*places))
    targets = [] if reachable else [each for each in chain(*places) if _is_walled_off(situation, access, each)]
    if not targets:
        return _clear_of_the_ram(situation, objective)
    if any(foe.travel == "fly" and centre(foe) in targets for _, foe in situation.foes):
        return None  # it will come out by itself
    if unit.ladders and not unit.mounted and (scale := _to_the_wall(situation, objective.score, "carries ladders up")):
        return replace(scale, deeds=_raise_ladders)
    if _breaks_stone(battle, unit):
        return _batter(situation, objective.score, targets[0])
    gate = _gate_to_break(situation)
    if any(_is_a_way_in(situation, friend) for friend in situation.friends) or unit.side in battle.sides_awaited():
        return _wait_for_a_way(situation, objective, gate or (targets[0],))
    if gate and _can_hack(situation, gate):
        hacks = (unit.group and not situation.skirmishes) or not situation.line
        return _batter(situation, objective.score, targets[0]) if hacks else _wait_for_a_way(situation, objective, gate)
    return _lift_siege(situation, objective, targets[0])


def _is_a_way_in(situation: Situation, friend: Unit) -> bool:
    battle = situation.battle
    scales = battle.field.has_battlements and (friend.ladders or friend.engine == "tower")
    inside = is_fortified(battle) and is_within(battle, centre(friend))
    return scales or inside or friend.travel in ("climb", "fly") or _breaks_stone(battle, friend)


def _gate_to_break(situation: Situation) -> Footprint | None:
    """The shut gate out of its own area that is most damaged, or else nearest."""
    battle = situation.battle
    if not battle.field.has_gates:
        return None
    numbers = areas(battle.field, access_to(battle.field))
    here, damaged = numbers.at(situation.at), {each.squares[0]: each.amount for each in battle.works.damage}
    shut = [
        gate.squares
        for gate in gates(battle.field)
        if not gate.open and gate.squares[0] not in situation.access.gates
        if {here} < {numbers.at(face[0]) for face in faces(battle.field, gate.squares)}
    ]
    return min(shut, key=lambda each: (-damaged.get(each[0], 0), distance(each, situation.unit.squares)), default=None)


def _batter(situation: Situation, score: float, inside: Square) -> Objective | None:
    """At a gate if there is one, or else where the wall is damaged already, or else where it is nearest."""
    battle, unit = situation.battle, situation.unit
    damaged = [each.squares for each in battle.works.damage if not each.broken and each.work in ("wall", "battlement")]
    squares = _gate_to_break(situation) or next(iter(damaged), None)
    if not squares:
        if not (barrier := first_barrier(battle.field, situation.at, inside)):
            return None
        squares = (barrier,)
    shoots = situation.range > CONTACT and _breaks_stone(battle, unit) and in_sight(battle.field, unit.squares, squares)
    seen_within = max(CONTACT, battle.sky.sight(sky.lights_on(battle, squares)))
    near, kind = min(situation.range, seen_within) if shoots else CONTACT, battle.field.terrain(squares[0]).work
    deeds = partial(_strike_work, squares, near)
    if distance(unit.squares, squares) <= near:
        return Objective(score, f"batters the {kind}", pull=FIRM, caution=0, fights=False, deeds=deeds)
    return Objective(score, f"makes for the {kind}", ((squares, near),), FIRM, 0, fights=False, deeds=deeds)


def _strike_work(squares: Footprint, near: float, battle: Battle, unit: Unit) -> Iterator[Option]:
    if distance(unit.squares, squares) <= near and (work := battle.field.terrain(squares[0]).work):
        score = 0.02 if not _breaks_stone(battle, unit) and ranges.engaged_with(battle, unit) else 1
        yield Option(score, attack_on(battle, unit, squares[0]), f"the {work} is its way in")


@lru_cache(256)
def _mean_damage(assault: Assault, soak: int) -> float:
    damage = works.damage_odds(assault, soak)[1]
    return float(damage @ np.arange(len(damage)))


def _can_hack(situation: Situation, gate: Footprint) -> bool:
    """Whether the two best of its side would be through in a bearable time."""
    battle, craft = situation.battle, works.siegecraft(situation.battle)
    work, rates = works.work_at(battle, gate[0]), []
    if not work or craft.toughness["gate"].stone:
        return False
    for each in (situation.unit, *situation.neighbours):
        try:
            assault = craft.assault(battle, each, CONTACT, None)
        except Refusal:
            continue
        rates.append(_mean_damage(assault, works.soak_against(craft.toughness["gate"], assault)))
    return work.strength <= HOPELESS * sum(sorted(rates)[-2:])


def _to_the_wall(situation: Situation, score: float, why: str) -> Objective | None:
    """To the foot of the battlements: an empty stretch, if one is not much farther."""
    battle, unit = situation.battle, situation.unit
    if not (feet := wall_foot(battle.field, enclosure_at(battle.field, situation.at))):
        return None
    if not feet.isdisjoint(unit.squares):
        return Objective(score, "stands at the wall", pull=FIRM, caution=0, fights=False)
    feet = feet.difference(*(_around(tuple(gate), near) for gate, near in _before_the_gate(situation))) or feet
    busy = [foe.squares for _, foe in situation.foes[:6] if foe.group]
    empty = feet.difference(*(_around(squares, CONTACT) for squares in busy))
    feet = empty if empty and distance(unit.squares, empty) <= distance(unit.squares, feet) + DETOUR else feet
    return Objective(score, why, ((feet, 0),), FIRM, 0, fights=False, shuns=_before_the_gate(situation))


@lru_cache(256)
def _around(squares: Footprint, limit: float) -> frozenset[Square]:
    return frozenset(within(squares, limit))


def _raise_ladders(battle: Battle, unit: Unit) -> Iterator[Option]:
    """Against an empty square, if it stands below one."""
    tops = [(x + dx, y + dy) for x, y in (centre(unit), *unit.squares) for dx, dy in STRAIGHT]
    if tops := [top for top in tops if ranges.is_battlement(battle, top)]:
        held = {square for foe in battle.enemies(unit) if foe.group for square in foe.squares}
        top = min(tops, key=lambda top: top in held)
        yield Option(1, RaiseLadders(unit=unit.id, square=top), "the wall is its way in")


def _before_the_gate(situation: Situation) -> tuple[Surroundings, ...]:
    """The ground that a friendly ram needs."""
    if not situation.battle.field.has_gates or not any(each.engine == "ram" for each in situation.neighbours):
        return ()
    return ((gate, CLEAR),) if (gate := _gate_to_break(situation)) else ()


def _clear_of_the_ram(situation: Situation, objective: Objective) -> Objective | None:
    clear = _before_the_gate(situation)
    if not clear or is_within(situation.battle, situation.at):
        return None
    return replace(objective, shuns=(*objective.shuns, *clear))


def _wait_for_a_way(situation: Situation, objective: Objective, place: Footprint) -> Objective:
    """Shooters and leaders carry on. The rest wait out of bowshot, and come up as the work begins to give."""
    battle = situation.battle
    if situation.skirmishes or not objective.fights:
        return replace(objective, shuns=(*objective.shuns, *_before_the_gate(situation)))
    giving = any(not each.broken for each in battle.works.damage) or bool(battle.works.ladders)
    shot_at = any(situation.system.reach(battle, foe) > CONTACT for _, foe in situation.foes[:6])
    near = OUT_OF_BOWSHOT if shot_at and not giving else CLEAR
    return Objective(objective.score, "waits for a way in", ((place, near + 2),), 0.05, shuns=((place, near),))


def _lift_siege(situation: Situation, objective: Objective, target: Square) -> Objective | None:
    """Only for those outside a stronghold, who have nothing else to play for."""
    battle, unit, field = situation.battle, situation.unit, situation.battle.field
    if is_within(battle, situation.at) or is_enclosed(field, enclosure_at(field, situation.at)):
        return Objective(objective.score, "has no way out, and waits", caution=0)
    if not situation.is_free or not situation.foes or any(situation.can_get_to(foe) for _, foe in situation.foes):
        return None
    if any(goal.side == unit.side and goal.kind == "last" for goal in battle.goals):
        return Objective(objective.score, "has no way in, and needs none")
    if not (is_within(battle, target) or is_enclosed(field, enclosure_at(field, target))):
        return None
    why = "finds no way in: its side has no ladders, tower or engine, and can break no gate"
    return replace(homeward(situation, objective.score, why), first=SoundRetreat(side=unit.side))
