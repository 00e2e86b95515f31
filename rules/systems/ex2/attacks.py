"""The attacks: a Heroic Assault, a War-based Attack, a General's flurry, and a coordinated attack."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules.base.dice import check_pool
from rules.base.errors import Refusal
from rules.base.names import require
from rules.base.schema import Key, TargetKey, UnitKey
from rules.field.squares import CONTACT
from rules.mechanics import player_characters, ranges
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.sheet import Forecast
from rules.model.unit import Modifier
from rules.systems.ex2 import morale, strikes, turns
from rules.systems.ex2.forecasts import target_odds
from rules.systems.ex2.strikes import AttackRoll, Strike
from rules.systems.ex2.unit import Ex2Battle, Ex2Resolution, Ex2Unit, Weapon
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import AttackNumbers, flurry_penalty, roll_damage


class Attack(Action, frozen=True, kw_only=True):
    """The base of the four attacks. All of an action's numbers are fixed before any damage is dealt."""

    unit: UnitKey

    def attack_rolls(self, battle: Ex2Battle, unit: Ex2Unit) -> list[AttackRoll]:
        raise NotImplementedError

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit = turns.free_actor(resolution, self.unit)
        attack_rolls = self.attack_rolls(resolution.battle, unit)
        every = [strike for attack_roll in attack_rolls for strike in attack_roll.strikes]
        led = [strike.troops for strike in every if strike.troops]
        _check_ready(resolution.battle, unit, led, attack_rolls)
        for attack_roll, strike_numbers in [
            (attack_roll, attack_roll.strike_numbers(resolution.battle)) for attack_roll in attack_rolls
        ]:
            if resolution.now(attack_roll.target).state != "out":
                _apply_strikes(resolution, attack_roll, strike_numbers, _roll(resolution, attack_roll))
        _spend_attack(resolution, unit, led, every[0].weapon)

    def forecast(self, battle: Ex2Battle) -> Forecast:
        attack_rolls = self.attack_rolls(battle, battle.unit(self.unit))
        targets = [target_odds(battle, attack_roll) for attack_roll in attack_rolls]
        every = [strike for each in attack_rolls for strike in each.strikes]
        forecast = Forecast(_title(attack_rolls[0].strikes[0]), attack_rolls[0].pool.describe("dice"), tuple(targets))
        return player_characters.marked(forecast, battle, every[0].leader, *(each.damage_source for each in every))


def _spend_attack(resolution: Ex2Resolution, unit: Ex2Unit, led: list[Ex2Unit], weapon: Weapon | None) -> None:
    """Exhaustion, Speed and the DV penalty. An attack made out of turn delays the unit's next turn."""
    settings, penalties = resolution.battle.settings, resolution.battle.settings.dv_penalties
    speed = weapon.speed if weapon else settings.speeds.war_attack
    for troops in led:
        if resolution.now(troops).standing:
            morale.check_exhaustion(resolution, troops)
        resolution.update(troops, troops_ready=settings.tick + speed, inspired=())
    for each in (unit, *led):
        resolution.use_up(each, "dice", "successes", "damage")
    wait = max(0, unit.next_tick - settings.tick)
    turns.spend_action(resolution, unit, wait + speed, penalties.heroic_assault if weapon else penalties.war_attack)


def _check_ready(battle: Ex2Battle, unit: Ex2Unit, led: list[Ex2Unit], attack_rolls: list[AttackRoll]) -> None:
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is in no state to attack.")
    check_pool(unit.name, max(attack_roll.pool.total for attack_roll in attack_rolls))
    for troops in led:
        if not is_ready(battle, troops):
            raise Refusal(f"The troops of {troops.name} cannot attack again until tick {troops.troops_ready}.")


def is_ready(battle: Ex2Battle, troops: Ex2Unit) -> bool:
    """An attack that a Hero, an Officer or a General leads counts as the unit's attack."""
    return troops.troops_ready <= battle.settings.tick


def _title(strike: Strike) -> str:
    if not strike.weapon:
        return "War-based Attack"
    return f"{'Heroic Assault' if strike.troops else 'Solo attack'}: {strike.weapon.name}"


def _roll(resolution: Ex2Resolution, attack_roll: AttackRoll) -> int:
    first = attack_roll.strikes[0]
    return player_characters.roll(resolution, first.leader, _title(first), attack_roll.pool, strikes.OWN_POOL_PARTS)


def _apply_strikes(
    resolution: Ex2Resolution, attack_roll: AttackRoll, strike_numbers: list[AttackNumbers], rolled: int
) -> None:
    first, target, levels = attack_roll.strikes[0], attack_roll.target, 0
    for strike, numbers in zip(attack_roll.strikes, strike_numbers, strict=True):
        reveal(resolution, strike.striker)
        levels += roll_damage(
            resolution,
            strike.striker,
            target,
            numbers,
            rolled,
            _title(strike),
            _attacker_name(strike),
            strike.damage_source,
        )
    resolution.use_up(target, "defense", "soak")
    if target.stunt_defense and not first.weapon:
        resolution.update(target, stunt_defense=False)
    if first.called_shot and levels:
        penalty = Modifier("dice", -resolution.battle.settings.called_shot_dice, "called shot", lasting=True)
        resolution.update(target, modifiers=(*resolution.now(target).modifiers, penalty))
        resolution.say(f"{target.name} is hampered by a called shot", target, public=True)
    morale.deal_damage(resolution, target, levels, first.striker)


def strike_all(resolution: Ex2Resolution, unit: Ex2Unit, targets: Sequence[Ex2Unit]) -> None:
    """One roll of its usual attack against everyone under a template. Range does not count."""
    if resolution.battle.turn == unit.id:
        turns.free_actor(resolution, unit.id)
    if troops := troops_led(resolution.battle, unit, "officer"):
        every = [strikes.war_based(unit, troops, target, 0) for target in targets]
    elif unit.attacks:
        every = [strikes.heroic_assault(unit, None, target, 0, unit.attacks[0]) for target in targets]
    else:
        raise Refusal(f"{unit.name} has no weapon.")
    attack_rolls = [AttackRoll(strikes.pool(resolution.battle, strike), (strike,)) for strike in every]
    led = [troops] if troops else []
    _check_ready(resolution.battle, unit, led, attack_rolls)
    rolled = _roll(resolution, attack_rolls[0])
    for attack_roll, strike_numbers in [
        (attack_roll, attack_roll.strike_numbers(resolution.battle)) for attack_roll in attack_rolls
    ]:
        _apply_strikes(resolution, attack_roll, strike_numbers, rolled)
    _spend_attack(resolution, unit, led, every[0].weapon)


def _attacker_name(strike: Strike) -> str:
    leader, troops = strike.leader, strike.troops
    if troops is None:
        return f"The commander of {leader.name}" if leader.group else leader.name
    return troops.name if troops.id == leader.id else f"{troops.name}, under {leader.name},"


def troops_led(battle: Ex2Battle, unit: Ex2Unit, role: str) -> Ex2Unit | None:
    """The troops that it can lead: a commander's own, or those of which it is a special character."""
    if unit.group:
        return unit
    return battle.host(unit) if unit.role == role else None


class HeroicAssault(Attack, frozen=True, kw_only=True, tag="attack"):
    """From the front, by a commander or a Hero. Anyone else attacks as a Solo Unit."""

    target: TargetKey
    weapon: Annotated[str, Key("Weapon", "Leave out for the best.")] = ""
    alone: Annotated[bool, Key("Alone", "As a Solo Unit, without the troops.")] = False
    called_shot: Annotated[bool, Key("Called shot", "Harder, but it hampers the target.")] = False

    def attack_rolls(self, battle: Ex2Battle, unit: Ex2Unit) -> list[AttackRoll]:
        target = battle.unit(self.target)
        troops = None if self.alone else troops_led(battle, unit, "hero")
        distance = ranges.attack_range(battle, troops or unit, target)
        weapons = [weapon_named(unit, self.weapon)] if self.weapon else unit.weapons
        if not weapons:
            raise Refusal(f"{unit.name} has no weapon.")
        options = [strikes.heroic_assault(unit, troops, target, distance, weapon) for weapon in weapons]
        strike = options[0] if len(options) == 1 else max(options, key=lambda each: _weapon_rank(battle, each))
        if strike.ranged and not strike.increment:
            raise Refusal(f"The troops of {strike.striker.name} cannot shoot.")
        range_rules.checked_distance(battle, strike.striker, target, strike.increment)
        strike = replace(strike, called_shot=self.called_shot)
        return [AttackRoll(strikes.pool(battle, strike, (unit.aimed, "aim")), (strike,))]


def weapon_named(unit: Ex2Unit, name: str) -> Weapon:
    return require(name, unit.weapons, f"{unit.name} has no weapon")


def _weapon_rank(battle: Ex2Battle, strike: Strike) -> tuple[bool, float]:
    """Weapons in range rank by mean damage. Those out of range rank by reach, for the clearest refusal."""
    if strike.ranged and not strike.increment:
        return False, 0
    if strike.distance > (limit := range_rules.reach(strike.increment) if strike.ranged else CONTACT):
        return False, limit
    return True, strikes.attack_numbers(battle, strike).expected(strikes.pool(battle, strike).total)


def _directed_strike(battle: Ex2Battle, general: Ex2Unit, troops: Ex2Unit, target: Ex2Unit) -> Strike:
    if not troops.group or troops.side != general.side:
        raise Refusal(f"{troops.name} is not a Complementary Unit on the side of {general.name}.")
    distance = range_rules.checked_distance(battle, troops, target, troops.range)
    return strikes.war_based(general, troops, target, distance)


class WarAttack(Attack, frozen=True, kw_only=True, tag="war_attack"):
    """By a commander or an Officer."""

    target: TargetKey

    def attack_rolls(self, battle: Ex2Battle, unit: Ex2Unit) -> list[AttackRoll]:
        if not (troops := troops_led(battle, unit, "officer")):
            raise Refusal(f"{unit.name} is neither a commander nor an Officer. Direct units as a General.")
        strike = _directed_strike(battle, unit, troops, battle.unit(self.target))
        return [AttackRoll(strikes.pool(battle, strike, (unit.positioned, "Position Troops")), (strike,))]


def _check_command(general: Ex2Unit, units: list[Ex2Unit]) -> None:
    if not units:
        raise Refusal(f"No unit is ready and within reach for {general.name} to direct.")
    if len({unit.id for unit in units}) < len(units):
        raise Refusal("A General can direct each unit only once in an action.")
    if len(units) > general.war:
        raise Refusal(f"A General directs no more units than their War, which is {general.war}.")


class FlurryOrder(Struct, frozen=True):
    unit: UnitKey
    target: TargetKey


class Flurry(Attack, frozen=True, kw_only=True, tag="flurry"):
    """A General's War-based Attacks through any units of the side, each with its own target."""

    orders: Annotated[tuple[FlurryOrder, ...], Key("Orders", "One for each unit.")] = ()

    def attack_rolls(self, battle: Ex2Battle, unit: Ex2Unit) -> list[AttackRoll]:
        _check_command(unit, [battle.unit(order.unit) for order in self.orders])
        attack_rolls = []
        for place, order in enumerate(self.orders):
            strike = _directed_strike(battle, unit, battle.unit(order.unit), battle.unit(order.target))
            penalty = -flurry_penalty(len(self.orders), place), "flurry"
            readied = 0 if place else unit.positioned, "Position Troops"
            attack_rolls.append(AttackRoll(strikes.pool(battle, strike, penalty, readied), (strike,)))
        return attack_rolls


def able_to_strike(battle: Ex2Battle, general: Ex2Unit, target: Ex2Unit) -> list[Ex2Unit]:
    """The side's units that a General could send against it now."""
    known = [enemy for enemy in battle.enemies(general) if enemy.id == target.id]
    return [
        unit
        for unit in battle.units.values()
        if unit.side == general.side and unit.group and is_ready(battle, unit)
        if any(range_rules.within_reach(battle, unit, unit.range, known))
    ]


class CoordinatedAttack(Attack, frozen=True, kw_only=True, tag="coordinated_attack"):
    """A General's one roll for several units. Each deals its own damage. Position Troops is forgone."""

    target: TargetKey
    units: Annotated[tuple[str, ...], Key("Units", "Leave out for as many as can take part.", kind="unit")] = ()

    def attack_rolls(self, battle: Ex2Battle, unit: Ex2Unit) -> list[AttackRoll]:
        target = battle.unit(self.target)
        units = [battle.unit(name) for name in self.units] or able_to_strike(battle, unit, target)[: unit.war]
        if len(units) < 2:
            raise Refusal("A coordinated attack needs two units ready and within reach, and War 2 or more.")
        _check_command(unit, units)
        joined = tuple(_directed_strike(battle, unit, each, target) for each in units)
        extra = battle.settings.coordination * (len(joined) - 1), "coordination"
        # The roll is only as good as it would be for the worst hindered of them.
        pool = min((strikes.pool(battle, each, extra) for each in joined), key=lambda dice: dice.total)
        return [AttackRoll(pool, joined)]
