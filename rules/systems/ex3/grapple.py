"""An individual's grapple, a group's Engage, and what a holder can do besides savaging."""

from typing import Annotated

from msgspec.structs import replace

from rules.base import odds
from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.base.tally import Part
from rules.model.action import Action
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import (
    attack_steps,
    attacks,
    basic_actions,
    effects,
    gambits,
    holds,
    initiative,
    postures,
    reactions,
    rolls,
    strikes,
    traits,
)
from rules.systems.ex3.charm import Charm
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

COST = 3
DIFFICULTY = 2
RESTRAINING = 2  # rounds of control


def _control(unit: Ex3Unit) -> Part:
    """Its control pool: by default a group's attack pool, or an individual's without accuracy."""
    weapon = strikes.best_weapon(unit, 0)
    usual = weapon.dice if unit.group else weapon.skill
    return usual if unit.control is None else unit.control, "control"


class Grapple(attacks.AttackRoll, frozen=True, kw_only=True, tag="grapple"):
    target: TargetKey

    def check(self, unit: Ex3Unit, target: Ex3Unit) -> None:
        if unit.group:
            raise Refusal(f"{unit.name} cannot grapple, but it can Engage.")
        if target.group:
            raise Refusal("One fighter cannot grapple a battle group.")
        if unit.crashed or unit.is_trivial:
            raise Refusal(f"{unit.name} has no Initiative to grapple with.")

    def strike(self, battle: Ex3Battle) -> Strike:
        unit = battle.unit(self.unit)
        target = battle.foe(unit, self.target)
        self.check(unit, target)
        if target.dwarfs(unit):
            raise Refusal(f"{target.name} has Legendary Size, and no smaller foe can hold it.")
        if traits.grappling(battle, unit) or traits.grappling(battle, target):
            raise Refusal("One of the two is already in a hold.")
        strike = strikes.plan(battle, unit, target.id, alone=True, gambit=True)
        if strike.band or target.state != "fighting":
            raise Refusal(f"{target.name} must be fighting, and in contact with {unit.name}.")
        return strike

    def odds(self, battle: Ex3Battle) -> Forecast:
        battle, strike = reactions.after_defending(battle, self.strike(battle))
        unit, (target,) = strike.attacker, strike.targets
        hit = gambits.chance_to_hit(battle, strike)
        confirmed = hit if unit.group else hit * odds.at_least(DIFFICULTY, unit.current_initiative)
        after = replace(
            unit,
            active=effects.left_after(unit.active, "decisive"),
            modifiers=tuple(each for each in unit.modifiers if each.lasting),
        )
        ours = rolls.odds_of(after, traits.action_pool(after, _control(unit), kind="control"))
        theirs = rolls.odds_of(target, traits.reflex_pool(target, _control(target), kind="control"))
        chances = (Chance("hits", hit), Chance("holds it past this turn", confirmed * odds.margin(ours, theirs, 1)))
        title = f"{type(self).__name__} {target.name}"
        return Forecast(title, strike.pool.describe("dice"), chances=chances, guessed=unit.player or target.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        strike = self.strike(resolution.battle)
        (target,) = strike.targets
        basic_actions.spend(resolution, unit, "grapple")
        if not gambits.roll_to_hit(resolution, strike, "attack roll for the hold"):
            return
        if unit.group or gambits.roll_initiative(resolution, unit, target, DIFFICULTY, "seize"):
            _contest_control(resolution, resolution.now(unit), resolution.now(target))
        initiative.slow(resolution, unit, COST, target)


class Engage(Grapple, frozen=True, kw_only=True, tag="engage"):
    """A grapple by force of numbers, which needs no Initiative roll."""

    def check(self, unit: Ex3Unit, target: Ex3Unit) -> None:
        if not unit.group:
            raise Refusal(f"Only a group can Engage, but {unit.name} can grapple.")


def _contest_control(resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit) -> None:
    ours = rolls.roll(resolution, unit, "control", traits.action_pool(unit, _control(unit), kind="control"))
    theirs = rolls.roll(resolution, target, "control", traits.reflex_pool(target, _control(target), kind="control"))
    margin, note = ours - theirs, f"Control: {ours} against {theirs}"
    holds.release(resolution, unit)
    holds.release(resolution, target)
    resolution.update(unit, holding=target.id, hold_rounds=margin if margin > 0 else holds.NO_CONTROL)
    resolution.update(target, held_by=unit.id)
    text = f"{unit.name} {'engages' if unit.group else 'grapples'} {target.name}"
    span = f"for this turn and {margin} more" if margin > 0 else "only until its own next turn"
    resolution.say(text, unit, target, note=f"{note}: held {span}", public=True)


def _victim(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit:
    """The one fighter that it holds and controls."""
    victim = holds.victim(battle, unit)
    if not victim or victim.group:
        raise Refusal(f"{unit.name} is holding no single fighter.")
    holds.check_savaging(unit, victim, victim)
    return victim


class Restrain(Action, frozen=True, kw_only=True, tag="restrain"):
    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit, verb = resolution.actor(self.unit), str(self.__struct_config__.tag)
        victim = _victim(resolution.battle, unit)
        if unit.hold_rounds < RESTRAINING:
            raise Refusal(f"To {verb} takes {RESTRAINING} rounds of control, and {unit.name} has {unit.hold_rounds}.")
        unit = basic_actions.spend(resolution, unit, "savage")
        resolution.update(unit, hold_rounds=unit.hold_rounds - RESTRAINING, done=(*unit.done, verb))
        resolution.update(victim, restrained=True)
        note = f"{victim.name} loses its next action"
        resolution.say(f"{unit.name} {verb}s {victim.name}", unit, victim, note=note, public=True)


class Drag(Restrain, frozen=True, kw_only=True, tag="drag"):
    """The victim also comes along when the holder moves this turn."""


class Throw(attacks.AttackRoll, frozen=True, kw_only=True, tag="throw"):
    """A savaging that gives up the hold for more damage."""

    decisive: Annotated[bool, Key("Decisive")] = False

    def strike(self, battle: Ex3Battle) -> Strike:
        unit = battle.present(self.unit)
        strike = strikes.plan(battle, unit, _victim(battle, unit).id, decisive=self.decisive)
        dice = min(unit.hold_rounds, traits.strength(unit, strike.weapon)) * (1 if self.decisive else 2)
        return replace(strike, attacker=strikes.with_bonus(unit, Charm(name="throw", damage=dice)))

    def odds(self, battle: Ex3Battle) -> Forecast:
        return replace(reactions.forecast(battle, self.strike(battle)), title="Throw: it cannot miss")

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        strike = self.strike(resolution.battle)
        (victim,) = strike.targets
        basic_actions.spend(resolution, unit, "savage")
        resolution.say(f"{unit.name} throws {victim.name}", unit, victim, public=True)
        attack_steps.deliver(resolution, strike)
        holds.release(resolution, unit)
        postures.knock_down(resolution, victim)


class Release(Action, frozen=True, kw_only=True, tag="release"):
    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        if not unit.holding:
            raise Refusal(f"{unit.name} is holding nobody.")
        holds.release(resolution, unit)
