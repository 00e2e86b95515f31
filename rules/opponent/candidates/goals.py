"""Playing for the victory conditions: zones to take, and units to hunt, shelter or escort."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.field.squares import CONTACT, distance
from rules.mechanics import ranges
from rules.mechanics.victory import zone_named
from rules.model.sides import Goal
from rules.model.unit import Unit
from rules.opponent.candidates.attack import charges, close_on
from rules.opponent.candidates.duties import keep_behind, stay_with
from rules.opponent.objective import FIRM, Objective
from rules.opponent.situation import SHORT, Situation

ESCAPE, SHELTER, ZONE, HUNT, ESCORT = 95, 80, 60, 58, 55
RUNNERS = 2  # the units that make for a zone ahead of the army


def _wards(situation: Situation) -> Iterator[tuple[Goal, Unit]]:
    """The units on whom the battle turns."""
    for goal in situation.battle.goals:
        if (ward := situation.battle.units.get(goal.unit or "")) and ward.state == "fighting":
            yield goal, ward


def escape(situation: Situation) -> Objective | None:
    """It runs for its zone, or carries the one who must, round the enemy."""
    for goal, ward in _wards(situation) if situation.is_free else ():
        if goal.kind == "escape" and situation.unit.id in (ward.id, ward.attached):
            goals, danger = ((zone_named(situation.battle, goal.zone), 0),), charges(situation)
            return Objective(ESCAPE, f"makes for {goal.zone}", goals, FIRM, fights=False, skirts=danger, urgent=True)
    return None


def shelter(situation: Situation) -> Objective | None:
    """One whose loss would lose the battle keeps behind its troops, and out of range."""
    unit = situation.unit
    if unit.stance == "hold" or not any(ward.id == unit.id for _, ward in _wards(situation)):
        return None
    if not (behind := keep_behind(situation, SHELTER, "keeps out of harm's way")):
        return None
    reach = situation.system.reach
    danger = (
        (foe.squares, max(situation.charge(foe) + 1, reach(situation.battle, foe))) for _, foe in situation.foes[:4]
    )
    return replace(behind, shuns=tuple(danger), urgent=not unit.group)


def hunt(situation: Situation) -> Objective | None:
    """Whoever can get at such an enemy goes for it, round its guards. The rest fight their way through."""
    battle, unit = situation.battle, situation.unit
    for goal, ward in _wards(situation) if situation.is_free else ():
        sighting = situation.sighting(ward.id)
        if not sighting or (goal.kind == "slay" and goal.side != unit.side):
            continue
        guards = [foe for away, foe in situation.foes[:4] if foe.group and foe is not ward and away < sighting[0]]
        speed = situation.system.speed(battle, unit)
        faster = all(situation.system.speed(battle, foe) < speed for foe in guards if not situation.engaged(foe))
        in_reach = sighting[0] <= situation.range + speed
        if faster or in_reach or goal.kind == "escape" or unit.travel == "fly":
            chase = close_on(situation, [sighting], HUNT)
            danger = () if in_reach else charges(situation, but=ward)
            return replace(chase, why=f"hunts {ward.name}", quarry=ward.id, skirts=danger, urgent=in_reach)
    return None


def escort(situation: Situation) -> Objective | None:
    """All go with one who must escape. For any other, the nearest troops meet whoever comes for it."""
    unit = situation.unit
    for goal, ward in _wards(situation) if situation.is_free else ():
        if ward.side != unit.side or ward.id == unit.id:
            continue
        if goal.kind == "escape":
            return stay_with(situation, ward, ESCORT)
        hunters = [each for each in situation.foes[:6] if ranges.gap(ward, each[1]) <= 2 * SHORT]
        if hunters := [each for each in hunters if each[0] <= CONTACT or not situation.engaged(each[1])]:
            return close_on(situation, hunters, ESCORT)
    return None


def take_zone(situation: Situation) -> Objective | None:
    """The nearest stand in a zone that wins or loses the battle, and the rest drive the enemy from it."""
    battle, unit = situation.battle, situation.unit
    best = None
    for goal in battle.goals if situation.is_free else ():
        if goal.kind != "hold" or not (zone := zone_named(battle, goal.zone)):
            continue
        away = distance(unit.squares, zone)
        if best and best[0] <= away:
            continue
        ours, speed = goal.side == unit.side, situation.system.speed
        near = [each for each in situation.foes[:8] if distance(each[1].squares, zone) <= (CONTACT if ours else 8)]
        holders = [each for each in situation.neighbours if not zone.isdisjoint(each.squares)]
        eta = away / max(speed(battle, unit), 0.1)
        sooner = sum(distance(each.squares, zone) < eta * speed(battle, each) for each in situation.line)
        if not away and (ours or near) and not any(each.group and each.id < unit.id for each in holders):
            best = away, Objective(ZONE, f"holds {goal.zone}", ((zone, 0),), FIRM)
        elif not holders and (ours or near) and sooner < RUNNERS and not situation.system.commands(battle, unit):
            pressing = goal.held > 0 and not ours
            pull = FIRM if pressing else 0.1
            best = away, Objective(ZONE, f"makes for {goal.zone}", ((zone, 0),), pull, 0, urgent=pressing)
        elif inside := [each for each in near if not zone.isdisjoint(each[1].squares)]:
            best = away, close_on(situation, inside, ZONE - 15)
    return best[1] if best else None
