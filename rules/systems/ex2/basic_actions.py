"""Guarding, saving dice for an attack, rallies, signals, Dedicated Stunts, and the checks that are called for."""

from typing import Annotated, Literal

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.base.tally import tally
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.model.unit import AmountKey, BoostKey, Modifier
from rules.systems.ex2 import morale, traits, turns
from rules.systems.ex2.attacks import troops_led
from rules.systems.ex2.morale import check_exhaustion, check_rout, exhaustion_roll, rout_check
from rules.systems.ex2.unit import Ex2Battle, Ex2Resolution, Ex2Unit
from rules.systems.ex2_common import charms
from rules.systems.ex2_common.checks import Check

RallyCause = Literal["second-wind", "numbers", "organization", "drill", "morale", "ferocity", "other"]
OFFICERS_RALLIES = ("drill", "morale", "ferocity")
TicksKey = Annotated[int | None, Key("Ticks", "One die for each. Leave out for the most.", 1, 10)]


def manoeuvre(battle: Ex2Battle, roller: Ex2Unit, troops: Ex2Unit, label: str) -> Check:
    pool = traits.command_pool(battle.settings, roller)
    return Check(label, roller, pool, traits.manoeuvre_difficulty(battle, troops), stunted=True)


def _commanded_troops(battle: Ex2Battle, unit: Ex2Unit) -> Ex2Unit:
    if not (troops := troops_led(battle, unit, "officer")):
        raise Refusal(f"{unit.name} is neither a commander nor an Officer attached to a unit.")
    return troops


class Guard(Action, frozen=True, kw_only=True, tag="guard"):
    """It stands ready, keeping its rallies and readied dice, until its Speed has run or it is signalled."""

    unit: UnitKey

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit, settings = turns.free_actor(resolution, self.unit), resolution.battle.settings
        resolution.update(unit, next_tick=settings.tick + settings.speeds.guard, guarding=True, hesitating=False)
        resolution.say(f"{unit.name} stands guard", unit, public=True)


def _save_dice(
    resolution: Ex2Resolution, unit: Ex2Unit, key: str, wanted: int | None, dv_penalty: int, text: str
) -> None:
    """A die a tick toward its next attack."""
    held, most = getattr(unit, key), resolution.battle.settings.most_readied
    if held >= most:
        raise Refusal(f"{unit.name} has readied all the dice that it can.")
    gained = min(wanted or most, most - held)
    turns.spend_action(resolution, unit, gained, dv_penalty, **{key: held + gained})
    resolution.say(text, unit, note=f"+{held + gained} to its next attack's dice", public=True)


class Aim(Action, frozen=True, kw_only=True, tag="aim"):
    unit: UnitKey
    ticks: TicksKey = None

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit = turns.free_actor(resolution, self.unit)
        _save_dice(
            resolution, unit, "aimed", self.ticks, resolution.battle.settings.dv_penalties.aim, f"{unit.name} takes aim"
        )


class PositionTroops(Action, frozen=True, kw_only=True, tag="position_troops"):
    unit: UnitKey
    ticks: TicksKey = None

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit, penalty = turns.free_actor(resolution, self.unit), resolution.battle.settings.dv_penalties.position_troops
        _save_dice(resolution, unit, "positioned", self.ticks, penalty, f"{unit.name} positions troops")


class Rally(Action, frozen=True, kw_only=True, tag="rally"):
    """As the unit's own action or, at a greater difficulty, by one of its Officers."""

    unit: UnitKey
    cause: Annotated[RallyCause, Key("Rally for")] = "second-wind"

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit, settings = turns.free_actor(resolution, self.unit), resolution.battle.settings
        troops = _commanded_troops(resolution.battle, unit)
        if why_not := self.why_useless(resolution.battle, unit, troops):
            raise Refusal(why_not)
        whom = "" if unit.group else f" {troops.name}"
        check = self.check(resolution.battle, unit, troops)
        if not check.roll(resolution, f"{unit.name} rallies{whom}", f"{unit.name} fails to rally{whom}", troops):
            resolution.cue(Cue("word", troops.id, text="Rallied"))
            resolution.say(f"{troops.name} {self._grant(resolution, resolution.now(troops))}", troops)
        turns.spend_action(resolution, unit, settings.speeds.rally, settings.dv_penalties.rally)

    def why_useless(self, battle: Ex2Battle, unit: Ex2Unit, troops: Ex2Unit) -> str:
        if self.cause in OFFICERS_RALLIES and unit.group:
            return "Only an Officer can rally for this, on the Officer's own turn."
        if self.cause in troops.inspired:
            return f"{troops.name} is already rallied for {self.cause}, and rallies do not stack."
        if self.cause == "second-wind" and not troops.tired:
            return f"{troops.name} has lost no Endurance."
        if self.cause == "numbers" and not troops.scattered:
            return f"{troops.name} has lost no Magnitude to rout."
        if self.cause == "organization" and not traits.short_of_relays(battle, troops):
            return f"{troops.name} has all the relays that it needs."
        return ""

    def check(self, battle: Ex2Battle, unit: Ex2Unit, troops: Ex2Unit) -> Check:
        check = manoeuvre(battle, unit, troops, "Rally")
        if unit.performance > unit.war + unit.specialty:
            parts = (unit.charisma, "Charisma"), (unit.performance, "Performance")
            check = replace(check, pool=tally(*parts, traits.dice_penalty(battle.settings, unit)))
        if unit.group:
            return check
        return replace(check, difficulty=tally((1, "alone"), (traits.magnitude(troops), "Magnitude")))

    def _grant(self, resolution: Ex2Resolution, troops: Ex2Unit) -> str:
        match self.cause:
            case "second-wind":
                regained = min(troops.tired, max(1, traits.drill(resolution.battle, troops).total))
                resolution.update(troops, tired=troops.tired - regained)
                return f"regains {regained} Endurance"
            case "numbers":
                lost = max(0, troops.magnitude_lost - 1)
                resolution.update(troops, scattered=troops.scattered - 1, magnitude_lost=lost)
                morale.set_magnitude(resolution, troops, min(9, traits.magnitude(troops) + 1))
                return "regains 1 Magnitude"
            case "organization":
                resolution.update(troops, relays=(troops.relays or 0) + 1)
                return "promotes a relay"
            case "other":
                return "gains what the Storyteller decides"
        resolution.update(troops, inspired=(*troops.inspired, self.cause))
        trait = "Close Combat Damage" if self.cause == "ferocity" else self.cause.title()
        return f"has +1 {trait} through its next action"

    def forecast(self, battle: Ex2Battle) -> Forecast:
        unit = battle.unit(self.unit)
        return self.check(battle, unit, _commanded_troops(battle, unit)).forecast()


class SignalUnits(Action, frozen=True, kw_only=True, tag="signal"):
    """A friend who is standing guard acts on this tick."""

    unit: UnitKey
    target: TargetKey

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit, settings = turns.free_actor(resolution, self.unit), resolution.battle.settings
        check, friend = self._check(resolution.battle, unit), resolution.battle.unit(self.target)
        if friend.side != unit.side or not friend.guarding or not friend.standing:
            raise Refusal("Only a friend who is standing guard is waiting for a signal.")
        if not check.roll(resolution, f"{unit.name} signals {friend.name}", f"{friend.name} misses the signal", friend):
            resolution.update(friend, next_tick=settings.tick)
        turns.spend_action(resolution, unit, settings.speeds.signal, settings.dv_penalties.signal)

    def _check(self, battle: Ex2Battle, unit: Ex2Unit) -> Check:
        return manoeuvre(battle, unit, _commanded_troops(battle, unit), "Signal Units")

    def forecast(self, battle: Ex2Battle) -> Forecast:
        return self._check(battle, battle.unit(self.unit)).forecast()


class DedicatedStunt(Action, frozen=True, kw_only=True, tag="dedicated_stunt"):
    """At any time. It lets a personal Charm or action count in mass combat."""

    unit: UnitKey
    name: Annotated[str, Key("Charm or action")] = "Charm"
    cost: charms.CostKey = ""
    what: BoostKey = "dice"
    amount: AmountKey = 0
    defends: Annotated[bool, Key("Defends", "Dodge or Parry may meet the next War-based Attack.")] = False

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        cost = charms.pay(resolution, unit, self.cost)
        rewards = []
        if self.amount:
            resolution.update(unit, modifiers=(*unit.modifiers, Modifier(self.what, self.amount, self.name)))
            rewards.append(f"{self.name}: {self.amount:+} {self.what}")
        if self.defends:
            resolution.update(unit, stunt_defense=True)
            rewards.append("Dodge or Parry against the next War-based Attack")
        resolution.say(
            f"{unit.name} makes a Dedicated Stunt",
            unit,
            note="; ".join(rewards) or self.name,
            details=[cost and f"It costs {cost}.", "It regains no Essence or Willpower."],
        )


def _standing_group(battle: Ex2Battle, name: str) -> Ex2Unit:
    unit = battle.unit(name)
    if not unit.group or not unit.standing:
        raise Refusal(f"{unit.name} is not a Complementary Unit in the fight.")
    return unit


class RoutCheck(Action, frozen=True, kw_only=True, tag="rout_check"):
    """At any time, when the Storyteller calls for one."""

    unit: UnitKey
    difficulty: Annotated[int, Key("Difficulty", "Before its formation counts.", 0, 20)] = 1

    def resolve(self, resolution: Ex2Resolution) -> None:
        check_rout(resolution, _standing_group(resolution.battle, self.unit), self.difficulty, stunted=True)

    def forecast(self, battle: Ex2Battle) -> Forecast:
        return rout_check(battle, _standing_group(battle, self.unit), self.difficulty, True).forecast("holds firm")


class Exhaustion(Action, frozen=True, kw_only=True, tag="exhaustion"):
    """At any time, when the Storyteller calls for one. One follows every attack by itself."""

    unit: UnitKey
    difficulty: Annotated[int | None, Key("Difficulty", "Leave out for its armor's fatigue.", 0, 20)] = None

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit = _standing_group(resolution.battle, self.unit)
        if not traits.endurance(unit):
            raise Refusal(f"{unit.name} has no Endurance left to lose.")
        check_exhaustion(resolution, unit, self.difficulty, stunted=True)

    def forecast(self, battle: Ex2Battle) -> Forecast:
        return exhaustion_roll(battle, _standing_group(battle, self.unit), self.difficulty, True).forecast(
            "keeps its wind"
        )
