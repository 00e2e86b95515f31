"""An attack before any dice: its weapon, everyone that it will strike, and every number on both sides.

Resolution, the odds and the computer opponent all start from the same Strike.
"""

from typing import Literal

from msgspec import Struct

from rules import ranges
from rules.errors import BadInput, Refusal, suggestion
from rules.field.bands import BANDS
from rules.field.squares import CONTACT
from rules.names import find, whose
from rules.systems.ex3 import traits
from rules.systems.ex3.equipment import SIEGE_AGAINST_ONE, Weapon
from rules.systems.ex3.unit import Fighter, War
from rules.tally import Part, Tally, tally

Unexpected = Literal["expected", "surprise", "ambush"]
AIM = 3
CLASH_WITHERING = 3
CLASH_DECISIVE = 1
COVER = {"none": 0, "light": 1, "heavy": 2}
LARGEST_FOR_ONE_TO_SLAUGHTER = 2


class Strike(Struct, frozen=True):
    attacker: Fighter
    weapon: Weapon
    targets: tuple[Fighter, ...]  # in the order of the file
    pool: Tally
    decisive: bool
    band: int
    unexpected: Unexpected
    savaging: bool = False
    needs_aim: bool = False
    supernatural: bool = False


def plan(
    battle: War,
    unit: Fighter,
    target: str | None = None,
    weapon_name: str | None = None,
    *,
    decisive: bool = False,
    unexpected: Unexpected | None = None,
    supernatural: bool = False,
    alone: bool = False,
    gambit: bool = False,
) -> Strike:
    """`alone` keeps even a group's attack to its one target. Anyone's `gambit` is rolled as decisive."""
    if not unit.squares or unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}, and makes no attacks.")
    if decisive and unit.inert:
        raise Refusal(f"{unit.name} can make only withering attacks.")
    if decisive and unit.crashed:
        raise Refusal(f"{unit.name} is Crashed, and cannot make a decisive attack.")
    decisive = decisive or gambit
    touching = None if target else ranges.in_contact(battle, unit)
    primary = battle.foe(unit, target) if target else _obvious_target(unit, touching or [])
    band = traits.band_index(battle, ranges.gap(unit, primary))
    weapon = _named(unit, weapon_name) if weapon_name else best_weapon(unit, band)
    _check_reach(battle, unit, weapon, primary, band, supernatural)
    savaging = unit.holding == primary.id and bool(target or not unit.group) and not weapon.ranged
    if alone or savaging or not unit.group:
        targets: tuple[Fighter, ...] = (primary,)
    elif weapon.ranged:
        targets = _volley(battle, unit, primary)
    else:
        targets = tuple(touching or ranges.in_contact(battle, unit))
    aims = unit.aims if unit.aiming_at in (each.id for each in targets) else 0
    required = int(band >= traits.MEDIUM and not unit.player)
    parts = [(AIM, "aim")] if aims > required else []
    if not decisive and weapon.ranged:
        parts.append((weapon.range_dice(band), f"{BANDS[band]} range"))
        if weapon.style == "siege" and not primary.group:
            parts.append((SIEGE_AGAINST_ONE, "against an individual"))
    elif not decisive and unit.mounted:
        parts.append((min(_from_the_saddle(each) for each in targets), "mounted"))
    pool = traits.attack_pool(battle, unit, weapon, decisive, *parts)
    unexpected = unexpected or _by_stratagem(battle, unit)
    return Strike(
        unit, weapon, targets, pool, decisive, band, unexpected, savaging, aims < required, supernatural
    )


def under_template(battle: War, unit: Fighter, targets: tuple[Fighter, ...]) -> Strike:
    """A spell or a Charm that falls on an area: its first attack, whatever the range."""
    if unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}, and makes no attacks.")
    weapon = unit.attacks[0]
    pool, unexpected = traits.attack_pool(battle, unit, weapon), _by_stratagem(battle, unit)
    return Strike(unit, weapon, targets, pool, False, 0, unexpected, supernatural=not unit.group)


def _obvious_target(unit: Fighter, touching: list[Fighter]) -> Fighter:
    if not touching:
        hint = " Name a target to shoot at." if any(weapon.ranged for weapon in unit.attacks) else ""
        raise Refusal(f"No enemy is in contact with {unit.name}.{hint}")
    if len(touching) > 1 and not unit.sweeps:
        raise Refusal(f"{unit.name} needs a target: {' or '.join(each.name for each in touching[:6])}.")
    return touching[0]


def _named(unit: Fighter, name: str) -> Weapon:
    if weapon := find(name, unit.attacks):
        return weapon
    raise BadInput(f'{unit.name} has no attack "{name}".{suggestion(name, (w.name for w in unit.attacks))}')


def best_weapon(unit: Fighter, band: int) -> Weapon:
    """The first that suits the range, as listed. In contact, that is a close weapon if it has one."""
    for weapon in unit.attacks:
        if weapon.farthest >= band and (band or not weapon.ranged):
            return weapon
    return max(unit.attacks, key=lambda weapon: weapon.farthest)


def _check_reach(battle: War, unit: Fighter, weapon: Weapon, target: Fighter, band: int, magic: bool) -> None:
    if band > weapon.farthest and not unit.player:  # a player knows their own weapons
        reach = f"reaches only {BANDS[weapon.farthest]} range"
        raise Refusal(
            f"{target.name} is at {BANDS[band]} range, and {whose(unit.name)} {weapon.name} {reach}."
        )
    if (band or weapon.ranged) and not ranges.sees(battle, unit, target):
        raise Refusal(f"{unit.name} cannot see {target.name}.")
    if unit.shifting and unit.shifting != target.id:
        raise Refusal(f"After an Initiative Shift, {unit.name} can attack only the foe that it Crashed.")
    if too_many_to_slaughter(unit, target) and not magic:
        raise Refusal(f"{target.name} is too large for one fighter to slaughter, without great magic.")


def too_many_to_slaughter(unit: Fighter, target: Fighter) -> bool:
    return target.state == "fleeing" and target.size > LARGEST_FOR_ONE_TO_SLAUGHTER and not unit.group


def _volley(battle: War, unit: Fighter, primary: Fighter) -> tuple[Fighter, ...]:
    """A group's shot at an individual falls on every individual near it, friend or foe."""
    if primary.group:
        return (primary,)
    known = (each for each in battle.on_field() if not each.hidden or each.side == unit.side)
    return tuple(each for each in known if not each.group and ranges.gap(primary, each) <= CONTACT)


def _from_the_saddle(target: Fighter) -> int:
    if target.mounted:
        return 0
    if not target.group:
        return 1
    return 0 if any(weapon.reaching for weapon in target.attacks) else 2


def _by_stratagem(battle: War, unit: Fighter) -> Unexpected:
    if not traits.won(battle, unit, "ambush") or battle.round > 4:
        return "expected"
    return "ambush" if battle.round <= 1 else "surprise"


def defense_against(battle: War, strike: Strike, target: Fighter) -> Tally:
    if strike.savaging or strike.unexpected == "ambush":
        return tally((0, "held" if strike.savaging else "ambushed"))
    parts: list[Part] = [(-2, "surprised")] if strike.unexpected == "surprise" else []
    if strike.weapon.ranged or strike.band:
        cover = ranges.cover(battle, strike.attacker, target)
        parts.append((COVER[cover], f"{cover} cover"))
    elif target.mounted and not strike.attacker.mounted and not strike.weapon.reaching:
        parts.append((1, "mounted"))
    best = traits.defense(battle, target, *parts)
    for ally in battle.units.values():
        if ally.defending == target.id and ally.state == "fighting" and ranges.gap(ally, target) <= CONTACT:
            lent = tally((traits.defense(battle, ally).total, f"lent by {ally.name}"), *parts)
            best = lent if lent.total > best.total else best
    return best


def needed(strike: Strike, defense: int) -> int:
    """Defense 0 still needs one success, but savaging cannot miss."""
    return 0 if strike.savaging else max(1, defense)


def withering_dice(strike: Strike, over: int, soak: int) -> Tally:
    """Size and Might add to raw damage, never to the minimum."""
    raw = traits.raw_damage(strike.attacker, strike.weapon)
    return tally(*raw.parts, (over, "over Defense"), (-soak, "soak"), least=strike.weapon.least)


def decisive_dice(strike: Strike) -> Tally:
    return tally((strike.attacker.tick, "Initiative"), *strike.attacker.boosts("damage"))


def automatic_damage(target: Fighter, dice: int) -> int:
    """A decisive attack on a group deals one more for every four dice, rounded up."""
    return -(-dice // 4) if target.group else 0
