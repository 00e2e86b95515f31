"""Holding a stronghold: manning the walls, meeting ladders, shutting gates and plugging a breach."""

from collections.abc import Iterator

from msgspec.structs import replace

from rules.actions.sieges import ThrowDownLadders, WorkGate
from rules.field.areas import battlements
from rules.field.field import Field, per_field
from rules.field.squares import CONTACT, Footprint, Square, between, distance, in_reading_order, within
from rules.field.works import gates
from rules.mechanics import ranges
from rules.mechanics.gates import gatehouse
from rules.mechanics.positions import centre
from rules.model.battle import Battle
from rules.model.system import Option
from rules.model.unit import Unit
from rules.opponent.candidates.attack import close_on
from rules.opponent.lookout import Sighting
from rules.opponent.objective import FIRM, Objective
from rules.opponent.situation import Situation
from rules.opponent.stronghold import breaches, in_yard, is_fortified, is_within

REPEL, PLUG, MAN = 48, 46, 40
THROW_DOWN = 0.5  # the share of a blow from the ladders that an attempt to topple them is worth


def _besiegers(situation: Situation) -> list[Sighting] | None:
    """The enemies outside, if the unit is one of a garrison that has reason to stay in."""
    battle, unit = situation.battle, situation.unit
    if not is_fortified(battle) or not is_within(battle, situation.at) or unit.travel in ("fly", "sail"):
        return None
    if unit.ladders or unit.engine in ("ram", "tower") or not situation.has_time:
        return None
    outside = [each for each in situation.foes[:12] if not is_within(battle, centre(each[1]))]
    if situation.foes and not outside:
        return None
    if any(goal.kind == "last" and goal.side == unit.side for goal in battle.goals):
        return outside
    keeps = [each.side == unit.side for each in battle.works.gatehouses if each.side]
    if keeps and not any(keeps) and not ranges.is_battlement(battle, situation.at):
        return None  # it has broken in
    # It sallies to finish shooters and engines that have no troops left, or to join a relief force.
    stormers = any(foe.ladders or foe.engine == "tower" or situation.is_line_troops(foe) for _, foe in outside)
    relieved = any(not is_within(battle, centre(each)) and _is_fighting(each, outside) for each in situation.line)
    return None if outside and not situation.skirmishes and (relieved or not stormers) else outside


def _is_fighting(friend: Unit, foes: list[Sighting]) -> bool:
    return any(ranges.gap(friend, foe) <= CONTACT for _, foe in foes)


def repel(situation: Situation) -> Objective | None:
    """It turns on an enemy who has got in, unless it has ladders of its own to meet."""
    battle = situation.battle
    if not is_fortified(battle) or not is_within(battle, situation.at):
        return None
    inside = [each for each in situation.foes[:8] if is_within(battle, centre(each[1])) and each[1].travel != "fly"]
    if not inside or (situation.skirmishes and ranges.is_battlement(battle, situation.at)):
        return None
    if not any(situation.can_get_to(foe) for _, foe in inside):
        return None
    return replace(close_on(situation, inside, REPEL), caution=0)


def _openings(situation: Situation) -> Iterator[tuple[Footprint, str]]:
    battle = situation.battle
    for squares in breaches(battle):
        yield squares, "plugs the breach"
    battered = {each.squares[0] for each in battle.works.damage}
    for gate in gates(battle.field):
        if gate.open and not gatehouse(battle, gate).passing:
            yield gate.squares, "holds the gateway"
        elif gate.squares[0] in battered or situation.unit.mounted or not battle.field.has_battlements:
            yield gate.squares, "waits behind the gate"


def plug(situation: Situation) -> Objective | None:
    """The nearest group of the line stands just inside each opening. Horsemen have no better place."""
    battle, unit = situation.battle, situation.unit
    if not is_fortified(battle) or situation.skirmishes or (outside := _besiegers(situation)) is None:
        return None
    if ranges.is_battlement(battle, situation.at) and any(_can_scale(foe) and away <= 4 for away, foe in outside):
        return None
    enemy = outside[0][1] if outside else unit
    for squares, why in sorted(_openings(situation), key=lambda each: distance(each[0], enemy.squares)):
        away = distance(unit.squares, squares)
        nearest = all(
            distance(each.squares, squares) >= away for each in situation.line if is_within(battle, centre(each))
        )
        if unit.mounted or not battle.field.has_battlements or (unit.group and nearest):
            behind = in_reading_order(each for each in within(squares, 1) if in_yard(battle, each))
            if behind:
                return Objective(PLUG, why, ((behind, 0),), FIRM, 0, shuns=((squares, 0),))
    return None


def _can_scale(foe: Unit) -> bool:
    return foe.ladders or foe.engine == "tower" or foe.travel == "climb"


@per_field(512)
def _facing(field: Field, enemy: Square, taken: frozenset[Square]) -> Footprint:
    """The free stretch of battlement that is nearest to that square."""
    free = battlements(field) - taken or battlements(field)
    nearest = min(between(each, enemy) for each in free)
    return in_reading_order(each for each in free if between(each, enemy) <= nearest + 0.5)


def man_walls(situation: Situation) -> Objective | None:
    """It stands over the nearest enemy that no friend is facing, ladders first."""
    battle, unit = situation.battle, situation.unit
    if (outside := _besiegers(situation)) is None:
        return None
    aloft = ranges.is_battlement(battle, situation.at)
    stay = Objective(MAN, "holds the wall" if aloft else "keeps behind the walls", pull=FIRM, caution=0)
    if not outside or not battle.field.has_battlements or unit.mounted or unit.engine != "none":
        return stay
    if aloft and (outside[0][0] <= CONTACT or (situation.skirmishes and outside[0][0] <= situation.range)):
        return stay
    threats = [each for each in outside if _can_scale(each[1])] or outside
    manned = [each for each in situation.neighbours if each.group and ranges.is_battlement(battle, centre(each))]
    unmet = (foe for away, foe in threats if all(ranges.gap(each, foe) >= away for each in manned))
    foe = next(unmet, threats[0][1])
    taken = frozenset(square for each in manned for square in each.squares if unit.group)
    tops = tuple(each.top for each in battle.works.ladders if each.foot in foe.squares and each.top not in taken)
    post = tops or _facing(battle.field, centre(foe), taken)
    if aloft and distance(unit.squares, post) == 0:
        return stay
    return Objective(MAN, f"mans the wall against {foe.name}", ((post, 0),), FIRM, 0, fights=False)


def with_wall_duties(situation: Situation, objective: Objective) -> Objective:
    """Whatever its part, a unit within the walls sees to the ladders and gates beside it."""
    battle = situation.battle
    if objective.deeds or not is_fortified(battle) or not is_within(battle, situation.at) or not situation.foes:
        return objective
    return replace(objective, deeds=_wall_duties)


def _wall_duties(battle: Battle, unit: Unit) -> Iterator[Option]:
    for gate in gates(battle.field):
        if distance(unit.squares, gate.squares) <= CONTACT:
            house = gatehouse(battle, gate)
            if house.side == unit.side and gate.open and not house.passing and _keeps(battle, unit.side):
                yield Option(2, WorkGate(unit=unit.id, square=gate.squares[0], open=False), "shuts the gate")
            elif house.side != unit.side and not gate.open:
                yield Option(0.02, WorkGate(unit=unit.id, square=gate.squares[0], open=True), "takes the gate")
    for ladder in battle.works.ladders if not unit.ladders and ranges.is_battlement(battle, centre(unit)) else ():
        if distance(unit.squares, (ladder.foot,)) <= CONTACT:
            below = (foe for foe in battle.enemies(unit) if ladder.foot in foe.squares and foe.state == "fighting")
            if foe := next(below, None):
                score = THROW_DOWN * battle.system.worth(battle, foe, unit, CONTACT)
            else:
                score = 0.01 * _keeps(battle, unit.side)
            yield Option(score, ThrowDownLadders(unit=unit.id, square=ladder.foot), "throws down the ladders")


def _keeps(battle: Battle, side: str) -> bool:
    """Whether most of that side is within the walls, so that it wants no way in left open."""
    army = [unit for unit in battle.on_field() if unit.side == side and unit.standing]
    return 2 * sum(is_within(battle, centre(unit)) for unit in army) > len(army) and not any(u.ladders for u in army)
