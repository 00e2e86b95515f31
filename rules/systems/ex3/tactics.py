"""What each action is worth to the computer opponent, as a share of an enemy destroyed."""

from collections.abc import Iterator
from functools import lru_cache

from rules import limits, odds, ranges
from rules.action import Action
from rules.errors import Refusal
from rules.field.squares import CONTACT
from rules.system import Option
from rules.systems.ex3 import morale, movement, strikes, traits, turn
from rules.systems.ex3.attacks import Attack
from rules.systems.ex3.commands import Order, Rally, RallyForNumbers, successes_a_point
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.unit import Fighter, War

INITIATIVE_A_LEVEL = 2.5  # what a decisive attack needs, on average, for each health level
LATER_TRACKS = 0.7  # a group may rout before it loses them
FRIENDLY_FIRE = 2
FLEEING = 0.05  # the living enemy matters more
OVERKILL = 1.3
MOST_ORDERED = 6  # a leader weighs orders only for the groups nearest to it
HOARD = 14  # Initiative past which waiting gains little


@lru_cache(maxsize=16384)
def _withering(pool: int, defense: int, over_soak: int, least: int, a_die: float) -> float:
    rolled = odds.successes(min(pool, limits.DICE)).tolist()
    first = max(1, defense)
    return a_die * sum(p * max(over_soak + n - defense, least) for n, p in enumerate(rolled[first:], first))


def _staying_power(unit: Fighter) -> float:
    if unit.group:
        later = (unit.size - 1) * (unit.health + unit.size / 2)
        return (unit.magnitude or 0) + later * (1 if unit.perfect_morale else LATER_TRACKS) or 1
    return max(0, unit.tick) + INITIATIVE_A_LEVEL * (unit.health - unit.wounds)


def _share(unit: Fighter, target: Fighter, damage: float) -> float:
    if target.state != "fighting" or target.noncombatant:
        return FLEEING * min(1, damage / 10)
    if unit.inert and not target.group:  # past Initiative, its damage goes straight to health
        return min(1.0, damage / (max(0, target.tick) + target.health - target.wounds))
    return min(1.0, damage / _staying_power(target))


def _expected(unit: Fighter, weapon: Weapon, target: Fighter, pool: int, defense: int) -> float:
    raw = weapon.raw + (traits.size_bonus(unit) + unit.might if unit.group else 0)
    over_soak = raw - (target.soak or 0) - target.size
    return _withering(pool, defense, over_soak, weapon.least, 0.4 if unit.group else 0.5)


def worth(battle: War, unit: Fighter, target: Fighter, distance: float) -> float:
    """A quick estimate for choosing where to stand. It leaves out what will have passed by then."""
    band = 0 if distance <= CONTACT else traits.band_index(battle, distance)
    weapon = strikes.best_weapon(unit, band)
    if band > weapon.farthest or strikes.too_many_to_slaughter(unit, target):
        return 0
    pool = weapon.dice + weapon.range_dice(band) + (traits.size_bonus(unit) + unit.might if unit.group else 0)
    defense = target.defense or 0
    if target.group:
        defense += traits.DRILL_DEFENSE[target.drill] + traits.MIGHT_DEFENSE[target.might]
    share = _share(unit, target, _expected(unit, weapon, target, max(0, pool), defense))
    return share / 2 if band >= traits.MEDIUM and not unit.aims else share


def reach(battle: War, unit: Fighter) -> float:
    farthest = max(weapon.farthest for weapon in unit.attacks)
    # Extreme range has no end, but a shot from much farther is not worth looking for.
    return min(traits.band_end(battle, farthest), CONTACT + 6 * battle.table.band_squares)


def commands(unit: Fighter) -> bool:
    """A better general than a fighter."""
    leads = unit.leads or unit.hero or unit.attached
    return bool(leads) and not unit.group and unit.command >= unit.attacks[0].dice - 1


def options(battle: War, unit: Fighter) -> Iterator[Option]:
    if unit.done or unit.state != "fighting":
        return
    yield from _attacks(battle, unit)
    if not unit.group and not turn.busy(unit, "command"):
        yield from _commands(battle, unit)


def _attacks(battle: War, unit: Fighter) -> Iterator[Option]:
    limit, swept = reach(battle, unit), False
    for enemy in battle.enemies(unit):
        gap = ranges.gap(unit, enemy)
        if gap > limit or (swept and gap <= CONTACT):
            continue
        try:
            strike = strikes.plan(battle, unit, enemy.id)
        except Refusal:
            continue
        swept = swept or (unit.group and not strike.weapon.ranged and not strike.savaging)
        score = 0.0
        for target in strike.targets:
            defense = strikes.defense_against(battle, strike, target).total
            share = _share(unit, target, _expected(unit, strike.weapon, target, strike.pool.total, defense))
            score += -FRIENDLY_FIRE * share if target.side == unit.side else share
        if score <= 0:
            continue
        if strike.needs_aim:
            if not unit.moved:
                yield Option(score / 2, turn.Aim(unit=unit.id, target=enemy.id), f"aims at {enemy.name}")
            continue
        many = len(strike.targets) > 1
        why = f"strikes {len(strike.targets)} at once" if many else f"{enemy.name} is its best target"
        yield Option(score, Attack(unit=unit.id, target=enemy.id), why)
        if not unit.inert and not unit.crashed and (decisive := _decisive(battle, unit, enemy, score)):
            yield decisive


def _decisive(battle: War, unit: Fighter, enemy: Fighter, withering: float) -> Option | None:
    """Worth the reset when it should finish an individual, or do far more to a group than withering would."""
    dice = unit.tick
    if dice <= traits.hardness(enemy) or enemy.state != "fighting":
        return None
    damage = 0.4 * dice + strikes.automatic_damage(enemy, dice)
    left = _staying_power(enemy) if enemy.group else enemy.health - enemy.wounds
    if not enemy.group and damage < 0.7 * left and dice < HOARD:
        return None
    strike = strikes.plan(battle, unit, enemy.id, decisive=True)
    needed = strikes.needed(strike, strikes.defense_against(battle, strike, enemy).total)
    score = odds.at_least(needed, min(strike.pool.total, limits.DICE)) * min(1, damage / left)
    if dice >= 2 * HOARD or damage >= OVERKILL * left:
        score = max(score, withering * 1.01)  # more Initiative would be of no use
    elif score < withering * (1 if dice >= HOARD or not enemy.group else 1.5):
        return None
    return Option(
        score, Attack(unit=unit.id, target=enemy.id, decisive=True), f"Initiative {dice} is enough to strike"
    )


def _commands(battle: War, unit: Fighter) -> Iterator[Option]:
    successes = unit.command / 2
    led = [group for group in battle.friends(unit) if group.group and morale.follows(group, unit)]
    if len(led) > MOST_ORDERED:
        led.sort(key=lambda group: (group.state != "routing", ranges.gap(unit, group)))
    for group in led[:MOST_ORDERED]:
        if group.state == "routing":
            chance = odds.at_least(group.rout_difficulty, unit.command)
            yield Option(chance, Rally(unit=unit.id, target=group.id), f"{group.name} is about to dissolve")
        if group.state != "fighting":
            continue
        lost = group.full_magnitude - (group.magnitude or 0)
        if lost > 1 and not (group.rallied_for_numbers or group.perfect_morale):
            score = min(lost, successes / successes_a_point(battle, group)) / _staying_power(group)
            yield Option(score, RallyForNumbers(unit=unit.id, target=group.id), f"{group.name} is wavering")
        if not group.orders and (score := _worth_of_orders(battle, group, successes)):
            yield Option(score, Order(unit=unit.id, target=group.id), f"{group.name} is about to fight")


def _worth_of_orders(battle: War, group: Fighter, dice: float) -> float:
    """Each die adds about a sixth to what the group does, and more for each enemy in contact."""
    limit, far = reach(battle, group), traits.speed(battle, group)
    touching = nearing = 0.0
    for enemy in battle.enemies(group):
        gap = ranges.gap(group, enemy)
        if gap <= CONTACT:
            touching += worth(battle, group, enemy, gap)
        elif gap <= limit + far and not nearing:
            nearing = worth(battle, group, enemy, min(gap, limit)) / 2
    return (touching or nearing) * dice / 6


def retreat(battle: War, unit: Fighter) -> Action | None:
    return None if movement.cannot_withdraw(battle, unit) else movement.Withdraw(unit=unit.id)
