"""What a unit has been told to do: its order, its stance, or leading its troops."""

from functools import partial

from msgspec.structs import replace

from rules.field.squares import CONTACT, distance, written
from rules.mechanics import ranges
from rules.mechanics.positions import centre
from rules.mechanics.victory import zone_named
from rules.model.unit import Unit
from rules.opponent.candidates.attack import close_on, danger
from rules.opponent.candidates.retreat import homeward
from rules.opponent.chokepoints import chokepoint
from rules.opponent.objective import FIRM, Objective, Surroundings
from rules.opponent.situation import SHORT, Situation

ORDERED, STANCE, COMMAND = 100, 75, 50
BEHIND = 4  # the squares that a commander keeps from its nearest troops, at most


def obey(situation: Situation) -> Objective | None:
    """Nothing on the way tempts it aside."""
    if not (order := situation.order):
        return None
    battle, unit = situation.battle, situation.unit
    stay = Objective(ORDERED, "holds its ground, as ordered", pull=FIRM, caution=0, fights=False, urgent=True)
    goal: Surroundings
    if battle.round < order.from_round:
        return replace(stay, why=f"waits until round {order.from_round}, as ordered")
    if order.task == "withdraw":
        return homeward(situation, ORDERED, "withdraws")
    if order.target and (sighting := situation.sighting(order.target)):
        away, foe = sighting
        shoots = situation.range > CONTACT and ranges.sees(battle, unit, foe)
        if away <= (situation.range if shoots else CONTACT):
            return replace(stay, why=f"attacks {foe.name}, as ordered")
        why, goal = f"closes on {foe.name}", (foe.squares, min(situation.range, SHORT) if shoots else CONTACT)
    elif order.zone and (zone := zone_named(battle, order.zone)):
        if intruders := [each for each in situation.foes if not zone.isdisjoint(each[1].squares)]:
            return replace(close_on(situation, intruders, ORDERED), why=f"clears {order.zone}, as ordered")
        if not zone.isdisjoint(unit.squares):
            return Objective(ORDERED, f"holds {order.zone}, as ordered", ((zone, 0),), FIRM, 0)
        why, goal = f"makes for {order.zone}", (zone, 0)
    elif order.square and order.square not in unit.squares:
        why, goal = f"makes for {written(order.square)}", ((order.square,), 0)
    else:
        return stay
    return replace(stay, why=f"{why}, as ordered", goals=(goal,))


def keep_stance(situation: Situation) -> Objective | None:
    unit = situation.unit
    ward = situation.battle.units.get(unit.guards or "") if unit.stance == "guard" else None
    if ward:
        return stay_with(situation, ward, STANCE) if ward.squares else None
    return hold(situation, STANCE) if unit.stance in ("hold", "guard") else None


def stay_with(situation: Situation, ward: Unit, score: float) -> Objective:
    if near := [(away, foe) for away, foe in situation.foes[:8] if ranges.gap(ward, foe) <= SHORT]:
        return close_on(situation, near, score)
    return Objective(score, f"guards {ward.name}", ((ward.squares, 2),), FIRM, 0)


def hold(situation: Situation, score: float) -> Objective:
    """It keeps to a zone that matters, blocks a gap nearby, stays in cover, and from open ground strikes out."""
    battle, field, unit = situation.battle, situation.battle.field, situation.unit
    for goal in battle.goals:
        if goal.kind == "hold" and not (zone := zone_named(battle, goal.zone)).isdisjoint(unit.squares):
            return Objective(score, f"holds {goal.zone}", ((zone, 0),), FIRM, 0)
    if situation.foes and unit.group and situation.range <= CONTACT and field.terrain(situation.at).cover != "heavy":
        away, foe = situation.foes[0]
        post = chokepoint(field, centre(foe), situation.at) if away > CONTACT and unit.travel != "sail" else None
        if post and all(distance([post], friend.squares) > 0 for friend in situation.neighbours if friend.group):
            return Objective(score, "holds the gap", (((post,), 0),), FIRM, 0)
    covered = any(field.terrain(square).cover != "none" for square in unit.squares)
    return Objective(score, "holds its ground", pull=FIRM if covered else 0.01, caution=0)


def command(situation: Situation) -> Objective | None:
    leads = not situation.unit.group and situation.system.commands(situation.battle, situation.unit)
    behind = (
        keep_behind(situation, COMMAND, "stays near its troops") if leads and not stands_and_fights(situation) else None
    )
    return behind and replace(behind, shuns=danger(situation))


def stands_and_fights(situation: Situation) -> bool:
    """Whether it has been caught by none who are its match, so that breaking off would waste its action."""
    caught_by = (foe for away, foe in situation.foes if away <= CONTACT)
    return situation.in_melee and all(situation.odds(situation.unit, foe) >= 1 for foe in caught_by)


def keep_behind(situation: Situation, score: float, why: str) -> Objective | None:
    if not (troops := [each for each in situation.neighbours if each.group]):
        return None
    nearest = min(troops, key=partial(ranges.gap, situation.unit))
    return Objective(score, why, ((nearest.squares, BEHIND),), 0.01, 3, fights=False, wary=True)
