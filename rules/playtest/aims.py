"""What a unit is trying to do this turn: from its stance, the victory conditions and the lie of the land."""

from msgspec import Struct

from rules import ranges
from rules.dice import lot
from rules.field.squares import CONTACT, Footprint, Square, between, distance, in_reading_order
from rules.playtest.chokepoints import chokepoint
from rules.playtest.outlook import SHORT, Outlook
from rules.standing import OUTWARD, centre
from rules.unit import Unit
from rules.victory import zone_named

HARMLESS = 0.02  # an enemy that an attack would hurt less than this is not worth a march
PULL = 0.3  # a whole move toward the enemy, against the attack that it leads to
SUPPORT = 10  # how far a defender goes to join a melee
NEXT_IN_LINE, LINE = 2.5, 7.5  # how far a defender stands from its neighbour, and from the main body
PRESSED = 4.5  # how near a shooter lets a slowed enemy come before it thinks of giving ground
FIRM = 10.0  # outweighs any attack


class Aim(Struct, frozen=True):
    """Scores are on the scale of `System.worth`."""

    why: str
    goals: tuple[tuple[Footprint, float], ...] = ()  # squares, and how near to them it wants to be
    pull: float = 0.01  # for getting as near as it can this turn
    caution: float = 1
    fights: bool = True  # it will go out of its way to attack
    wary: bool = False  # it keeps clear even of an enemy that is standing still


def aim_of(outlook: Outlook) -> Aim:
    unit = outlook.unit
    if withdrawing(outlook):
        return _withdraw(outlook)
    if aim := _for_victory(outlook):
        return aim
    if unit.stance == "guard" and (aim := _guard(outlook)):
        return aim
    if unit.stance == "hold":
        return _hold(outlook)
    if outlook.system.commands(outlook.battle, unit) and (
        aim := _keep_behind(outlook, "stays near its troops")
    ):
        return aim
    if _defending(outlook) and not _sallies(outlook):
        return _man_the_line(outlook)
    return _attack(outlook, outlook.foes) if outlook.foes else _search(outlook)


def withdrawing(outlook: Outlook) -> bool:
    """By its stance or, for a hurt individual, while others carry on the fight or once its army is lost."""
    unit = outlook.unit
    if unit.stance == "withdraw":
        return True
    if unit.group or unit.stance in ("hold", "guard"):
        return False
    meter = outlook.system.badge(outlook.battle, unit).meter
    if meter is None or meter.left == meter.full:
        return False
    if outlook.system.heroes_quit:
        army = [each for each in outlook.battle.units.values() if each.group and each.side == unit.side]
        if army and not any(each.standing for each in army):
            return True
    return bool(outlook.friends) and 3 * meter.left <= meter.full


def _withdraw(outlook: Outlook) -> Aim:
    field, (x, y) = outlook.battle.field, outlook.at
    dx, dy = OUTWARD[outlook.battle.side(outlook.unit.side).edge]
    home = min(max(x + 24 * dx, 0), field.width - 1), min(max(y + 24 * dy, 0), field.height - 1)
    return Aim("withdraws", (((home,), 3),), 0.05, 3, fights=False, wary=True)


def _for_victory(outlook: Outlook) -> Aim | None:
    unit = outlook.unit
    for goal in outlook.battle.goals:
        if goal.kind == "protect" and goal.unit == unit.id:
            return _keep_behind(outlook, "keeps out of harm's way")
        if goal.kind != "hold":
            continue
        zone = zone_named(outlook.battle, goal.zone)
        inside = [(apart, foe) for apart, foe in outlook.foes if not zone.isdisjoint(foe.squares)]
        if inside and zone.isdisjoint(unit.squares) and unit.stance == "attack":
            return _attack(outlook, inside)
        ours = goal.side == unit.side
        alone = all(zone.isdisjoint(friend.squares) for friend in outlook.friends)
        if alone and not zone.isdisjoint(unit.squares) and (ours or inside):
            return Aim(f"holds {goal.zone}", ((in_reading_order(zone), 0),), FIRM)
        if alone and ours and unit.stance == "attack":
            return Aim(f"makes for {goal.zone}", ((in_reading_order(zone), 0),), 0.1, 0)
    return None


def _guard(outlook: Outlook) -> Aim | None:
    ward = outlook.battle.units.get(outlook.unit.guards or "")
    if ward is None or not ward.squares:
        return None if ward else _hold(outlook)
    if near := [(apart, foe) for apart, foe in outlook.foes if ranges.gap(ward, foe) <= 3.5]:
        return _attack(outlook, near)
    return Aim(f"guards {ward.name}", ((ward.squares, 2),), FIRM, 0)


def _defending(outlook: Outlook) -> bool:
    """A side that is dug in, or has only to last, lets the enemy come to it until the fighting is near."""
    battle, unit = outlook.battle, outlook.unit
    if unit.stance != "attack" or not outlook.foes:
        return False
    lasting = any(goal.kind == "last" and goal.side == unit.side for goal in battle.goals)
    nearest = outlook.foes[:3]
    if not lasting:
        dug_in = outlook.outpaces(nearest[0][1])
        walled = battle.field.terrain(outlook.at).cover == "heavy"
        # A pause does not lure it from its works. Being shot at does, and so does a coming stalemate.
        patient = dug_in and battle.last_blood < battle.round - 1 and outlook.unhurried()
        if not patient and not ((dug_in or walled) and any(outlook.coming(foe) for _, foe in nearest)):
            return False
    return not any(apart <= SUPPORT and outlook.engaged(foe) for apart, foe in outlook.foes[:6])


def _sallies(outlook: Outlook) -> bool:
    """Against a slowed enemy, shooters leave their posts when pressed, and others when a group strays."""
    if not outlook.outpaces(outlook.foes[0][1]):
        return False
    groups = [(apart, foe) for apart, foe in outlook.foes[:6] if foe.group]
    melee = [(apart, foe) for apart, foe in groups if outlook.system.reach(outlook.battle, foe) <= CONTACT]
    if outlook.range > CONTACT:
        return bool(melee) and melee[0][0] <= PRESSED
    return len(groups) > 1 and any(
        apart <= SUPPORT and all(other is foe or ranges.gap(other, foe) > NEXT_IN_LINE for _, other in melee)
        for apart, foe in groups
    )


def _man_the_line(outlook: Outlook) -> Aim:
    """Troops in cover keep to it. The rest close up on the main body, and its shooters look for targets."""
    unit, field = outlook.unit, outlook.battle.field
    groups = [each for each in (unit, *outlook.friends) if each.group]
    if not groups or any(field.terrain(square).cover == "heavy" for square in unit.squares):
        return _hold(outlook)
    if outlook.range > CONTACT:
        return _attack(outlook, outlook.foes)
    battle = outlook.battle
    melee = [each for each in groups if outlook.system.reach(battle, each) <= CONTACT]
    main = max(melee or groups, key=lambda each: (each.troops, lot(battle.seed, each.id)))
    # Side by side is near enough: troops in a huddle are all caught by one attack.
    in_line = any(each.group and ranges.gap(each, unit) <= NEXT_IN_LINE for each in outlook.friends)
    if main.id == unit.id or (in_line and ranges.gap(main, unit) <= LINE):
        return Aim("holds the line", caution=0)
    return Aim(f"closes up on {main.name}", ((main.squares, CONTACT),), 0.05)


def _hold(outlook: Outlook) -> Aim:
    """It plugs a gap close by, keeps to its cover, and from open ground strikes at what comes near."""
    field, unit = outlook.battle.field, outlook.unit
    if (
        outlook.foes
        and unit.group
        and outlook.range <= CONTACT
        and field.terrain(outlook.at).cover != "heavy"
    ):
        apart, foe = outlook.foes[0]
        post = chokepoint(field, centre(foe), outlook.at) if apart > CONTACT else None
        if post and all(distance([post], friend.squares) > 0 for friend in outlook.friends if friend.group):
            return Aim("holds the gap", (((post,), 0),), FIRM, 0)
    covered = any(field.terrain(square).cover != "none" for square in unit.squares)
    return Aim("holds its ground", pull=FIRM if covered else 0.01, caution=0)


def _keep_behind(outlook: Outlook, why: str) -> Aim | None:
    groups = [friend for friend in outlook.friends if friend.group]
    if not groups:
        return None
    return Aim(why, tuple((group.squares, 2.5) for group in groups), 0.01, 3, fights=False, wary=True)


def _attack(outlook: Outlook, foes: list[tuple[float, Unit]]) -> Aim:
    shoots = outlook.range > CONTACT
    prey, best = [], 0.0
    for apart, foe in foes[:6]:
        worth = max(outlook.worth(foe), outlook.worth(foe, min(outlook.range, SHORT)) if shoots else 0)
        if worth >= HARMLESS:
            prey.append((apart, foe))
            best = max(best, worth)
            if len(prey) == 2:
                break
    prey = prey or foes[:2]
    # A shooter that has its target in view need only come within range, as across a river.
    goals = tuple(
        (foe.squares, outlook.range if _in_view_but_far(outlook, apart, foe) else CONTACT)
        for apart, foe in prey
    )
    gives_ground = _gives_ground(outlook)
    caution = 3 if gives_ground or outlook.unit.stance == "skirmish" else 1
    return Aim(f"closes on {prey[0][1].name}", goals, PULL * best + 0.001, caution, wary=gives_ground)


def _gives_ground(outlook: Outlook) -> bool:
    """A shooter can stay out of a slowed enemy's reach for as long as it has room. Once caught, it fights."""
    apart, foe = outlook.foes[0]
    return apart > CONTACT and outlook.outpaces(foe) and outlook.unhurried() and outlook.skirmishes()


def _in_view_but_far(outlook: Outlook, apart: float, foe: Unit) -> bool:
    just_beyond = CONTACT < outlook.range < apart < outlook.range + 4
    return just_beyond and ranges.sees(outlook.battle, outlook.unit, foe)


def _search(outlook: Outlook) -> Aim:
    """With no enemy in sight, a side crosses the field, and then sweeps it together."""
    battle, field = outlook.battle, outlook.battle.field
    leg = battle.round // (max(field.width, field.height) // 3 + 1)
    if leg:
        across, down = (lot(battle.seed, outlook.unit.side, leg, axis) for axis in "xy")
    else:
        across, down = (0.5 - 0.35 * outward for outward in OUTWARD[battle.side(outlook.unit.side).edge])
    spot: Square = round(across * (field.width - 1)), round(down * (field.height - 1))
    return Aim("looks for the enemy", (((spot,), min(2, between(spot, outlook.at))),))
