"""An individual's grapple, and a group's Engage."""

from msgspec.structs import replace

from rules.base import odds, words
from rules.base.errors import Refusal
from rules.base.schema import TargetKey, UnitKey
from rules.base.tally import Part, tally
from rules.model.action import Action
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import attacks, combat_actions, effects, holds, initiative, reactions, rolls, strikes, traits
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

COST = 3
DIFFICULTY = 2


def _control(unit: Ex3Unit) -> Part:
    """A group uses its usual arms. An individual uses its skill alone."""
    weapon = strikes.best_weapon(unit, 0)
    usual = weapon.dice if unit.group else weapon.dice - weapon.accuracy_dice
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
        if traits.grappling(battle, unit) or traits.grappling(battle, target):
            raise Refusal("One of the two is already in a hold.")
        strike = strikes.plan(battle, unit, target.id, alone=True, gambit=True)
        if strike.band or target.state != "fighting":
            raise Refusal(f"{target.name} must be fighting, and in contact with {unit.name}.")
        return strike

    def odds(self, battle: Ex3Battle) -> Forecast:
        battle, strike = reactions.foreseen(battle, self.strike(battle))
        unit, (target,) = strike.attacker, strike.targets
        defense = strikes.defense_against(battle, strike, target).total
        needed = strikes.parry_for(battle, strike, target) + strikes.needed(strike, defense)
        hit = rolls.chance(unit, strike.pool, needed)
        confirmed = hit if unit.group else hit * odds.at_least(DIFFICULTY, unit.current_initiative)
        after = replace(
            unit,
            active=effects.left_after(unit.active, "decisive"),
            modifiers=tuple(each for each in unit.modifiers if each.lasting),
        )
        ours = rolls.odds_of(after, traits.action_pool(after, _control(unit), kind="control"))
        theirs = rolls.odds_of(target, traits.reflex_pool(target, _control(target), kind="control"))
        chances = (
            Chance("hits", hit),
            Chance("holds it past this turn", confirmed * odds.margin(ours, theirs, 1)),
        )
        title = f"{type(self).__name__} {target.name}"
        return Forecast(title, strike.pool.describe("dice"), chances=chances, guessed=unit.player or target.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        strike = self.strike(resolution.battle)
        (target,) = strike.targets
        combat_actions.spend(resolution, unit, "grapple")
        attacks.commit_to(resolution, strike)
        rolled = rolls.roll(resolution, unit, "attack roll for the hold", strike.pool)
        if not list(attacks.hits(resolution, strike, rolled, divert=False)):
            attacks.pay_for_missing(resolution, strike)
            return
        if unit.group or self._confirmed(resolution, unit, target):
            _contest_control(resolution, resolution.now(unit), resolution.now(target))
        initiative.slow(resolution, unit, COST, target)

    def _confirmed(self, resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit) -> bool:
        label = f"Initiative roll, difficulty {DIFFICULTY}"
        rolled = resolution.roll(unit, label, tally((unit.current_initiative, "Initiative")), theirs=unit.player)
        if rolled < DIFFICULTY:
            note = f"{words.counted_successes(rolled)} against difficulty {DIFFICULTY}"
            resolution.say(f"{unit.name} fails to seize {target.name}", unit, target, note=note, public=True)
        return rolled >= DIFFICULTY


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


class Release(Action, frozen=True, kw_only=True, tag="release"):
    unit: UnitKey

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        if not unit.holding:
            raise Refusal(f"{unit.name} is holding nobody.")
        holds.release(resolution, unit)
