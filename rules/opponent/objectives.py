"""What a unit is trying to do this turn: from its stance, the victory conditions and the lie of the land."""

from msgspec import Struct

from rules.base.dice import tiebreak
from rules.field.squares import CONTACT, Footprint, Square, between, distance, in_reading_order, written
from rules.mechanics import ranges
from rules.mechanics.positions import OUTWARD, centre
from rules.mechanics.victory import zone_named
from rules.model.orders import StandingOrder
from rules.model.sides import Goal
from rules.model.unit import Unit
from rules.opponent.chokepoints import chokepoint
from rules.opponent.situation import SHORT, Situation

HARMLESS = 0.02  # an enemy that an attack would hurt less than this is not worth a march
PULL = 0.3  # a whole move toward the enemy, against the attack that it leads to
SUPPORT = 10  # how far a defender goes to join a melee
NEXT_IN_LINE, LINE = 2.5, 7.5  # how far a defender stands from its neighbour, and from the main body
PRESSED = 4.5  # how near a shooter lets a slowed enemy come before it thinks of giving ground
FIRM = 10.0  # outweighs any attack


class Objective(Struct, frozen=True):
    """Where a unit wants to be, and how much. Scores are on the scale of `System.worth`."""

    why: str
    goals: tuple[tuple[Footprint, float], ...] = ()  # squares, and how near to them it wants to be
    pull: float = 0.01  # for getting as near as it can this turn
    caution: float = 1
    fights: bool = True  # it will go out of its way to attack
    wary: bool = False  # it keeps clear even of an enemy that is standing still


def objective_of(situation: Situation) -> Objective:
    unit = situation.unit
    if zone := escaping_to(situation):
        return Objective(
            f"makes for {zone}", ((in_reading_order(zone_named(situation.battle, zone)), 0),), FIRM, 0, fights=False
        )
    if withdrawing(situation):
        return _withdraw(situation)
    if situation.order:
        return _obey(situation, situation.order)
    if objective := _for_victory(situation):
        return objective
    if unit.stance == "guard" and (objective := _guard(situation)):
        return objective
    if unit.stance == "hold":
        return _hold(situation)
    if situation.system.commands(situation.battle, unit) and (
        objective := _keep_behind(situation, "stays near its troops")
    ):
        return objective
    if _defending(situation) and not _sallies(situation):
        return _man_the_line(situation)
    return _attack(situation, situation.foes) if situation.foes else _search(situation)


def escaping_to(situation: Situation) -> str:
    """The zone that it wins by reaching, itself or with a passenger. An order or another stance outranks that."""
    battle, unit = situation.battle, situation.unit
    for goal in battle.goals if not situation.order and unit.stance in ("attack", "skirmish") else ():
        runner = battle.units.get(goal.unit or "") if goal.kind == "escape" and goal.side == unit.side else None
        if runner and unit.id in (runner.id, runner.attached):
            return goal.zone
    return ""


def withdrawing(situation: Situation) -> bool:
    """Whether it should leave: by its stance, or as a hurt individual with friends to fight on or its army lost."""
    unit = situation.unit
    if situation.order:
        return situation.order.task == "withdraw"
    if unit.stance == "withdraw":
        return True
    if unit.group or unit.stance in ("hold", "guard") or escaping_to(situation):
        return False
    meter = situation.system.badge(situation.battle, unit).meter
    if meter is None or meter.left == meter.full:
        return False
    if situation.system.heroes_quit:
        army = [each for each in situation.battle.units.values() if each.group and each.side == unit.side]
        if army and not any(each.standing for each in army):
            return True
    return bool(situation.friends) and 3 * meter.left <= meter.full


def _withdraw(situation: Situation) -> Objective:
    field, (x, y) = situation.battle.field, situation.at
    dx, dy = OUTWARD[situation.battle.side(situation.unit.side).edge]
    home = min(max(x + 24 * dx, 0), field.width - 1), min(max(y + 24 * dy, 0), field.height - 1)
    return Objective("withdraws", (((home,), 3),), 0.05, 3, fights=False, wary=True)


def _obey(situation: Situation, order: StandingOrder) -> Objective:
    """Nothing on the way tempts it aside."""
    goal: tuple[Footprint, float]
    if order.target:
        foe = situation.battle.units[order.target]
        shoots = situation.range > CONTACT and ranges.sees(situation.battle, situation.unit, foe)
        near = max(CONTACT, min(situation.range, SHORT))
        if ranges.gap(situation.unit, foe) <= (situation.range if shoots else CONTACT):
            return Objective(f"attacks {foe.name}, as ordered", pull=FIRM, caution=0, fights=False)
        why, goal = f"closes on {foe.name}", (foe.squares, near if shoots else CONTACT)
    elif order.square and order.square not in situation.unit.squares:
        why, goal = f"makes for {written(order.square)}", ((order.square,), 0)
    else:
        return Objective("holds its ground, as ordered", pull=FIRM, caution=0, fights=False)
    return Objective(f"{why}, as ordered", (goal,), FIRM, 0, fights=False)


def _for_victory(situation: Situation) -> Objective | None:
    unit = situation.unit
    for goal in situation.battle.goals:
        if goal.kind == "protect" and goal.unit == unit.id:
            return _keep_behind(situation, "keeps out of harm's way")
        if goal.kind in ("escape", "slay") and (objective := _for_quarry(situation, goal)):
            return objective
        if goal.kind != "hold":
            continue
        zone = zone_named(situation.battle, goal.zone)
        inside = [(away, foe) for away, foe in situation.foes if not zone.isdisjoint(foe.squares)]
        if inside and zone.isdisjoint(unit.squares) and unit.stance == "attack":
            return _attack(situation, inside)
        ours = goal.side == unit.side
        alone = all(zone.isdisjoint(friend.squares) for friend in situation.friends)
        if alone and not zone.isdisjoint(unit.squares) and (ours or inside):
            return Objective(f"holds {goal.zone}", ((in_reading_order(zone), 0),), FIRM)
        if alone and ours and unit.stance == "attack":
            return Objective(f"makes for {goal.zone}", ((in_reading_order(zone), 0),), 0.1, 0)
    return None


def _for_quarry(situation: Situation, goal: Goal) -> Objective | None:
    """Its enemies hunt one who must escape or be slain. The first has an escort, and the second keeps back."""
    battle, unit = situation.battle, situation.unit
    quarry = battle.units.get(goal.unit or "")
    if quarry is None or quarry.state != "fighting" or unit.stance not in ("attack", "skirmish"):
        return None
    if quarry.id == unit.id:
        return _keep_behind(situation, "keeps out of harm's way") if goal.kind == "slay" else None
    if quarry.side == unit.side:
        return _stay_with(situation, quarry) if goal.kind == "escape" else None
    hunted = [(away, foe) for away, foe in situation.foes if foe.id == quarry.id]
    if not hunted or situation.foes[0][0] <= CONTACT < hunted[0][0] or (goal.kind == "slay" and goal.side != unit.side):
        return None
    return _attack(situation, hunted)


def _guard(situation: Situation) -> Objective | None:
    ward = situation.battle.units.get(situation.unit.guards or "")
    if ward is None or not ward.squares:
        return None if ward else _hold(situation)
    return _stay_with(situation, ward)


def _stay_with(situation: Situation, ward: Unit) -> Objective:
    if near := [(away, foe) for away, foe in situation.foes if ranges.gap(ward, foe) <= 3.5]:
        return _attack(situation, near)
    return Objective(f"guards {ward.name}", ((ward.squares, 2),), FIRM, 0)


def _defending(situation: Situation) -> bool:
    """A side that is dug in, or has only to last, lets the enemy come to it until the fighting is near."""
    battle, unit = situation.battle, situation.unit
    if unit.stance != "attack" or not situation.foes:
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


def _man_the_line(situation: Situation) -> Objective:
    """Troops in cover keep to it. The rest close up on the main body, and its shooters look for targets."""
    unit, field = situation.unit, situation.battle.field
    groups = [each for each in (unit, *situation.friends) if each.group]
    if not groups or any(field.terrain(square).cover == "heavy" for square in unit.squares):
        return _hold(situation)
    if situation.range > CONTACT:
        return _attack(situation, situation.foes)
    battle = situation.battle
    melee = [each for each in groups if situation.system.reach(battle, each) <= CONTACT]
    main = max(melee or groups, key=lambda each: (each.troops, tiebreak(battle.seed, each.id)))
    # Side by side is near enough: troops in a huddle are all caught by one attack.
    in_line = any(each.group and ranges.gap(each, unit) <= NEXT_IN_LINE for each in situation.friends)
    if main.id == unit.id or (in_line and ranges.gap(main, unit) <= LINE):
        return Objective("holds the line", caution=0)
    return Objective(f"closes up on {main.name}", ((main.squares, CONTACT),), 0.05)


def _hold(situation: Situation) -> Objective:
    """The hold stance: block a chokepoint nearby, stay in cover, and from open ground attack what comes near."""
    field, unit = situation.battle.field, situation.unit
    if situation.foes and unit.group and situation.range <= CONTACT and field.terrain(situation.at).cover != "heavy":
        away, foe = situation.foes[0]
        post = chokepoint(field, centre(foe), situation.at) if away > CONTACT else None
        if post and all(distance([post], friend.squares) > 0 for friend in situation.friends if friend.group):
            return Objective("holds the gap", (((post,), 0),), FIRM, 0)
    covered = any(field.terrain(square).cover != "none" for square in unit.squares)
    return Objective("holds its ground", pull=FIRM if covered else 0.01, caution=0)


def _keep_behind(situation: Situation, why: str) -> Objective | None:
    groups = [friend for friend in situation.friends if friend.group]
    if not groups:
        return None
    return Objective(why, tuple((group.squares, 2.5) for group in groups), 0.01, 3, fights=False, wary=True)


def _attack(situation: Situation, foes: list[tuple[float, Unit]]) -> Objective:
    shoots = situation.range > CONTACT
    prey, best = [], 0.0
    for away, foe in foes[:6]:
        worth = max(situation.worth(foe), situation.worth(foe, min(situation.range, SHORT)) if shoots else 0)
        if worth >= HARMLESS:
            prey.append((away, foe))
            best = max(best, worth)
            if len(prey) == 2:
                break
    prey = prey or foes[:2]
    # A shooter that has its target in view need only come within range, as across a river.
    goals = tuple(
        (foe.squares, situation.range if _in_view_but_far(situation, away, foe) else CONTACT) for away, foe in prey
    )
    gives_ground = _gives_ground(situation)
    caution = 3 if gives_ground or situation.unit.stance == "skirmish" else 1
    return Objective(f"closes on {prey[0][1].name}", goals, PULL * best + 0.001, caution, wary=gives_ground)


def _gives_ground(situation: Situation) -> bool:
    """A shooter can stay out of a slowed enemy's reach for as long as it has room. Once caught, it fights."""
    away, foe = situation.foes[0]
    return away > CONTACT and situation.outpaces(foe) and situation.far_from_stalemate() and situation.skirmishes()


def _in_view_but_far(situation: Situation, away: float, foe: Unit) -> bool:
    just_beyond = CONTACT < situation.range < away < situation.range + 4
    return just_beyond and ranges.sees(situation.battle, situation.unit, foe)


def _search(situation: Situation) -> Objective:
    """With no enemy in sight, a side crosses the field, and then sweeps it together."""
    battle, field = situation.battle, situation.battle.field
    leg = battle.round // (max(field.width, field.height) // 3 + 1)
    if leg:
        across, down = (tiebreak(battle.seed, situation.unit.side, leg, axis) for axis in "xy")
    else:
        across, down = (0.5 - 0.35 * outward for outward in OUTWARD[battle.side(situation.unit.side).edge])
    spot: Square = round(across * (field.width - 1)), round(down * (field.height - 1))
    return Objective("looks for the enemy", (((spot,), min(2, between(spot, situation.at))),))
