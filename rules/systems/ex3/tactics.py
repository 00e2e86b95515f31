"""What each action is worth to the computer opponent, as a share of an enemy destroyed."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain, islice

from msgspec.structs import replace

from rules.base import limits, odds
from rules.base.dice import D10, D10_SINGLE, Die
from rules.base.errors import Refusal
from rules.base.tally import Tally
from rules.field.bands import BANDS, band_limit
from rules.field.squares import CONTACT
from rules.mechanics import ranges, sky
from rules.mechanics.positions import centre
from rules.model.action import Action
from rules.model.system import Option
from rules.model.units import selection
from rules.systems.ex3 import (
    basic_actions,
    damage_dice,
    defenses,
    hiding,
    holds,
    morale,
    movement,
    rolls,
    strikes,
    traits,
)
from rules.systems.ex3.attacks import Attack
from rules.systems.ex3.commands import CommandAction, Order, Rally, RallyForNumbers, successes_a_point
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.grapple import Release
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

INITIATIVE_A_LEVEL = 2.5  # what a decisive attack needs, on average, for each health level
LATER_TRACKS = 0.7  # a group may rout before it loses them
FRIENDLY_FIRE = 2
FLEEING = 0.05  # the living enemy matters more
FINISHING = 0.7  # the share of an individual's health for which a decisive attack is worth its reset
OVERKILL = 1.3
MOST_ORDERED = 6  # a leader weighs orders only for the groups nearest to it
ROLL_MEAN, DECISIVE_MEAN = D10.mean, D10_SINGLE.mean
HOARD = 14  # Initiative past which waiting gains little
CHARGE = 0.005  # how much a charge that may never come counts
IDLE = 0.00001  # for an action that is better than none
MOST_DAMAGES = 20_000

_damages: dict[object, float] = {}
_ROUTING = selection(lambda unit: unit.state == "routing", "state")


@lru_cache(maxsize=16384)
def _withering(pool: int, added: int, needed: int, dice: int, least: int, die: Die, attack_die: Die) -> float:
    """`dice` is what the damage would be at no successes, before the minimum."""
    hits = odds.hits(min(pool, limits.DICE), attack_die, added, 0, needed)
    return die.mean * sum([p * (dice + n if dice + n > least else least) for n, p in hits])


def staying_power(unit: Ex3Unit) -> float:
    if unit.group:
        later = (unit.size - 1) * (unit.health + unit.size / 2)
        return (unit.magnitude or 0) + later * (1 if unit.perfect_morale else LATER_TRACKS) or 1
    return max(0, unit.initiative or 0) + INITIATIVE_A_LEVEL * unit.health_left


def _share(unit: Ex3Unit, target: Ex3Unit, damage: float) -> float:
    if target.state != "fighting" or target.noncombatant:
        return FLEEING * min(1, damage / 10)
    if not target.group and unit.has_inert_initiative:  # past Initiative, its damage goes straight to health
        share = damage / (max(0, target.current_initiative) + target.health_left)
    else:
        share = damage / staying_power(target)
    return share if share < 1 else 1.0


def expected(strike: Strike, target: Ex3Unit, defense: int, parry: int = 0) -> float:
    """The mean damage of a withering attack, as its odds would give it."""
    needed, dice = (
        parry + defenses.needed(strike, defense),
        damage_dice.over_soak(strike, target) - parry - defense,
    )
    added = rolls.added_successes(strike.attacker, strike.pool)
    return _withering(
        strike.pool.total, added, needed, dice, strike.least, strike.damage_die, rolls.die_of(strike.pool)
    )


def worth(battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit, distance: float) -> float:
    """For choosing where to stand, so it leaves out cover and guardians."""
    band = 0 if distance <= CONTACT else traits.band_index(battle, distance)
    held = unit.held_by or target.holding or target.held_by
    if unit.hidden or held or (not band and battle.field.has_battlements and ranges.gap(unit, target) <= CONTACT):
        return worth_at(battle, unit, target, band)
    key: tuple[object, ...] = unit.attack_profile, target.defense_profile, band
    if not battle.sky.is_clear_day:
        key += sky.shot_penalties(battle, target)
    if battle.stratagem:
        key += battle.stratagem, min(battle.round, 5), unit.side, target.side
    if (damage := _damages.get(key)) is None:
        if len(_damages) > MOST_DAMAGES:
            _damages.clear()
        damage = _damages[key] = _mean_damage(battle, unit, target, band)
    return damage and _worth_of(damage, unit, target, band)


def worth_at(battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit, band: int) -> float:
    return _worth_of(_mean_damage(battle, unit, target, band), unit, target, band)


def _worth_of(damage: float, unit: Ex3Unit, target: Ex3Unit, band: int) -> float:
    share = _share(unit, target, damage)
    return share / 2 if band >= traits.MEDIUM and not unit.aims else share


def _mean_damage(battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit, band: int) -> float:
    weapon = strikes.best_weapon(unit, band)
    if band > weapon.farthest or strikes.too_many_to_slaughter(unit, target):
        return 0
    strike = strikes.imagined(battle, unit, weapon, target, band)
    defense = defenses.defense_against(battle, strike, target, cover=False).total
    return expected(strike, target, defense)


def reach(battle: Ex3Battle, unit: Ex3Unit) -> float:
    return reach_of(unit.weapons, battle.settings.band_squares)


@lru_cache(1024)
def reach_of(weapons: tuple[Weapon, ...], band_squares: float) -> float:
    # Extreme range has no end, but a shot from much farther is not worth looking for.
    farthest = BANDS[max(weapon.farthest for weapon in weapons)]
    return min(band_limit(farthest, band_squares), CONTACT + 6 * band_squares)


def commands(unit: Ex3Unit) -> bool:
    """A better general than a fighter."""
    leads = unit.leads or unit.hero or unit.attached
    return bool(leads) and not unit.group and unit.command >= unit.attacks[0].dice - 1


def options(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Option]:
    """For a unit that has its action left, or an extra attack."""
    if unit.state != "fighting":
        return
    if unit.done:
        yield from attacks(battle, unit)
        return
    if unit.hold_rounds == holds.NO_CONTROL and holds.victim(battle, unit):
        yield Option(1, Release(unit=unit.id), "has lost control of its hold")
    blows = list(attacks(battle, unit))
    yield from blows
    waiting = unit.group and unit.stealth is not None and not (blows or unit.moved or unit.hidden)
    if waiting and not hiding.cannot_hide(battle, unit):
        yield Option(2 * IDLE, hiding.Hide(unit=unit.id), "is waiting in cover, and hides")
    if not unit.group and not basic_actions.busy(battle, unit, "command"):
        yield from _commands(battle, unit, orders=not blows or 2 * unit.command > unit.attacks[0].dice)


def attacks(battle: Ex3Battle, unit: Ex3Unit) -> Iterator[Option]:
    limit, swept = reach(battle, unit), False
    for enemy in ranges.enemies_near(battle, unit, limit):
        gap = ranges.attack_range(battle, unit, enemy)
        if gap > limit or (swept and gap <= CONTACT):
            continue
        try:
            strike = strikes.plan(battle, unit, enemy.id)
        except Refusal:
            continue
        swept = swept or strike.around is unit
        score = withering_score(battle, strike)
        if score <= 0:
            continue
        if strike.needs_aim:
            if not unit.moved:
                yield Option(score / 2, basic_actions.Aim(unit=unit.id, target=enemy.id), f"aims at {enemy.name}")
            continue
        many = len(strike.targets) > 1
        why = f"strikes {len(strike.targets)} at once" if many else f"{enemy.name} is its best target"
        yield Option(score, Attack(unit=unit.id, target=enemy.id), why)
        if not unit.has_inert_initiative and not unit.crashed and (decisive := _decisive(battle, unit, enemy, score)):
            yield decisive


def withering_score(battle: Ex3Battle, strike: Strike, spent: int = 0) -> float:
    """`spent` is the Defense that its targets are expected to buy."""
    score = 0.0
    for target in strike.targets:
        defense = defenses.defense_against(battle, strike, target).total + spent
        share = _share(
            strike.attacker, target, expected(strike, target, defense, defenses.parry_for(battle, strike, target))
        )
        score += -FRIENDLY_FIRE * share if target.side == strike.attacker.side else share
    return score


def hit_chance(battle: Ex3Battle, strike: Strike, target: Ex3Unit, spent: int = 0) -> float:
    return _chance(strike.attacker, strike.pool, defenses.needed_to_hit(battle, strike, target, spent))


def decisive_share(strike: Strike, enemy: Ex3Unit) -> float:
    """The mean damage of a decisive hit, as a share of what the enemy has left. It may pass 1."""
    dice = strike.decisive_dice.total
    if dice <= defenses.hardness_against(strike, enemy) or enemy.state != "fighting":
        return 0
    damage = strike.damage_die.mean * dice + strike.damage_successes + damage_dice.automatic_damage(enemy, dice)
    if (most := damage_dice.most_damage(strike, enemy, dice)) is not None:
        damage = min(damage, most)
    return damage / (staying_power(enemy) if enemy.group else enemy.health_left)


def ripe(unit: Ex3Unit, enemy: Ex3Unit, share: float) -> bool:
    """Whether a decisive hit of that share could be worth the reset."""
    return share > 0 and (enemy.group or share >= FINISHING or unit.current_initiative >= HOARD)


def _decisive(battle: Ex3Battle, unit: Ex3Unit, enemy: Ex3Unit, withering: float) -> Option | None:
    dice = strikes.decisive_dice(unit).total
    share = DECISIVE_MEAN * dice / max(1, enemy.health_left)
    if dice <= traits.hardness(enemy) or not ripe(unit, enemy, share):
        return None
    return decisive_option(battle, strikes.plan(battle, unit, enemy.id, decisive=True), enemy, withering)


def decisive_option(battle: Ex3Battle, strike: Strike, enemy: Ex3Unit, withering: float) -> Option | None:
    """Worth the reset when it should finish an individual, or do far more to a group than withering would."""
    unit, share = strike.attacker, decisive_share(strike, enemy)
    if not ripe(unit, enemy, share):
        return None
    score = hit_chance(battle, strike, enemy) * min(1, share)
    if unit.current_initiative >= 2 * HOARD or share >= OVERKILL:
        score = max(score, withering * 1.01)  # more Initiative would be of no use
    elif score < withering * (1 if unit.current_initiative >= HOARD or not enemy.group else 1.5):
        return None
    attack = Attack(unit=unit.id, target=enemy.id, decisive=True)
    return Option(score, attack, f"Initiative {unit.current_initiative} is enough to strike")


def _chance(unit: Ex3Unit, pool: Tally, needed: int) -> float:
    return odds.at_least(needed - rolls.added_successes(unit, pool), min(pool.total, limits.DICE), rolls.die_of(pool))


def _commands(battle: Ex3Battle, unit: Ex3Unit, orders: bool) -> Iterator[Option]:
    """Without `orders`, only rallies: a far better fighter than general does not stop fighting to give one."""

    def successes(command: CommandAction, group: Ex3Unit) -> float:
        return ROLL_MEAN * command.pool(battle, unit, group).total + unit.added_successes

    for group in _led(battle, unit):
        if group.state == "routing":
            rally = Rally(unit=unit.id, target=group.id)
            chance = _chance(unit, rally.pool(battle, unit, group), group.rout_difficulty)
            yield Option(chance, rally, f"{group.name} is about to dissolve")
        if group.state != "fighting":
            continue
        lost = group.full_magnitude - (group.magnitude or 0)
        if lost > 1 and not (group.rallied_for_numbers or group.perfect_morale):
            call = RallyForNumbers(unit=unit.id, target=group.id)
            restored = min(lost, successes(call, group) / successes_a_point(battle, group))
            yield Option(restored / staying_power(group), call, f"{group.name} is wavering")
        if orders and not group.orders and (a_die := _worth_of_a_die(battle, group)):
            order = Order(unit=unit.id, target=group.id)
            yield Option(a_die * successes(order, group), order, f"{group.name} is about to fight")


def _led(battle: Ex3Battle, unit: Ex3Unit) -> list[Ex3Unit]:
    """The groups that it might command: those that are routing, and then the nearest."""
    if not (unit.hero or unit.attached or unit.leads):
        return []
    routing = map(battle.units.__getitem__, battle.look_up(_ROUTING))
    troops = chain(routing, battle.nearest(centre(unit), unit.side, own=True))
    return list(islice((each for each in troops if each.group and morale.follows(each, unit)), MOST_ORDERED))


def _worth_of_a_die(battle: Ex3Battle, group: Ex3Unit) -> float:
    """Each die adds about a sixth to what the group does next turn: nothing, if it can only march or aim."""
    limit = reach(battle, group)
    moving = min(limit, traits.band_end(battle, traits.MEDIUM - 1))
    far = 0 if group.attached else traits.speed(battle, group)
    touching = nearing = 0.0
    for enemy in ranges.enemies_near(battle, group, limit + far):
        gap = ranges.attack_range(battle, group, enemy)
        if gap <= CONTACT:
            touching += worth(battle, group, enemy, gap)
        elif nearing or enemy.state != "fighting":
            continue
        elif gap <= (limit if group.aims else moving):
            nearing = worth(battle, group, enemy, gap) * ranges.sees(battle, group, enemy)
        elif gap <= moving + far and group.stance != "hold":
            nearing = worth(battle, group, enemy, moving) / 2
    return (touching or nearing) / 6


def precautions(battle: Ex3Battle, unit: Ex3Unit, chargers: Sequence[Ex3Unit], nearest: Ex3Unit) -> Iterator[Option]:
    """Only a group's, whose Initiative is not worth keeping."""
    if not unit.group or unit.done or unit.state != "fighting":
        return
    if chargers:
        braced = replace(unit, full_defense=True)
        saved = sum(
            CHARGE * (worth(battle, each, unit, CONTACT) - worth(battle, each, braced, CONTACT)) for each in chargers
        )
        yield Option(saved, basic_actions.FullDefense(unit=unit.id), "braces for the blows to come")
    limit = reach(battle, unit)
    coming = limit > CONTACT and limit < ranges.gap(unit, nearest) <= limit + traits.speed(battle, nearest)
    if coming and not unit.moved and not nearest.hidden and ranges.sees(battle, unit, nearest):
        yield Option(IDLE, basic_actions.Aim(unit=unit.id, target=nearest.id), f"is ready for {nearest.name}")


def retreat(battle: Ex3Battle, unit: Ex3Unit) -> Action | None:
    return None if movement.cannot_withdraw(battle, unit) else movement.Withdraw(unit=unit.id)
