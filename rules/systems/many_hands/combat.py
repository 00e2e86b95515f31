"""Company Combat: an attack, a search for hidden enemies, and rolls that the Storyteller calls for."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec.structs import replace

from rules import ranges
from rules.action import Action
from rules.dice import check_pool
from rules.errors import Refusal
from rules.field.squares import CONTACT
from rules.log import Cue
from rules.marching import lurking
from rules.schema import Key, TargetKey, UnitKey
from rules.sheet import Chance, Forecast
from rules.standing import reveal
from rules.systems.many_hands import morale
from rules.systems.many_hands.unit import CompanyUnit, Draft, Table, War
from rules.systems.second_edition import ground, leaving
from rules.systems.second_edition.blows import Blow, land, odds_of, signed
from rules.systems.second_edition.checks import Check
from rules.tally import Part, Tally, tally
from rules.unit import Unit

Pool = Literal[
    "coordination", "discipline", "loyalty", "perception", "resistance", "ride", "sail", "stealth", "survival"
]
Difficulty = Annotated[int, Key("Difficulty", "", 0, 50)]


def pool(unit: CompanyUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_attack"), "Ranged Attack"), *unit.boosts("dice"))
    return tally((unit.rating("melee_attack"), "Melee Attack"), *unit.boosts("dice"))


def damage(unit: CompanyUnit, ranged: bool) -> Tally:
    if ranged:
        return tally((unit.rating("ranged_damage"), "Ranged Damage"), *unit.boosts("damage"))
    return tally((unit.rating("melee_damage"), "Melee Damage"), *unit.boosts("damage"))


def defense(table: Table, unit: CompanyUnit, *advantages: Part) -> Tally:
    packed = -table.tight_penalty * (unit.spacing == "tight"), "tightly packed"
    return tally((unit.rating("pdv"), "PDV"), packed, *advantages, *unit.boosts("defense"))


def soak(unit: CompanyUnit) -> Tally:
    return tally((unit.rating("soak"), "Soak"), *unit.boosts("soak"))


def blow(
    table: Table, unit: CompanyUnit, target: CompanyUnit, distance: float, ranged: bool, *advantages: Part
) -> Blow:
    far = [ground.range_penalty(table, distance, unit.rating("range"))] if ranged else []
    return Blow(
        signed(*far, *unit.boosts("successes")),
        defense(table, target, *advantages),
        damage(unit, ranged),
        soak(target),
        table.minimum_damage,
        ranged,
    )


def _fresh_actor(r: Draft, name: str) -> CompanyUnit:
    return _fresh(r.actor(name))


def _fresh(unit: CompanyUnit) -> CompanyUnit:
    if unit.attacked:
        raise Refusal(f"{unit.name} has already attacked or searched in this long tick.")
    return unit


def _strike(r: Draft, unit: CompanyUnit, blows: Sequence[tuple[CompanyUnit, Blow]]) -> None:
    """One roll, however many it is aimed at."""
    reveal(r, unit)
    ranged = blows[0][1].ranged
    rolled = r.roll(unit, _title(ranged), pool(unit, ranged))
    for target, struck in blows:
        if levels := land(r, unit, target, struck, rolled, "Its damage lands when the long tick ends."):
            r.draw_blood()
            r.cue(Cue("word", target.id, text="Hit"))
            r.update(target, incoming=target.incoming + levels, attackers=(*target.attackers, unit.id))
        r.use_up(target, "defense", "soak")
    r.use_up(r.update(unit, attacked=True), "dice", "successes", "damage")


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    """Its damage is rolled now, and lands with everyone else's when the long tick ends."""

    unit: UnitKey
    target: TargetKey
    ranged: Annotated[bool | None, Key("Ranged", "Leave out for melee in contact, and ranged beyond.")] = None

    def _aimed(self, battle: War, unit: CompanyUnit) -> tuple[CompanyUnit, Blow]:
        target, increment = battle.unit(self.target), unit.rating("range")
        ranged = self.ranged
        if ranged is None:
            ranged = increment > 0 and ranges.gap(unit, target) > CONTACT
        if ranged and not increment:
            raise Refusal(f"{unit.name} has no ranged weapons.")
        distance = ground.distance_to_strike(battle, unit, target, increment if ranged else 0)
        check_pool(unit.name, pool(unit, ranged).total)
        advantages = ground.advantages(battle, unit, target, ranged)
        return target, blow(battle.table, unit, target, distance, ranged, *advantages)

    def resolve(self, r: Draft) -> None:
        unit = _fresh_actor(r, self.unit)
        _strike(r, unit, [self._aimed(r.battle, unit)])

    def forecast(self, battle: War) -> Forecast:
        unit, table = battle.unit(self.unit), battle.table
        target, struck = self._aimed(battle, unit)
        dice = pool(unit, struck.ranged)
        found, destroyed, withdraws = odds_of(dice, [struck], target, ()), 0.0, 0.0
        for levels, chance in enumerate(found.damage):
            lost = morale.levels_lost(table, target, target.incoming + levels)
            destroyed += chance * (lost == target.health_left)
            withdraws += chance * morale.chance_to_withdraw(table, target, lost)
        chances = Chance("withdraws", withdraws), Chance("destroyed", min(1.0, destroyed))
        return Forecast(_title(struck.ranged), dice.told("dice"), (replace(found, chances=chances),))


def _title(ranged: bool) -> str:
    return "Ranged attack" if ranged else "Melee attack"


def strike_all(r: Draft, unit: CompanyUnit, targets: Sequence[CompanyUnit]) -> None:
    """Its attack for this long tick, against everyone under a template. Range does not count."""
    battle, ranged, blows = r.battle, bool(_fresh(unit).rating("range")), []
    for target in targets:
        advantages = ground.advantages(battle, unit, target, ranged)
        blows.append((target, blow(battle.table, unit, target, 0, ranged, *advantages)))
    _strike(r, unit, blows)


class Withdraw(leaving.Withdraw, frozen=True, kw_only=True, tag="withdraw"):
    def may_leave(self, unit: Unit) -> bool:
        """It cannot outrun damage that is about to land."""
        return not (isinstance(unit, CompanyUnit) and unit.incoming)


class Search(Action, frozen=True, kw_only=True, tag="search"):
    """In place of its attack: Perception against the Stealth of each hidden enemy in sight."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = _fresh_actor(r, self.unit)
        dice = tally((unit.rating("perception"), "Perception"), *unit.boosts("dice"))
        rolled = r.roll(unit, "Perception", dice) + unit.added_successes
        r.use_up(r.update(unit, attacked=True), "dice", "successes")
        r.say(f"{unit.name} searches", unit, note=f"Successes: {rolled}", public=True)
        for other in lurking(r.battle, unit):
            if ranges.sees(r.battle, unit, other):
                stealth = r.roll(other, "Stealth", tally((other.rating("stealth"), "Stealth")))
                note = f"Perception {rolled} against Stealth {stealth}"
                if rolled > stealth:
                    reveal(r, other)
                    r.say(f"{unit.name} spots {other.name}", unit, other, note=note, public=True)
                else:
                    r.say(f"{other.name} stays hidden", other, note=note)


def _in_the_fight(battle: War, name: str) -> CompanyUnit:
    unit = battle.unit(name)
    if not unit.standing:
        raise Refusal(f"{unit.name} is no longer fighting.")
    return unit


class MoraleRoll(Action, frozen=True, kw_only=True, tag="morale"):
    """At any time, when the Storyteller calls for one. A Company that fails withdraws."""

    unit: UnitKey
    difficulty: Difficulty = 1

    def resolve(self, r: Draft) -> None:
        morale.make(r, morale.roll(_in_the_fight(r.battle, self.unit), self.difficulty, stunted=True))

    def forecast(self, battle: War) -> Forecast:
        unit = _in_the_fight(battle, self.unit)
        return morale.roll(unit, self.difficulty, stunted=True).forecast("holds firm")


class TraitRoll(Action, frozen=True, kw_only=True, tag="roll"):
    """At any time. What follows from it is the Storyteller's to say."""

    unit: UnitKey
    trait: Annotated[Pool, Key("Trait")] = "discipline"
    difficulty: Difficulty = 1

    def _check(self, battle: War) -> Check:
        unit, name = _in_the_fight(battle, self.unit), self.trait.title()
        return Check(
            name, unit, tally((unit.rating(self.trait), name)), tally((self.difficulty, "base")), True
        )

    def resolve(self, r: Draft) -> None:
        check = self._check(r.battle)
        name, roll = check.roller.name, f"its {check.label} roll"
        check.short(r, f"{name} passes {roll}", f"{name} fails {roll}", public=False)

    def forecast(self, battle: War) -> Forecast:
        return self._check(battle).forecast()
