"""What the Charms in force on a unit add to its rolls, its attacks and its defenses, and ending them.

An Excellency and a point of Willpower are made into instant Charms, so that one code path applies all three.
"""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from msgspec.structs import replace

from rules.base.dice import D10, Die
from rules.base.tally import Part, Tally, tally
from rules.base.words import counted
from rules.mechanics import essence, moving
from rules.mechanics.positions import is_stranded
from rules.systems.ex3 import exalts
from rules.systems.ex3.charm import ATTACK_KINDS, ActiveCharm, Charm, RollKind
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit

EXCELLENCY, WILLPOWER = "Excellency", "Willpower"
MOTES_FOR_DEFENSE = 2


class CharmPool(Tally, frozen=True):
    """The dice of a unit that has Charms in force."""

    die: Die = D10
    added: int = 0  # successes
    kind: RollKind = "any"

    def plus(self, *parts: Part) -> "CharmPool":
        more = tally(*self.parts, *parts)
        return replace(self, total=more.total, parts=more.parts)

    def describe(self, noun: str = "") -> str:
        return Tally.describe(self, noun) + (f", {self.die.tricks}" if self.die.tricks else "")


@lru_cache(maxsize=1024)
def excellency(kind: RollKind, amount: int) -> Charm:
    """Dice, or points of Defense. Its cap is checked when it is bought."""
    if kind == "defense":
        return Charm(name=EXCELLENCY, cost=f"{amount * MOTES_FOR_DEFENSE}m", on=kind, defense=amount)
    return Charm(name=EXCELLENCY, cost=f"{amount}m", on=kind, dice=amount, uncapped=True)


@cache
def willpower(kind: RollKind) -> Charm:
    defending = kind == "defense"
    return Charm(
        name=WILLPOWER, cost="1wp", on=kind, defense=int(defending), successes=int(not defending), uncapped=True
    )


def parts(charms: Iterable[Charm], effect: str, sign: int = 1) -> list[Part]:
    found = []
    for charm in charms:
        if amount := getattr(charm, effect):
            found.append((sign * amount, charm.name))
    return found


def total(charms: Iterable[Charm], effect: str) -> int:
    amount = 0
    for charm in charms:
        amount += getattr(charm, effect)
    return amount


def on_attack(unit: Ex3Unit, decisive: bool, ranged: bool) -> Sequence[Charm]:
    """Those in force that are not limited to another kind of attack."""
    if not (unit.charms or unit.active) or not unit.in_force:
        return ()
    other = "withering" if decisive else "decisive"
    weapons = None, "ranged" if ranged else "close"
    return [charm for charm in unit.in_force if charm.offensive and charm.on != other and charm.weapon in weapons]


def on_roll(unit: Ex3Unit, kind: RollKind, ranged: bool | None = None) -> list[Charm]:
    """Those in force whose dice, successes and dice tricks count on that kind of roll."""
    return [charm for charm in unit.in_force if charm.used_on != "damage" and charm.suits(kind, ranged)]


def cap(unit: Ex3Unit, kind: RollKind, skill: int) -> int | None:
    """The most dice that Charms can add to a roll of `skill` dice. None if it has no Excellency, and so no cap."""
    if unit.excellency_cap is not None:
        return unit.excellency_cap
    stunt = any("stunt" in each.name.casefold() for each in unit.modifiers)
    if unit.attribute is None or unit.ability is None:
        return exalts.stat_block_cap(unit.exalt, unit.essence, skill, stunt)
    if kind in ATTACK_KINDS or kind == "defense":
        return exalts.character_cap(unit.exalt, unit.essence, unit.attribute, unit.ability, stunt)
    skill = min(skill, exalts.MOST_DICE)  # its other pools are taken to be half Attribute and half Ability
    return exalts.character_cap(unit.exalt, unit.essence, skill // 2, skill - skill // 2, stunt)


def _toward_cap(charms: Iterable[Charm]) -> tuple[int, int]:
    capped = [charm for charm in charms if not charm.uncapped]
    return total(capped, "dice"), total(capped, "successes")


def excellency_room(unit: Ex3Unit, kind: RollKind, skill: int, ranged: bool | None = None) -> int:
    """The dice, or the points of Defense, that its cap leaves for an Excellency."""
    most = cap(unit, kind, skill) or 0
    if kind == "defense":
        capped = [charm for charm in unit.in_force if not charm.uncapped]
        taken = total(capped, "defense") + max(total(capped, "parry"), total(capped, "evasion"))
        return max(0, most // 2 - max(0, taken))
    charms = on_roll(unit, kind, ranged)
    dice, successes = _toward_cap(charms)
    bought = total((charm for charm in charms if charm.name == EXCELLENCY and charm.uncapped), "dice")
    return max(0, most - max(0, dice + 2 * successes) - bought)


def pool(unit: Ex3Unit, base: Sequence[Part], kind: RollKind, skill: int, ranged: bool | None = None) -> CharmPool:
    """A pool with its Charms added. What they would add past the cap is lost, dice before successes."""
    charms = on_roll(unit, kind, ranged)
    if not charms:
        return CharmPool(tally(*base).total, tuple(base), kind=kind)
    every, added = [*base, *parts(charms, "dice")], total(charms, "successes")
    dice, successes = _toward_cap(charms)
    if (dice > 0 or successes > 0) and (most := cap(unit, kind, skill)) is not None:
        kept = min(successes, most // 2)
        added -= successes - kept
        every.append((min(0, most - 2 * kept - dice), "over the cap"))
    counted_up = tally(*every)
    return CharmPool(counted_up.total, counted_up.parts, die_with(charms), added, kind)


def die_with(charms: Iterable[Charm], plain: Die = D10) -> Die:
    """The die with every trick of those Charms. Of two doublings or target numbers, the better counts."""
    double, target, faces, failures = 11, 7, frozenset[int](), False
    for charm in charms:
        double, target = min(double, charm.double or 11), min(target, charm.target_number or 7)
        faces, failures = faces.union(charm.reroll), failures or charm.reroll_failures
    return _die(plain, double, target, faces, failures)


@lru_cache(maxsize=1024)
def _die(plain: Die, double: int, target: int, faces: frozenset[int], failures: bool) -> Die:
    worth = tuple(2 if face >= double else max(was, int(face >= target)) for face, was in enumerate(plain.worth, 1))
    reroll = tuple(face for face in sorted(faces) if face < target)  # a success is never rerolled
    if worth == plain.worth and not reroll and not failures:
        return plain
    return Die(plain.name, worth, reroll, failures, ", ".join(trick_words(double, target, reroll, failures)))


def trick_words(double: int | None, target: int | None, reroll: Sequence[int], failures: bool) -> list[str]:
    tricks = {
        f"double {double}s": double and double <= 10,
        f"target number {target}": target and target < 7,
        f"reroll {' and '.join(f'{face}s' for face in reroll)} until none is left": reroll,
        "reroll failures once": failures,
    }
    return [words for words, applies in tricks.items() if applies]


def use_up(resolution: Ex3Resolution, unit: Ex3Unit, kind: RollKind) -> None:
    """Drops the instant Charms that were waiting for that kind of roll, or for an attack on the unit."""
    if active := resolution.now(unit).active:
        resolution.update(unit, active=left_after(active, kind))


def left_after(active: tuple[ActiveCharm, ...], kind: RollKind) -> tuple[ActiveCharm, ...]:
    return tuple(each for each in active if each.charm.lasting or not each.charm.suits(kind))


def end(resolution: Ex3Resolution, unit: Ex3Unit, charm: Charm) -> None:
    """Ends one of its lasting Charms on everyone whom it helps, and frees the committed motes."""
    now = resolution.now(unit)
    committed = now.motes_committed
    essence.release(resolution, unit, charm.name)
    now = resolution.update(unit, running=tuple(each for each in now.running if each.name != charm.name))
    for other in list(resolution.units.values()):
        kept = tuple(each for each in other.active if (each.user, each.charm.name) != (unit.id, charm.name))
        if len(kept) < len(other.active):
            update_flight(resolution, resolution.update(other, active=kept))
    freed = committed - now.motes_committed
    note = f"{counted(freed, 'mote')} no longer committed" if freed else ""
    resolution.say(f"{charm.name} ends for {unit.name}", unit, note=note, public=unit.side in resolution.battle.players)


def expire(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """At the start of its turn: Charms that lasted until now end, and instant ones that never counted lapse."""
    for charm in unit.running:
        if charm.lasts == "turn":
            end(resolution, unit, charm)
    if unit.used:
        for other in resolution.battle.having("active"):
            kept = tuple([each for each in other.active if each.user != unit.id or each.charm.lasting])
            if len(kept) < len(other.active):
                update_flight(resolution, resolution.update(other, active=kept))
        resolution.update(unit, used=())


def end_for_absent(resolution: Ex3Resolution) -> None:
    """Ends every Charm whose user has left the fight."""
    units = resolution.units
    for unit in resolution.battle.having("active", "running", "grounded_travel"):
        if unit.state == "out":
            for charm in unit.running:
                end(resolution, unit, charm)
        for each in unit.active:
            if each.user not in units or units[each.user].state == "out":
                resolution.update(unit, active=tuple(other for other in units[unit.id].active if other is not each))
        if unit.grounded_travel:
            update_flight(resolution, unit)


def update_flight(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    """It takes off when a Charm lets it fly, and lands on the nearest firm ground when none does."""
    unit = resolution.now(unit)
    flies = total(unit.in_force, "fly")
    if flies and unit.travel != "fly":
        resolution.update(unit, travel="fly", grounded_travel=unit.travel)
    elif unit.grounded_travel and not flies:
        landed = resolution.update(unit, travel=unit.grounded_travel, grounded_travel=None)
        if landed.squares and (landed.group or is_stranded(resolution.battle, landed)):
            moving.refit(resolution, landed, landed)
