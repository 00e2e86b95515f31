"""Letting the enemy come: behind earthworks, in hiding, or with only the clock to beat."""

from rules.base.dice import tiebreak
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.opponent.candidates.attack import close_on
from rules.opponent.candidates.duties import hold
from rules.opponent.objective import Objective
from rules.opponent.situation import SHORT, Situation

LURK, DEFEND = 35, 30
SUPPORT = 10  # how far a defender goes to join a melee
NEXT_IN_LINE, LINE = 2.5, 7.5  # how far a defender stands from its neighbour, and from the main body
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
    """Troops in cover keep to it. The rest close up on the main body, and its shooters look for targets."""
    if not _is_defending(situation) or _sallies(situation):
        return None
    battle, unit = situation.battle, situation.unit
    groups = [each for each in (unit, *situation.neighbours) if each.group]
    if not groups or any(battle.field.terrain(square).cover == "heavy" for square in unit.squares):
        return hold(situation, DEFEND)
    if situation.range > CONTACT:
        return close_on(situation, situation.foes, DEFEND)
    melee = [each for each in groups if situation.system.reach(battle, each) <= CONTACT]
    main = max(melee or groups, key=lambda each: (each.troops, tiebreak(battle.seed, each.id)))
    # Side by side is near enough: troops in a huddle are all caught by one attack.
    in_line = any(each.group and ranges.gap(each, unit) <= NEXT_IN_LINE for each in situation.neighbours)
    if main.id == unit.id or (in_line and ranges.gap(main, unit) <= LINE):
        return Objective(DEFEND, "holds the line", caution=0)
    return Objective(DEFEND, f"closes up on {main.name}", ((main.squares, CONTACT),), 0.05)


def _is_defending(situation: Situation) -> bool:
    """A side that is dug in, or has only to last, lets the enemy come to it until the fighting is near."""
    battle, unit = situation.battle, situation.unit
    if unit.stance != "attack" or not situation.foes or not situation.habits.disciplined:
        return False
    lasting = any(goal.kind == "last" and goal.side == unit.side for goal in battle.goals)
    nearest = situation.foes[:3]
    if not lasting:
        dug_in = situation.outpaces(nearest[0][1])
        walled = battle.field.terrain(situation.at).cover == "heavy"
        # A pause does not lure it from its works. Being shot at does, and so does a coming stalemate.
        patient = dug_in and battle.last_harm_round < battle.round - 1 and situation.far_from_stalemate()
        if not patient and not ((dug_in or walled) and any(situation.is_advancing(foe) for _, foe in nearest)):
            return False
    return not any(away <= SUPPORT and situation.engaged(foe) for away, foe in situation.foes[:6])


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
