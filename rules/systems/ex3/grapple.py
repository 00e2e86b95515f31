"""An individual's grapple, and a group's Engage."""

from rules import odds, words
from rules.action import Action
from rules.errors import Refusal
from rules.schema import TargetKey, UnitKey
from rules.sheet import Chance, Forecast
from rules.systems.ex3 import attacks, holds, initiative, rolls, strikes, traits, turn
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Draft, Fighter, War
from rules.tally import Part, tally

COST = 3
DIFFICULTY = 2


def _control(unit: Fighter) -> Part:
    """A group uses its usual arms. An individual uses its skill alone."""
    weapon = strikes.best_weapon(unit, 0)
    usual = weapon.dice if unit.group else weapon.dice - weapon.accuracy_dice
    return usual if unit.control is None else unit.control, "control"


class Grapple(Action, frozen=True, kw_only=True, tag="grapple"):
    unit: UnitKey
    target: TargetKey

    def check(self, unit: Fighter, target: Fighter) -> None:
        if unit.group:
            raise Refusal(f"{unit.name} cannot grapple, but it can Engage.")
        if target.group:
            raise Refusal("One fighter cannot grapple a battle group.")
        if unit.crashed or unit.slight:
            raise Refusal(f"{unit.name} has no Initiative to grapple with.")

    def strike(self, battle: War) -> Strike:
        unit = battle.unit(self.unit)
        target = battle.foe(unit, self.target)
        self.check(unit, target)
        if traits.grappling(battle, unit) or traits.grappling(battle, target):
            raise Refusal("One of the two is already in a hold.")
        strike = strikes.plan(battle, unit, target.id, alone=True, gambit=True)
        if strike.band or target.state != "fighting":
            raise Refusal(f"{target.name} must be fighting, and in contact with {unit.name}.")
        return strike

    def forecast(self, battle: War) -> Forecast:
        strike = self.strike(battle)
        unit, (target,) = strike.attacker, strike.targets
        defense = strikes.defense_against(battle, strike, target).total
        needed = strikes.parry_for(battle, strike, target) + strikes.needed(strike, defense)
        hit = rolls.chance(unit, strike.pool, needed)
        confirmed = hit if unit.group else hit * odds.at_least(DIFFICULTY, unit.tick)
        ours = odds.successes(traits.action_pool(unit, _control(unit)).total)
        theirs = rolls.odds_of(target, traits.reflex_pool(target, _control(target)))
        chances = (
            Chance("hits", hit),
            Chance("holds it past this turn", confirmed * odds.margin(ours, theirs, 1)),
        )
        title = f"{type(self).__name__} {target.name}"
        return Forecast(
            title, strike.pool.told("dice"), chances=chances, guessed=unit.player or target.player
        )

    def resolve(self, r: Draft) -> None:
        unit = r.actor(self.unit)
        strike = self.strike(r.battle)
        (target,) = strike.targets
        turn.spend(r, unit, "grapple")
        attacks.commit_to(r, strike)
        rolled = rolls.roll(r, unit, "attack roll for the hold", strike.pool)
        if not list(attacks.hits(r, strike, rolled, divert=False)):
            attacks.pay_for_missing(r, strike)
            return
        if unit.group or self._confirmed(r, unit, target):
            _contest_control(r, r.now(unit), r.now(target))
        initiative.slow(r, unit, COST, target)

    def _confirmed(self, r: Draft, unit: Fighter, target: Fighter) -> bool:
        label = f"Initiative roll, difficulty {DIFFICULTY}"
        rolled = r.roll(unit, label, tally((unit.tick, "Initiative")), theirs=unit.player)
        if rolled < DIFFICULTY:
            note = f"{words.successes(rolled)} against difficulty {DIFFICULTY}"
            r.say(f"{unit.name} fails to seize {target.name}", unit, target, note=note, public=True)
        return rolled >= DIFFICULTY


class Engage(Grapple, frozen=True, kw_only=True, tag="engage"):
    """A grapple by force of numbers, which needs no Initiative roll."""

    def check(self, unit: Fighter, target: Fighter) -> None:
        if not unit.group:
            raise Refusal(f"Only a group can Engage, but {unit.name} can grapple.")


def _contest_control(r: Draft, unit: Fighter, target: Fighter) -> None:
    ours = rolls.roll(r, unit, "control", traits.action_pool(unit, _control(unit)))
    theirs = rolls.roll(r, target, "control", traits.reflex_pool(target, _control(target)))
    margin, note = ours - theirs, f"Control: {ours} against {theirs}"
    holds.release(r, unit)
    holds.release(r, target)
    r.update(unit, holding=target.id, hold_rounds=margin if margin > 0 else holds.NO_CONTROL)
    r.update(target, held_by=unit.id)
    text = f"{unit.name} {'engages' if unit.group else 'grapples'} {target.name}"
    span = f"for this turn and {margin} more" if margin > 0 else "only until its own next turn"
    r.say(text, unit, target, note=f"{note}: held {span}", public=True)


class Release(Action, frozen=True, kw_only=True, tag="release"):
    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.battle.unit(self.unit)
        if not unit.holding:
            raise Refusal(f"{unit.name} is holding nobody.")
        holds.release(r, unit)
