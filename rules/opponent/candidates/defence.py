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
    """The army closes up on its best troops, and lets the enemy come to it piecemeal. Those in cover keep to it."""
    if not _is_defending(situation) or _sallies(situation):
        return None
    battle, unit, foe = situation.battle, situation.unit, situation.foes[0][1]
    if not situation.neighbours and not unit.group:
        return hold(situation, DEFEND)
    if any(battle.field.terrain(square).cover == "heavy" for square in unit.squares):
        return hold(situation, DEFEND)
    if situation.range > CONTACT and (situation.outpaces(foe) or (situation.skirmishes and not situation.line)):
        return close_on(situation, situation.foes, DEFEND)
    line = [unit, *situation.line] if situation.is_line_troops(unit) else situation.line
    main = max(line, key=lambda each: (situation.odds(each, foe), tiebreak(battle.seed, each.id)), default=unit)
    caution = 3 if situation.skirmishes else 1
    if main is unit or ranges.gap(main, unit) <= CONTACT:
        return Objective(DEFEND, "holds the line", caution=caution)
    return Objective(DEFEND, f"closes up on {main.name}", ((main.squares, CONTACT),), 0.05, caution)


def _is_defending(situation: Situation) -> bool:
    """It waits for an enemy who is coming, or for as long as it is dug in or has only to last."""
    battle, unit, foes = situation.battle, situation.unit, situation.foes
    if not situation.is_free or not foes or situation.in_melee or not situation.habits.disciplined:
        return False
    dug_in = situation.outpaces(foes[0][1])
    if battle.goals and any(goal.kind == "last" and goal.side == unit.side for goal in battle.goals):
        waits = True
    elif dug_in or battle.field.terrain(situation.at).cover == "heavy":
        # A pause does not lure it from its works. Being shot at does, and so does a coming stalemate.
        patient = dug_in and battle.last_harm_round < battle.round - 1 and situation.far_from_stalemate
        waits = patient or any(situation.is_advancing(foe) for _, foe in foes[:3])
    else:
        return not situation.melee_has_begun and _is_being_attacked(situation)
    return waits and not any(away <= SUPPORT and situation.engaged(foe) for away, foe in foes[:6])


def _is_being_attacked(situation: Situation) -> bool:
    """Whether the enemy's line is on the march, and its own side has nowhere to be."""
    unit = situation.unit
    if unit.attached or unit.travel == "sail" or unit.engine != "none" or not situation.far_from_stalemate:
        return False
    if any(goal.kind in ("hold", "escape", "last") for goal in situation.battle.goals):
        return False
    return any(
        foe.last_step and situation.is_line_troops(foe) and situation.can_get_to(foe) for _, foe in situation.foes
    )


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
