"""Company Combat: an attack, a search for hidden enemies, and rolls that the Storyteller calls for."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from rules.base.dice import check_pool
from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.base.tally import Part, Tally, tally
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.mechanics.marching import hidden_enemies
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.model.unit import Unit
from rules.systems.ex2_common import movement, range_rules
from rules.systems.ex2_common.attacks import Blow, land, odds_of, signed
from rules.systems.ex2_common.checks import Check
from rules.systems.many_hands import morale
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit

Pool = Literal[
    "coordination", "discipline", "loyalty", "perception", "resistance", "ride", "sail", "stealth", "survival"
]
Difficulty = Annotated[int, Key("Difficulty", "", 0, 50)]


def pool(unit: ManyHandsUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_attack"), "Ranged Attack"), *unit.boosts("dice"))
    return tally((unit.rating("melee_attack"), "Melee Attack"), *unit.boosts("dice"))


def damage(unit: ManyHandsUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_damage"), "Ranged Damage"), *unit.boosts("damage"))
    return tally((unit.rating("melee_damage"), "Melee Damage"), *unit.boosts("damage"))


def defense(settings: ManyHandsSettings, unit: ManyHandsUnit, *advantages: Part) -> Tally:
    packed = -settings.tight_penalty * (unit.spacing == "tight"), "tightly packed"
    return tally((unit.rating("pdv"), "PDV"), packed, *advantages, *unit.boosts("defense"))


def soak(unit: ManyHandsUnit) -> Tally:
    return tally((unit.rating("soak"), "Soak"), *unit.boosts("soak"))


def blow(
    settings: ManyHandsSettings,
    unit: ManyHandsUnit,
    target: ManyHandsUnit,
    distance: float,
    ranged: bool,
    *advantages: Part,
) -> Blow:
    far = [range_rules.range_penalty(settings, distance, unit.rating("range"))] if ranged else []
    return Blow(
        signed(*far, *unit.boosts("successes")),
        defense(settings, target, *advantages),
        damage(unit, ranged),
        soak(target),
        settings.minimum_damage,
        ranged,
    )


def _fresh_actor(resolution: ManyHandsResolution, name: str) -> ManyHandsUnit:
    return _fresh(resolution.actor(name))


def _fresh(unit: ManyHandsUnit) -> ManyHandsUnit:
    if unit.attacked:
        raise Refusal(f"{unit.name} has already attacked or searched in this long tick.")
    return unit


def _strike(resolution: ManyHandsResolution, unit: ManyHandsUnit, blows: Sequence[tuple[ManyHandsUnit, Blow]]) -> None:
    """One roll, however many it is aimed at."""
    reveal(resolution, unit)
    ranged = blows[0][1].ranged
    rolled = resolution.roll(unit, _title(ranged), pool(unit, ranged))
    for target, struck in blows:
        if levels := land(resolution, unit, target, struck, rolled, "Its damage lands when the long tick ends."):
            resolution.note_harm()
            resolution.cue(Cue("word", target.id, text="Hit"))
            resolution.update(target, incoming=target.incoming + levels, attackers=(*target.attackers, unit.id))
        resolution.use_up(target, "defense", "soak")
    resolution.use_up(resolution.update(unit, attacked=True), "dice", "successes", "damage")


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    """Its damage is rolled now, and lands with everyone else's when the long tick ends."""

    unit: UnitKey
    target: TargetKey
    ranged: Annotated[bool | None, Key("Ranged", "Leave out for melee in contact, and ranged beyond.")] = None

    def _aimed(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> tuple[ManyHandsUnit, Blow]:
        target, increment = battle.unit(self.target), unit.rating("range")
        ranged = self.ranged
        if ranged is None:
            ranged = increment > 0 and ranges.gap(unit, target) > CONTACT
        if ranged and not increment:
            raise Refusal(f"{unit.name} has no ranged weapons.")
        distance = range_rules.distance_to_strike(battle, unit, target, increment if ranged else 0)
        check_pool(unit.name, pool(unit, ranged).total)
        advantages = range_rules.advantages(battle, unit, target, ranged)
        return target, blow(battle.settings, unit, target, distance, ranged, *advantages)

    def resolve(self, resolution: ManyHandsResolution) -> None:
        unit = _fresh_actor(resolution, self.unit)
        _strike(resolution, unit, [self._aimed(resolution.battle, unit)])

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        unit, settings = battle.unit(self.unit), battle.settings
        target, struck = self._aimed(battle, unit)
        dice = pool(unit, struck.ranged)
        found, destroyed, withdraws = odds_of(dice, [struck], target, ()), 0.0, 0.0
        for levels, chance in enumerate(found.damage):
            lost = morale.levels_lost(settings, target, target.incoming + levels)
            destroyed += chance * (lost == target.health_left)
            withdraws += chance * morale.chance_to_withdraw(settings, target, lost)
        chances = Chance("withdraws", withdraws), Chance("destroyed", min(1.0, destroyed))
        return Forecast(_title(struck.ranged), dice.describe("dice"), (replace(found, chances=chances),))


def _title(ranged: bool) -> str:
    return "Ranged attack" if ranged else "Melee attack"


def strike_all(resolution: ManyHandsResolution, unit: ManyHandsUnit, targets: Sequence[ManyHandsUnit]) -> None:
    """Its attack for this long tick, against everyone under a template. Range does not count."""
    battle, ranged, blows = resolution.battle, bool(_fresh(unit).rating("range")), []
    for target in targets:
        advantages = range_rules.advantages(battle, unit, target, ranged)
        blows.append((target, blow(battle.settings, unit, target, 0, ranged, *advantages)))
    _strike(resolution, unit, blows)


class Withdraw(movement.Withdraw, frozen=True, kw_only=True, tag="withdraw"):
    def may_leave(self, unit: Unit) -> bool:
        """It cannot outrun damage that is about to land."""
        return not (isinstance(unit, ManyHandsUnit) and unit.incoming)


class Search(Action, frozen=True, kw_only=True, tag="search"):
    """In place of its attack: Perception against the Stealth of each hidden enemy in sight."""

    unit: UnitKey

    def resolve(self, resolution: ManyHandsResolution) -> None:
        unit = _fresh_actor(resolution, self.unit)
        dice = tally((unit.rating("perception"), "Perception"), *unit.boosts("dice"))
        rolled = resolution.roll(unit, "Perception", dice) + unit.added_successes
        resolution.use_up(resolution.update(unit, attacked=True), "dice", "successes")
        resolution.say(f"{unit.name} searches", unit, note=f"Successes: {rolled}", public=True)
        for other in hidden_enemies(resolution.battle, unit):
            if ranges.sees(resolution.battle, unit, other):
                stealth = resolution.roll(other, "Stealth", tally((other.rating("stealth"), "Stealth")))
                note = f"Perception {rolled} against Stealth {stealth}"
                if rolled > stealth:
                    reveal(resolution, other)
                    resolution.say(f"{unit.name} spots {other.name}", unit, other, note=note, public=True)
                else:
                    resolution.say(f"{other.name} stays hidden", other, note=note)


def _in_the_fight(battle: ManyHandsBattle, name: str) -> ManyHandsUnit:
    unit = battle.unit(name)
    if not unit.standing:
        raise Refusal(f"{unit.name} is no longer fighting.")
    return unit


class MoraleRoll(Action, frozen=True, kw_only=True, tag="morale"):
    """At any time, when the Storyteller calls for one. A Company that fails withdraws."""

    unit: UnitKey
    difficulty: Difficulty = 1

    def resolve(self, resolution: ManyHandsResolution) -> None:
        morale.make(resolution, morale.roll(_in_the_fight(resolution.battle, self.unit), self.difficulty, stunted=True))

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        unit = _in_the_fight(battle, self.unit)
        return morale.roll(unit, self.difficulty, stunted=True).forecast("holds firm")


class TraitRoll(Action, frozen=True, kw_only=True, tag="roll"):
    """At any time. What follows from it is the Storyteller's to say."""

    unit: UnitKey
    trait: Annotated[Pool, Key("Trait")] = "discipline"
    difficulty: Difficulty = 1

    def _check(self, battle: ManyHandsBattle) -> Check:
        unit, name = _in_the_fight(battle, self.unit), self.trait.title()
        return Check(name, unit, tally((unit.rating(self.trait), name)), tally((self.difficulty, "base")), True)

    def resolve(self, resolution: ManyHandsResolution) -> None:
        check = self._check(resolution.battle)
        name, roll = check.roller.name, f"its {check.label} roll"
        check.short(resolution, f"{name} passes {roll}", f"{name} fails {roll}", public=False)

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        return self._check(battle).forecast()
