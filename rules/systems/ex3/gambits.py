"""Gambits: a decisive attack roll, and then Initiative as dice against a difficulty."""

from typing import Annotated, Literal

from rules.base import odds, words
from rules.base.errors import BadInput, Refusal
from rules.base.schema import Key, TargetKey
from rules.base.tally import tally
from rules.field.squares import CONTACT, Square, between, distance, within
from rules.mechanics import ranges
from rules.mechanics.positions import access_for, centre
from rules.model.action import Variant
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import (
    attack_steps,
    attacks,
    basic_actions,
    damage,
    defenses,
    initiative,
    postures,
    reactions,
    rolls,
    strikes,
    traits,
)
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

DIFFICULTIES = {"disarm": 3, "unhorse": 4}
GAMBIT_VERBS = {"disarm": "disarms", "unhorse": "unhorses", "distract": "distracts"}


def chance_to_hit(battle: Ex3Battle, strike: Strike) -> float:
    return rolls.chance(strike.attacker, strike.pool, defenses.needed_to_hit(battle, strike, strike.targets[0]))


def roll_to_hit(resolution: Ex3Resolution, strike: Strike, label: str) -> bool:
    """A miss costs what a decisive miss does."""
    attack_steps.commit_to(resolution, strike)
    rolled = attack_steps.roll_attack(resolution, strike, label)
    if list(attack_steps.hits(resolution, strike, rolled, divert=False)):
        return True
    attack_steps.pay_for_missing(resolution, strike)
    return False


def roll_initiative(resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit, difficulty: int, verb: str) -> bool:
    """The second roll. It logs a failure."""
    label = f"Initiative roll, difficulty {difficulty}"
    pool = tally((unit.current_initiative, "Initiative"))
    hint = f", with {words.counted_dice(pool.total)}" if unit.player else ""
    rolled = resolution.roll(unit, label, pool, theirs=unit.player, hint=hint)
    if rolled < difficulty:
        note = f"{words.counted_successes(rolled)} against difficulty {difficulty}"
        resolution.say(f"{unit.name} fails to {verb} {target.name}", unit, target, note=note, public=True)
    return rolled >= difficulty


class Gambit(attacks.AttackRoll, frozen=True, kw_only=True, tag="gambit"):
    target: TargetKey
    kind: Annotated[Literal["disarm", "unhorse", "distract"], Key("Gambit")]
    weapon: attacks.WeaponKey = None
    ally: Annotated[str | None, Key("Ally", "Who gains by it. Leave out for the nearest.", kind="unit")] = None
    difficulty: Annotated[int, Key("Difficulty", "Of a distraction. The ally gains this + 1.", 3, 5)] = 3

    def strike(self, battle: Ex3Battle) -> Strike:
        unit = battle.unit(self.unit)
        target = battle.foe(unit, self.target)
        if unit.has_inert_initiative or unit.crashed:
            raise Refusal(f"{unit.name} has no Initiative to make a gambit with.")
        if target.state != "fighting" or (target.group and self.kind != "distract"):
            raise Refusal(f"A gambit to {self.kind} is for one fighter who is still fighting.")
        if self.kind == "disarm" and (target.dropped or strikes.best_weapon(target, 0).style == "brawl"):
            raise Refusal(f"{target.name} has no weapon to lose.")
        if self.kind == "unhorse" and not target.mounted:
            raise Refusal(f"{target.name} is not mounted.")
        if self.kind == "distract":
            self.helped(battle, unit, target)
        return strikes.plan(battle, unit, target.id, self.weapon, alone=True, gambit=True)

    def helped(self, battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit) -> Ex3Unit:
        """The ally that gains by a distraction."""
        able = able_allies(battle, unit)
        if self.ally:
            ally = battle.present(self.ally)
            if ally not in able:
                raise BadInput(f"ally: {ally.name} must be another individual of its side, and not in Crash.")
            return ally
        if not able:
            raise Refusal(f"{unit.name} has no ally who could gain by a distraction.")
        return min(able, key=lambda each: ranges.gap(each, target))

    def needed(self, strike: Strike) -> int:
        """The difficulty of its Initiative roll. A hit costs one more than this."""
        eased = self.kind == "disarm" and "disarming" in strike.weapon.tags
        return DIFFICULTIES.get(self.kind, self.difficulty) - eased

    def chances(self, battle: Ex3Battle, strike: Strike) -> tuple[float, float]:
        """Of hitting, and of the whole gambit working."""
        hit = chance_to_hit(battle, strike)
        return hit, hit * odds.at_least(self.needed(strike), strike.attacker.current_initiative)

    def variants(self, battle: Ex3Battle) -> tuple[Variant, ...]:
        """For a distraction, how much it gives and to whom."""
        if self.kind != "distract":
            return ()
        unit = battle.unit(self.unit)
        allies, chosen = able_allies(battle, unit), self.helped(battle, unit, battle.unit(self.target))
        return (
            *(Variant(f"Difficulty {n}", {"difficulty": n}, n == self.difficulty) for n in (3, 4, 5)),
            *(Variant(f"For {each.name}", {"ally": each.id}, each == chosen) for each in allies if len(allies) > 1),
        )

    def odds(self, battle: Ex3Battle) -> Forecast:
        battle, strike = reactions.after_defending(battle, self.strike(battle))
        unit, (target,), difficulty = strike.attacker, strike.targets, self.needed(strike)
        hit, works = self.chances(battle, strike)
        title = f"{self.kind.capitalize()} {target.name}"
        if self.kind == "distract":
            title += f", for {self.helped(battle, unit, target).name}"
        note = f"{strike.pool.describe('dice')}, then Initiative {unit.current_initiative} at difficulty {difficulty}"
        note += f". A hit costs {difficulty + 1} Initiative"
        note += ", which Crashes it" if unit.current_initiative <= difficulty + 1 else ""
        chances = Chance("hits", hit), Chance(f"{GAMBIT_VERBS[self.kind]} it", works)
        return Forecast(title, note, chances=chances, guessed=unit.player or target.player)

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = resolution.actor(self.unit)
        strike = self.strike(resolution.battle)
        (target,), difficulty = strike.targets, self.needed(strike)
        basic_actions.spend(resolution, unit, "attack")
        if not roll_to_hit(resolution, strike, f"attack roll to {self.kind}"):
            return
        if roll_initiative(resolution, unit, target, difficulty, self.kind):
            target = resolution.now(target)
            if self.kind == "disarm":
                _disarm(resolution, unit, target)
            elif self.kind == "unhorse":
                _unhorse(resolution, unit, target)
            else:
                _distract(resolution, unit, target, self.helped(resolution.before, unit, target), difficulty + 1)
        resolution.say(f"{unit.name} pays {difficulty + 1} Initiative for the gambit", unit)
        initiative.pay(resolution, unit, difficulty + 1, target)


def able_allies(battle: Ex3Battle, unit: Ex3Unit) -> list[Ex3Unit]:
    """Those who can gain Initiative from its distraction."""
    friends = battle.friends(unit)
    return [each for each in friends if each.state == "fighting" and not (each.has_inert_initiative or each.crashed)]


def _disarm(resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit) -> None:
    weapon = strikes.best_weapon(target, 0)
    resolution.update(target, dropped=weapon.name, dropped_at=_landing(resolution.battle, unit, target))
    resolution.cue(Cue("word", target.id, text="Disarmed"))
    note = "The weapon lies at short range until it is readied"
    resolution.say(f"{unit.name} disarms {target.name}", unit, target, note=note, public=True)


def _landing(battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit) -> Square:
    """The nearest open square at short range from the target, on the side away from the attacker."""
    here, field, access = centre(target), battle.field, access_for(battle, target)
    squares = (
        square
        for square in sorted(within(target.squares, traits.band_end(battle, 1)))
        if field.holds(square) and access.passable(square) and between(square, here) > CONTACT
    )
    return min(squares, key=lambda square: (between(square, here), -distance([square], unit.squares)), default=here)


def _unhorse(resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit) -> None:
    resolution.say(f"{unit.name} unhorses {target.name}", unit, target, note="1 bashing damage", public=True)
    postures.knock_down(resolution, resolution.update(target, mounted=False, mount=None))
    damage.deal_damage(resolution, target, 0, 1, unit, kind="bashing")


def _distract(resolution: Ex3Resolution, unit: Ex3Unit, target: Ex3Unit, ally: Ex3Unit, gained: int) -> None:
    note = f"+ {gained} Initiative, lost unless it attacks {target.name} on its next turn"
    resolution.say(f"{unit.name} distracts {target.name} for {ally.name}", unit, target, ally, note=note, public=True)
    ally = resolution.now(ally)
    resolution.update(ally, openings=(*ally.openings, (target.id, gained)))
    initiative.gain(resolution, ally, gained)
