"""Playing for the victory conditions: zones to take, and units to hunt, shelter or escort."""

from math import inf

from msgspec.structs import replace

from rules.field.squares import CONTACT, Square, distance
from rules.mechanics import ranges
from rules.mechanics.positions import centre
from rules.mechanics.victory import zone_named
from rules.model.sides import Goal
from rules.model.unit import Unit
from rules.opponent.candidates.attack import charges, close_on, danger
from rules.opponent.candidates.duties import keep_behind, stands_and_fights, stay_with
from rules.opponent.objective import FIRM, Objective
from rules.opponent.situation import NEAREST, SHORT, Situation
from rules.opponent.stronghold import is_fortified, is_within

ESCAPE, SHELTER, ZONE, HUNT, ESCORT, CLEAR, SUPPORT = 95, 80, 60, 58, 55, 45, 18
RISK = 0.5  # the share of its health that one who must escape will stake on a run
BLOWS = 4  # the most that one enemy lands on a runner
BUSY = 0.5  # the share of those that it lands while it is fighting another
HEAD_START = 4  # squares beyond the enemy's reach, for one who has only to last
BARRED = 12  # an enemy so near to the ward is there to be fought
SPARE = 2  # rounds that it keeps in hand to break the enemy's hold on a zone
FOOTHOLD = 0.5  # for being the first of its side in a zone, on the scale of `System.worth`


def _wards(situation: Situation) -> list[tuple[Goal, Unit]]:
    """The units on whom the battle turns."""
    units = situation.battle.units
    named = [(goal, units[goal.unit]) for goal in situation.battle.goals if goal.unit in units]
    return [(goal, ward) for goal, ward in named if ward.state == "fighting"]


def escape(situation: Situation) -> Objective | None:
    """It makes for its zone, or carries the one who must: at a run if it should get there, or else keeping clear."""
    for goal, ward in _wards(situation) if situation.is_free else ():
        if goal.kind == "escape" and situation.unit.id in (ward.id, ward.attached):
            zone, why = zone_named(situation.battle, goal.zone), f"makes for {goal.zone}"
            run = Objective(ESCAPE, why, ((zone, 0),), FIRM, fights=False, skirts=charges(situation), urgent=True)
            if not situation.line or not situation.has_time or _harm_on_the_way(situation, zone) < RISK:
                return run
            return replace(run, shuns=danger(situation, outrun=True), urgent=not situation.unit.group)
    return None


def _harm_on_the_way(situation: Situation, zone: frozenset[Square]) -> float:
    """The share of it that the enemy would destroy before it got there."""
    battle, system, unit = situation.battle, situation.system, situation.unit
    far = distance(unit.squares, zone)
    turns, harm = far / max(system.speed(battle, unit), 0.1), 0.0
    for away, foe in situation.foes[:8]:
        reach, speed = system.reach(battle, foe), max(system.speed(battle, foe), 0.1)
        behind = distance(foe.squares, zone) - far
        wait = (
            (away - reach) / (2 * speed) if behind < reach else (away - reach) / max(speed - far / max(turns, 1), 0.1)
        )
        blows = min(max(turns - max(wait, 1), 0), BLOWS) * (BUSY if situation.engaged(foe) else 1)
        harm += system.worth(battle, foe, unit, min(reach, SHORT)) * blows
    return harm


def shelter(situation: Situation) -> Objective | None:
    """One whose loss would lose the battle keeps behind its troops and out of range, or runs out the clock."""
    unit = situation.unit
    if unit.stance == "hold" or not any(ward.id == unit.id for _, ward in _wards(situation)):
        return None
    if stands_and_fights(situation):
        return None
    behind = keep_behind(situation, SHELTER, "keeps out of harm's way")
    shuns = danger(situation)
    if not unit.group and any(goal.kind == "last" and goal.side == unit.side for goal in situation.battle.goals):
        shuns += danger(situation, margin=HEAD_START)
        behind = behind or Objective(SHELTER, "runs out the clock", caution=3, fights=False, wary=True)
    return behind and replace(behind, pull=1, shuns=shuns, urgent=not unit.group)


def hunt(situation: Situation) -> Objective | None:
    """Whoever can catch such an enemy goes for it, round its guards. The rest fight their way through."""
    battle, unit = situation.battle, situation.unit
    for goal, ward in _wards(situation) if situation.is_free else ():
        sighting = situation.sighting(ward.id)
        if not sighting or (goal.kind == "slay" and goal.side != unit.side):
            continue
        garrisoned = is_fortified(battle) and unit.travel != "fly" and is_within(battle, situation.at)
        if garrisoned and not is_within(battle, centre(ward)):
            continue  # a garrison does not leave its walls for that
        in_reach = sighting[0] <= situation.range + situation.system.speed(battle, unit)
        if in_reach or unit.travel == "fly" or _can_run_down(situation, goal, *sighting):
            chase = close_on(situation, [sighting], HUNT)
            danger = () if in_reach else charges(situation, but=ward)
            return replace(chase, why=f"hunts {ward.name}", quarry=ward.id, skirts=danger)
    return None


def _can_run_down(situation: Situation, goal: Goal, away: float, ward: Unit) -> bool:
    """Troops that could beat the guards do that first, unless the quarry would be gone by then."""
    battle, unit, speed = situation.battle, situation.unit, situation.system.speed
    guards = [foe for apart, foe in situation.foes[:NEAREST] if foe.group and foe is not ward and apart < away]
    if not guards and (goal.kind == "escape" or not situation.melee_has_begun):
        return True
    pace = speed(battle, unit)
    if situation.in_melee or any(speed(battle, foe) >= pace for foe in guards if not situation.engaged(foe)):
        return False
    # Alone among a whole army it would be cut down, so it waits until the line has that army's attention.
    if len(guards) > 1 and situation.line and not situation.melee_has_begun:
        return False
    if ward.last_step and speed(battle, ward) >= pace:
        return False
    pressed = goal.kind == "escape" or any(each.kind == "last" and each.side != unit.side for each in battle.goals)
    return pressed or not guards or situation.odds(unit, guards[0]) < 1


def escort(situation: Situation) -> Objective | None:
    """Troops meet whoever comes for their ward. While the road is clear, they go with one who must escape."""
    unit = situation.unit
    for goal, ward in _wards(situation) if situation.is_free else ():
        if ward.side != unit.side or ward.id == unit.id:
            continue
        if goal.kind == "escape" and not any(ranges.gap(ward, foe) <= BARRED for _, foe in situation.foes[:4]):
            return stay_with(situation, ward, ESCORT)
        hunters = [each for each in situation.foes[:6] if ranges.gap(ward, each[1]) <= 2 * SHORT]
        if hunters := [each for each in hunters if each[0] <= CONTACT or not situation.engaged(each[1])]:
            return close_on(situation, hunters, ESCORT)
    return None


def take_zone(situation: Situation) -> Objective | None:
    """Of the zones that win or lose the battle, the most pressing, and then the nearest."""
    best, unit = None, situation.unit
    for goal in situation.battle.goals if situation.is_free else ():
        zone = zone_named(situation.battle, goal.zone) if goal.kind == "hold" else frozenset()
        if any(map(situation.access.passable, zone)) and (objective := _for_zone(situation, goal, zone)):
            rank = objective.score, -distance(unit.squares, zone)
            best = best if best and best[0] >= rank else (rank, objective)
    return best[1] if best else None


def _for_zone(situation: Situation, goal: Goal, zone: frozenset[Square]) -> Objective | None:
    """The nearest stand in it, and the rest drive the enemy from it. Anyone will step in to break the enemy's hold."""
    battle, unit, speed = situation.battle, situation.unit, situation.system.speed
    ours, away, goals = goal.side == unit.side, distance(unit.squares, zone), ((zone, 0),)
    near = [each for each in situation.foes[:8] if distance(each[1].squares, zone) <= (CONTACT if ours else 8)]
    if not ours and not near:
        return None
    holders = [each for each in situation.neighbours if not zone.isdisjoint(each.squares)]
    leads, turns = situation.system.commands(battle, unit), away / max(speed(battle, unit), 0.1)
    if not away and not any(each.group and (each.id < unit.id or not unit.group) for each in holders):
        return Objective(ZONE - 1, f"holds {goal.zone}", goals, FIRM)
    # A whole army makes for its own zone. One that guards a zone, or has walls to man, sends only the nearest.
    spared = leads or not ours or (is_fortified(battle) and is_within(battle, situation.at))
    ahead = turns if situation.is_line_troops(unit) or leads else inf
    sooner = spared and any(distance(each.squares, zone) < ahead * speed(battle, each) for each in situation.line)
    wanted = not holders and not sooner
    if wanted and not ours and goal.held and goal.held + turns + (0 if leads else SPARE) >= goal.rounds - 1:
        last_chance = goal.held + turns >= goal.rounds - 2
        return Objective(ZONE, f"must break the enemy's hold on {goal.zone}", goals, FIRM, 0, urgent=last_chance)
    if leads:
        return None
    if wanted:
        return Objective(ZONE - 1, f"makes for {goal.zone}", goals, 0.1, 0, FOOTHOLD)
    if inside := [each for each in near if not zone.isdisjoint(each[1].squares)]:
        return replace(close_on(situation, inside, CLEAR), caution=0 if situation.range <= SHORT else 1)
    unopposed = not situation.foes or situation.foes[0][0] > max(situation.range, 2 * SHORT)
    if ours and unopposed and away > SHORT and not situation.melee_has_begun:
        return Objective(SUPPORT, f"advances on {goal.zone}", ((zone, 2),), 0.05)
    return None
