"""The attacks: a Heroic Assault, a War-based Attack, a General's flurry, and a coordinated attack."""

from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct
from msgspec.structs import replace

from rules import ranges
from rules.action import Action
from rules.dice import check_pool
from rules.errors import BadInput, Refusal, suggestion
from rules.field.squares import CONTACT
from rules.names import find
from rules.schema import Key, TargetKey, UnitKey
from rules.sheet import Chance, Forecast, TargetOdds
from rules.standing import reveal
from rules.systems.ex2 import hazards, strikes, ticks, traits
from rules.systems.ex2.strikes import Strike
from rules.systems.ex2.unit import Draft, Ex2Unit, War, Weapon
from rules.systems.second_edition import ground
from rules.systems.second_edition.blows import Blow, land, odds_of
from rules.tally import Tally
from rules.unit import Modifier


class Volley(Struct, frozen=True):
    """One roll, and the strikes on one target that ride on it."""

    pool: Tally
    strikes: tuple[Strike, ...]

    @property
    def target(self) -> Ex2Unit:
        return self.strikes[0].target

    def blows(self, battle: War) -> list[Blow]:
        return [
            strikes.blow(battle, each, ground.advantages(battle, each.striker, each.target, each.ranged))
            for each in self.strikes
        ]


class Attack(Action, frozen=True, kw_only=True):
    """What all four have in common. Everything in one action is worked out before any of it lands."""

    unit: UnitKey

    def volleys(self, battle: War, unit: Ex2Unit) -> list[Volley]:
        raise NotImplementedError

    def resolve(self, r: Draft) -> None:
        unit = ticks.free_actor(r, self.unit)
        volleys = self.volleys(r.battle, unit)
        every = [strike for volley in volleys for strike in volley.strikes]
        led = [strike.troops for strike in every if strike.troops]
        _check_ready(r.battle, unit, led, volleys)
        for volley, blows in [(volley, volley.blows(r.battle)) for volley in volleys]:
            _make(r, volley, blows)
        _pay(r, unit, led, every[0].weapon)

    def forecast(self, battle: War) -> Forecast:
        volleys = self.volleys(battle, battle.unit(self.unit))
        targets = [_odds(battle, volley) for volley in volleys]
        return Forecast(_title(volleys[0].strikes[0]), volleys[0].pool.told("dice"), tuple(targets))


def _pay(r: Draft, unit: Ex2Unit, led: list[Ex2Unit], weapon: Weapon | None) -> None:
    """An attack made out of turn puts off the turn that is to come."""
    table, penalties = r.battle.table, r.battle.table.dv_penalties
    speed = weapon.speed if weapon else table.speeds.war_attack
    for troops in led:
        if r.now(troops).standing:
            hazards.check_exhaustion(r, troops)
        r.update(troops, troops_ready=table.tick + speed, inspired=())
    for each in (unit, *led):
        r.use_up(each, "dice", "successes", "damage")
    wait = max(0, unit.next_tick - table.tick)
    ticks.spend(r, unit, wait + speed, penalties.heroic_assault if weapon else penalties.war_attack)


def _check_ready(battle: War, unit: Ex2Unit, led: list[Ex2Unit], volleys: list[Volley]) -> None:
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is in no state to attack.")
    check_pool(unit.name, max(volley.pool.total for volley in volleys))
    for troops in led:
        if not is_ready(battle, troops):
            raise Refusal(
                f"The troops of {troops.name} cannot attack again until tick {troops.troops_ready}."
            )


def is_ready(battle: War, troops: Ex2Unit) -> bool:
    """An attack that a Hero, an Officer or a General leads counts as the unit's attack."""
    return troops.troops_ready <= battle.table.tick


def _title(strike: Strike) -> str:
    if not strike.weapon:
        return "War-based Attack"
    return f"{'Heroic Assault' if strike.troops else 'Solo attack'}: {strike.weapon.name}"


def _odds(battle: War, volley: Volley) -> TargetOdds:
    target = volley.target
    mark = "loses Magnitude" if target.group else "falls", traits.health_left(battle.table, target)
    found = odds_of(volley.pool, volley.blows(battle), target, [mark])
    if target.group and target.standing and (routs := hazards.chance_to_rout(battle, target, found.damage)):
        return replace(found, chances=(*found.chances, Chance("routs", routs)))
    return found


def _make(r: Draft, volley: Volley, blows: list[Blow]) -> None:
    first = volley.strikes[0]
    if r.now(volley.target).state != "out":
        _deal(r, volley, blows, r.roll(first.leader, _title(first), volley.pool))


def _deal(r: Draft, volley: Volley, blows: list[Blow], rolled: int) -> None:
    first, target, levels = volley.strikes[0], volley.target, 0
    for strike, blow in zip(volley.strikes, blows, strict=True):
        reveal(r, strike.striker)
        levels += land(r, strike.striker, target, blow, rolled, _title(strike), _who(strike))
    r.use_up(target, "defense", "soak")
    if target.stunt_defense and not first.weapon:
        r.update(target, stunt_defense=False)
    if first.called_shot and levels:
        penalty = Modifier("dice", -r.battle.table.called_shot_dice, "called shot", lasting=True)
        r.update(target, modifiers=(*r.now(target).modifiers, penalty))
        r.say(f"{target.name} is hampered by a called shot", target, public=True)
    hazards.harm(r, target, levels)


def strike_all(r: Draft, unit: Ex2Unit, targets: Sequence[Ex2Unit]) -> None:
    """One roll of its usual attack against everyone under a template. Range does not count."""
    if r.battle.turn == unit.id:
        ticks.free_actor(r, unit.id)
    if troops := follows(r.battle, unit, "officer"):
        every = [strikes.war_based(unit, troops, target, 0) for target in targets]
    elif unit.attacks:
        every = [strikes.heroic_assault(unit, None, target, 0, unit.attacks[0]) for target in targets]
    else:
        raise Refusal(f"{unit.name} has no weapon.")
    volleys = [Volley(strikes.pool(r.battle, strike), (strike,)) for strike in every]
    led = [troops] if troops else []
    _check_ready(r.battle, unit, led, volleys)
    rolled = r.roll(unit, _title(every[0]), volleys[0].pool)
    for volley, blows in [(volley, volley.blows(r.battle)) for volley in volleys]:
        _deal(r, volley, blows, rolled)
    _pay(r, unit, led, every[0].weapon)


def _who(strike: Strike) -> str:
    leader, troops = strike.leader, strike.troops
    if troops is None:
        return f"The commander of {leader.name}" if leader.group else leader.name
    return troops.name if troops.id == leader.id else f"{troops.name}, under {leader.name},"


def follows(battle: War, unit: Ex2Unit, role: str) -> Ex2Unit | None:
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

    def volleys(self, battle: War, unit: Ex2Unit) -> list[Volley]:
        target = battle.unit(self.target)
        troops = None if self.alone else follows(battle, unit, "hero")
        distance = ranges.gap(troops or unit, target)
        weapons = [self._named(unit)] if self.weapon else unit.attacks
        if not weapons:
            raise Refusal(f"{unit.name} has no weapon.")
        options = [strikes.heroic_assault(unit, troops, target, distance, weapon) for weapon in weapons]
        strike = options[0] if len(options) == 1 else max(options, key=lambda each: _merit(battle, each))
        if strike.ranged and not strike.increment:
            raise Refusal(f"The troops of {strike.striker.name} cannot shoot.")
        ground.distance_to_strike(battle, strike.striker, target, strike.increment)
        strike = replace(strike, called_shot=self.called_shot)
        return [Volley(strikes.pool(battle, strike, (unit.aimed, "aim")), (strike,))]

    def _named(self, unit: Ex2Unit) -> Weapon:
        if weapon := find(self.weapon, unit.attacks):
            return weapon
        names = (weapon.name for weapon in unit.attacks)
        raise BadInput(f'{unit.name} has no weapon "{self.weapon[:80]}".{suggestion(self.weapon, names)}')


def _merit(battle: War, strike: Strike) -> tuple[bool, float]:
    """Those that reach come first. Of those that do not, the longest gives the plainest refusal."""
    if strike.ranged and not strike.increment:
        return False, 0
    if strike.distance > (limit := ground.reach(strike.increment) if strike.ranged else CONTACT):
        return False, limit
    return True, strikes.blow(battle, strike).expected(strikes.pool(battle, strike).total)


def _directed(battle: War, general: Ex2Unit, troops: Ex2Unit, target: Ex2Unit) -> Strike:
    if not troops.group or troops.side != general.side:
        raise Refusal(f"{troops.name} is not a Complementary Unit on the side of {general.name}.")
    distance = ground.distance_to_strike(battle, troops, target, troops.range)
    return strikes.war_based(general, troops, target, distance)


class WarAttack(Attack, frozen=True, kw_only=True, tag="war_attack"):
    """By a commander or an Officer."""

    target: TargetKey

    def volleys(self, battle: War, unit: Ex2Unit) -> list[Volley]:
        if not (troops := follows(battle, unit, "officer")):
            raise Refusal(f"{unit.name} is neither a commander nor an Officer. Direct units as a General.")
        strike = _directed(battle, unit, troops, battle.unit(self.target))
        return [Volley(strikes.pool(battle, strike, (unit.positioned, "Position Troops")), (strike,))]


def _check_command(general: Ex2Unit, units: list[Ex2Unit]) -> None:
    if not units:
        raise Refusal(f"No unit is ready and within reach for {general.name} to direct.")
    if len({unit.id for unit in units}) < len(units):
        raise Refusal("A General can direct each unit only once in an action.")
    if len(units) > general.war:
        raise Refusal(f"A General directs no more units than their War, which is {general.war}.")


class Command(Struct, frozen=True):
    unit: UnitKey
    target: TargetKey


class Flurry(Attack, frozen=True, kw_only=True, tag="flurry"):
    """A General's War-based Attacks through any units of the side, each with its own target."""

    orders: Annotated[tuple[Command, ...], Key("Orders", "One for each unit.")] = ()

    def volleys(self, battle: War, unit: Ex2Unit) -> list[Volley]:
        _check_command(unit, [battle.unit(order.unit) for order in self.orders])
        volleys = []
        for place, order in enumerate(self.orders):
            strike = _directed(battle, unit, battle.unit(order.unit), battle.unit(order.target))
            penalty = -flurry_penalty(len(self.orders), place), "flurry"
            readied = 0 if place else unit.positioned, "Position Troops"
            volleys.append(Volley(strikes.pool(battle, strike, penalty, readied), (strike,)))
        return volleys


def flurry_penalty(actions: int, place: int) -> int:
    """The number of actions comes off the first, and one more off each after it."""
    return actions + place if actions > 1 else 0


def able_to_strike(battle: War, general: Ex2Unit, target: Ex2Unit) -> list[Ex2Unit]:
    """The side's units that a General could send against it now."""
    known = [enemy for enemy in battle.enemies(general) if enemy.id == target.id]
    return [
        unit
        for unit in battle.units.values()
        if unit.side == general.side and unit.group and is_ready(battle, unit)
        if any(ground.within_reach(battle, unit, unit.range, known))
    ]


class CoordinatedAttack(Attack, frozen=True, kw_only=True, tag="coordinated_attack"):
    """A General's one roll for several units. Each deals its own damage. Position Troops is forgone."""

    target: TargetKey
    units: Annotated[
        tuple[str, ...], Key("Units", "Leave out for as many as can take part.", kind="unit")
    ] = ()

    def volleys(self, battle: War, unit: Ex2Unit) -> list[Volley]:
        target = battle.unit(self.target)
        units = [battle.unit(name) for name in self.units] or able_to_strike(battle, unit, target)[: unit.war]
        if len(units) < 2:
            raise Refusal("A coordinated attack needs two units ready and within reach, and War 2 or more.")
        _check_command(unit, units)
        joined = tuple(_directed(battle, unit, each, target) for each in units)
        extra = battle.table.coordination * (len(joined) - 1), "coordination"
        # The roll is only as good as it would be for the worst hindered of them.
        pool = min((strikes.pool(battle, each, extra) for each in joined), key=lambda dice: dice.total)
        return [Volley(pool, joined)]
