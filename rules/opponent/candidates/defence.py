"""Letting the enemy come: behind earthworks, in hiding, or with only the clock to beat."""

from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.opponent.candidates.attack import close_on
from rules.opponent.candidates.duties import hold
from rules.opponent.lookout import NEIGHBOURS
from rules.opponent.objective import Objective
from rules.opponent.situation import SHORT, Situation
from rules.opponent.stronghold import is_fortified, is_within

LURK, DEFEND = 35, 30
SUPPORT = 10  # how far a defender goes to join a melee
NEXT_IN_LINE = 2.5  # an enemy group that is farther than this from the rest has strayed
PRESSED = 4.5  # how near a shooter lets a slowed enemy come before it thinks of giving ground


def lurk(situation: Situation) -> Objective | None:
    """A hidden unit lets an enemy who is coming its way walk into reach."""
    if not (situation.unit.hidden and situation.foes and situation.habits.disciplined) or situation.battle.stratagem:
        return None
    away, foe = situation.foes[0]
    if away <= 3 * SHORT and situation.is_advancing(foe) and not situation.engaged(foe):
        return Objective(LURK, f"lies in wait for {foe.name}", caution=0)
    return None


def stand(situation: Situation) -> Objective | None:
    """The army closes up on its main body, and lets the enemy come to it piecemeal. Those in cover keep to it."""
    if not _is_defending(situation) or _sallies(situation):
        return None
    battle, unit, foe = situation.battle, situation.unit, situation.foes[0][1]
    if not situation.neighbours and not unit.group:
        return hold(situation, DEFEND)
    if any(battle.field.terrain(square).cover == "heavy" for square in unit.squares):
        return hold(situation, DEFEND)
    if situation.range > CONTACT and (situation.outpaces(foe) or (situation.skirmishes and not situation.line)):
        return close_on(situation, situation.foes, DEFEND)
    main, caution = situation.main_body(unit.side), 3 if situation.skirmishes else 1
    if main and main is not unit and len(situation.neighbours) < NEIGHBOURS:  # a great army has no room to
        front = ranges.gap(main, foe)
        if situation.foes[0][0] <= front or ranges.gap(main, unit) > CONTACT:
            goals, shuns = ((main.squares, CONTACT),), ((foe.squares, front),)
            return Objective(DEFEND, f"closes up behind {main.name}", goals, 0.05, caution, shuns=shuns)
    return Objective(DEFEND, "holds the line", caution=caution)


def _is_defending(situation: Situation) -> bool:
    """It waits for an enemy who is coming, or for as long as it is dug in or has only to last."""
    battle, unit, foes = situation.battle, situation.unit, situation.foes
    if not situation.is_free or not foes or situation.in_melee or not situation.habits.disciplined:
        return False
    dug_in = situation.outpaces(foes[0][1])
    if battle.goals and any(goal.kind == "last" and goal.side == unit.side for goal in battle.goals):
        waits = True
    elif is_fortified(battle) and not is_within(battle, situation.at):
        return False  # a garrison that moves along its walls is not coming out
    elif dug_in or battle.field.terrain(situation.at).cover == "heavy":
        # A pause does not lure it from its works. Being shot at does, and so does a coming stalemate.
        patient = dug_in and battle.last_harm_round < battle.round - 1 and situation.has_time
        waits = patient or any(situation.is_advancing(foe) for _, foe in foes[:3])
    else:
        return _is_being_attacked(situation) and not situation.melee_has_begun
    return waits and not any(away <= SUPPORT and situation.engaged(foe) for away, foe in foes[:6])


def _is_being_attacked(situation: Situation) -> bool:
    """Whether the enemy's main body is on the march and its own is not, so that only one of two armies waits."""
    unit, theirs = situation.unit, situation.main_body(situation.foes[0][1].side)
    if not theirs or not theirs.last_step or ((ours := situation.main_body(unit.side)) and ours.last_step):
        return False
    if unit.attached or unit.travel == "sail" or unit.engine != "none" or not situation.has_time:
        return False
    if situation.battle.last_harm_round and ranges.gap(unit, theirs) > SUPPORT:
        return False  # the battle is elsewhere
    pressed = any(goal.kind in ("hold", "escape", "last") for goal in situation.battle.goals)
    return not pressed and situation.can_get_to(theirs)


def _sallies(situation: Situation) -> bool:
    """Whether a defender leaves its post against a slowed enemy: a shooter when pressed, others when a group strays."""
    if not situation.outpaces(situation.foes[0][1]):
        return False
    groups = [(away, foe) for away, foe in situation.foes[:6] if foe.group]
    melee = [(away, foe) for away, foe in groups if situation.system.reach(situation.battle, foe) <= CONTACT]
    if situation.range > CONTACT:
        return bool(melee) and melee[0][0] <= PRESSED
    return len(groups) > 1 and any(
        away <= SUPPORT and all(other is foe or ranges.gap(other, foe) > NEXT_IN_LINE for _, other in melee)
        for away, foe in groups
    )
