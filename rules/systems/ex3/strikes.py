"""An attack before any dice: its weapon, everyone that it will strike, and its pool.

Resolution, the odds and the computer opponent all start from the same Strike.
"""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.base.cached import cached_property
from rules.base.dice import D10, D10_SINGLE, Die
from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.names import find, possessive
from rules.base.tally import Part, Tally, sum_of, tally
from rules.field.bands import BANDS
from rules.field.squares import CONTACT
from rules.mechanics import marching, ranges, sky
from rules.systems.ex3 import effects, holds, traits
from rules.systems.ex3.charm import ActiveCharm, Charm
from rules.systems.ex3.equipment import FLAME_AT_CLOSE_RANGE, SIEGE_AGAINST_ONE, DamageKind, Weapon
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

Unexpected = Literal["expected", "surprise", "ambush"]
AIM = 3
LARGEST_FOR_ONE_TO_SLAUGHTER = 2


class Strike(Struct, frozen=True, dict=True):
    attacker: Ex3Unit
    weapon: Weapon
    targets: tuple[Ex3Unit, ...]  # in the order of the file
    pool: Tally
    decisive: bool
    band: int
    unexpected: Unexpected | None = None  # the Storyteller's call; otherwise it follows from the battle
    savaging: bool = False
    needs_aim: bool = False
    supernatural: bool = False
    around: Ex3Unit | None = None  # it falls on those in contact with this unit, known to be there or not
    template: bool = False
    radius: int = 0  # of a Charm that strikes an area: squares from `around`, in place of contact
    technique: str = ""  # of a weapon's tag
    spell: bool = False  # it has damage dice of its own, and costs no Initiative
    scaling: bool = False  # from below a battlement, which takes away its Size bonus

    @property
    def shot(self) -> bool:
        """A player's character may shoot with a weapon that Wartable knows nothing of."""
        return self.weapon.ranged or self.band > 0

    @cached_property
    def charms(self) -> Sequence[Charm]:
        """The attacker's that count on this attack."""
        unit = self.attacker
        return effects.on_attack(unit, self.decisive, self.weapon.ranged) if unit.charms or unit.active else ()

    def total(self, effect: str) -> int:
        """The sum of one effect of its Charms. For a true-or-false effect, how many have it."""
        return effects.total(self.charms, effect) if self.charms else 0

    @property
    def damage_charms(self) -> list[Charm]:
        """Those whose dice, successes and dice tricks are for the damage roll."""
        return [charm for charm in self.charms if charm.on == "damage"]

    @property
    def damage_die(self) -> Die:
        """10s count twice on withering damage, but never for a group."""
        plain = D10_SINGLE if self.decisive or self.attacker.group else D10
        charms = self.charms and self.damage_charms
        return effects.die_with(charms, plain) if charms else plain

    @property
    def damage_successes(self) -> int:
        return effects.total(self.damage_charms, "successes") if self.charms else 0

    @property
    def after_soak(self) -> list[Part]:
        return [
            (dice, charm.name)
            for charm in self.charms
            if (dice := charm.damage_after_soak + (charm.dice if charm.on == "damage" else 0))
        ]

    @property
    def least(self) -> int:
        """The fewest withering damage dice."""
        if not self.charms:
            return self.weapon.least
        return max(0, self.weapon.least + self.total("minimum") + sum_of(self.after_soak))

    @property
    def decisive_dice(self) -> Tally:
        dice = decisive_dice(self.attacker, self.weapon.ranged)
        return tally(*dice.parts[1:]) if self.spell else dice

    @property
    def damage_kind(self) -> DamageKind:
        return "aggravated" if self.total("aggravated") else self.weapon.damage_kind


def plan(
    battle: Ex3Battle,
    unit: Ex3Unit,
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
    _check_able(unit, decisive)
    decisive = decisive or gambit
    victim = holds.victim(battle, unit)
    touching = None if target else ranges.in_contact(battle, unit)
    primary = battle.foe(unit, target) if target else victim or _obvious_target(unit, touching or [])
    band = traits.band_index(battle, ranges.attack_range(battle, unit, primary))
    weapon = weapon_for(unit, weapon_name, band)
    if victim:
        holds.check_savaging(unit, victim, primary)
        weapon = weapon if unit.group else _unarmed(unit, weapon, named=bool(weapon_name))
    _check_reach(battle, unit, weapon, primary, band, supernatural)
    around, shot = None, weapon.ranged or band > 0
    charms = effects.on_attack(unit, decisive, weapon.ranged)
    radius = max((charm.radius for charm in charms if charm.strikes_area), default=0) if charms else 0
    if radius and not (alone or victim or unit.shifting):
        around = primary
        targets = tuple(each for each in battle.enemies(unit) if ranges.gap(primary, each) <= radius + 0.5)
    elif alone or victim or not unit.group or (shot and primary.group):
        targets = (primary,)
    elif shot:
        around, targets = primary, _volley(battle, unit, primary)
    else:
        around, targets = unit, tuple(touching or ranges.in_contact(battle, unit))
    aims = unit.aims if unit.aims and unit.aiming_at in [each.id for each in targets] else 0
    steady = unit.player or (unit.extra_attacks and unit.done) or (charms and effects.total(charms, "skip_aim"))
    required = int(band >= traits.MEDIUM and not steady)
    parts = [(AIM, "aim")] if aims > required else []
    if shot:
        parts += sky.shot_penalties(battle, primary)
    scaling = (
        not shot and battle.field.has_battlements and all(ranges.is_scaling(battle, unit, each) for each in targets)
    )
    if scaling:
        parts.append(scaling_penalty(unit))
    if not decisive:
        parts += _withering_parts(unit, weapon, band, targets)
    pool = traits.attack_pool(battle, unit, weapon, decisive, *parts)
    savaging, needs_aim = victim is not None, aims < required
    return Strike(
        unit,
        weapon,
        targets,
        pool,
        decisive,
        band,
        unexpected,
        savaging,
        needs_aim,
        supernatural,
        around,
        radius=radius,
        scaling=scaling,
    )


def scaling_penalty(unit: Ex3Unit) -> Part:
    return -traits.size_bonus(unit), "scaling the wall"


def with_bonus(unit: Ex3Unit, *bonuses: Charm) -> Ex3Unit:
    """A copy with these in force and not paid for, to try them or for one Strike alone."""
    if not bonuses:
        return unit
    return replace(unit, active=(*unit.active, *[ActiveCharm(each, unit.id) for each in bonuses]))


def imagined(battle: Ex3Battle, unit: Ex3Unit, weapon: Weapon, target: Ex3Unit, band: int) -> Strike:
    """A withering attack from that range, wherever the two now stand."""
    unclear = sky.shot_penalties(battle, target) if weapon.ranged or band else ()
    pool = traits.attack_pool(battle, unit, weapon, False, *_withering_parts(unit, weapon, band, (target,)), *unclear)
    return Strike(unit, weapon, (target,), pool, False, band)


def under_template(
    battle: Ex3Battle, unit: Ex3Unit, targets: tuple[Ex3Unit, ...], weapon_name: str | None, decisive: bool
) -> Strike:
    """A spell or a Charm that falls on an area, whatever the range."""
    _check_able(unit, decisive)
    _check_shift(unit, targets)
    weapon = _named(unit, weapon_name) if weapon_name else unit.weapons[0]
    pool = traits.attack_pool(battle, unit, weapon, decisive)
    return Strike(unit, weapon, targets, pool, decisive, 0, supernatural=not unit.group, template=True)


def with_hidden(battle: Ex3Battle, strike: Strike) -> Strike:
    """The attack as it lands. Its odds and the computer know only of those in sight."""
    if not (around := strike.around) or not battle.having("hidden"):
        return strike
    reach = strike.radius + 0.5 if strike.radius else CONTACT
    struck = {
        each.id
        for each in marching.hidden_enemies(battle, strike.attacker)
        if (strike.radius or not (strike.shot and each.group)) and ranges.gap(around, each) <= reach
        if strike.radius or strike.shot or ranges.contact(battle, around, each) != "none"
    }
    if not struck:
        return strike
    struck.update(each.id for each in strike.targets)
    return replace(strike, targets=tuple(each for each in battle.units.values() if each.id in struck))


def _check_able(unit: Ex3Unit, decisive: bool) -> None:
    if not unit.squares or unit.state != "fighting":
        raise Refusal(f"{unit.name} is {unit.state}, and makes no attacks.")
    if decisive and unit.has_inert_initiative:
        raise Refusal(f"{unit.name} can make only withering attacks.")
    if decisive and unit.crashed:
        raise Refusal(f"{unit.name} is Crashed, and cannot make a decisive attack.")


def _check_shift(unit: Ex3Unit, targets: tuple[Ex3Unit, ...]) -> None:
    if unit.shifting and any(each.id != unit.shifting for each in targets):
        raise Refusal(f"After an Initiative Shift, {unit.name} can attack only the foe that it Crashed.")


def _withering_parts(unit: Ex3Unit, weapon: Weapon, band: int, targets: tuple[Ex3Unit, ...]) -> list[Part]:
    if weapon.ranged:
        parts = [(weapon.range_dice(band), f"{BANDS[band]} range")]
        if not band and "flame" in weapon.tags:
            parts.append((FLAME_AT_CLOSE_RANGE, "flame"))
        if weapon.style == "siege" and not targets[0].group:
            parts.append((SIEGE_AGAINST_ONE, "against an individual"))
        return parts
    return [(min(map(_from_the_saddle, targets)), "mounted")] if unit.mounted and not band else []


def _unarmed(unit: Ex3Unit, weapon: Weapon, named: bool) -> Weapon:
    if weapon.style == "brawl":
        return weapon
    if named:
        raise Refusal(f"Savaging is unarmed, so {unit.name} cannot use its {weapon.name}.")
    return next((each for each in unit.attacks if each.style == "brawl"), None) or weapon.laid_down()


def _obvious_target(unit: Ex3Unit, touching: list[Ex3Unit]) -> Ex3Unit:
    if not touching:
        hint = " Name a target to shoot at." if any(weapon.ranged for weapon in unit.attacks) else ""
        raise Refusal(f"No enemy is in contact with {unit.name}.{hint}")
    if len(touching) > 1 and not unit.hits_all_in_contact:
        raise Refusal(f"{unit.name} needs a target: {' or '.join(each.name for each in touching[:6])}.")
    return touching[0]


def _named(unit: Ex3Unit, name: str) -> Weapon:
    if weapon := find(name, unit.weapons):
        return weapon
    if weapon := find(name, unit.attacks):
        raise Refusal(f"{unit.name} has dropped its {weapon.name}.")
    raise BadInput(f'{unit.name} has no attack "{name}".{suggestion(name, (w.name for w in unit.attacks))}')


def weapon_for(unit: Ex3Unit, name: str | None, band: int) -> Weapon:
    return _named(unit, name) if name else best_weapon(unit, band)


def best_weapon(unit: Ex3Unit, band: int) -> Weapon:
    """The first that suits the range, as listed. In contact, that is a close weapon if it has one."""
    for weapon in unit.weapons:
        if weapon.farthest >= band and (band or not weapon.ranged):
            return weapon
    return max(unit.weapons, key=lambda weapon: weapon.farthest)


def _check_reach(battle: Ex3Battle, unit: Ex3Unit, weapon: Weapon, target: Ex3Unit, band: int, magic: bool) -> None:
    if band > weapon.farthest and not unit.player:  # a player knows their own weapons
        reach = f"reaches only {BANDS[weapon.farthest]} range"
        raise Refusal(f"{target.name} is at {BANDS[band]} range, and {possessive(unit.name)} {weapon.name} {reach}.")
    if (band or weapon.ranged) and not ranges.sees(battle, unit, target):
        raise Refusal(f"{unit.name} cannot see {target.name}.")
    _check_shift(unit, (target,))
    if too_many_to_slaughter(unit, target) and not magic:
        raise Refusal(f"{target.name} is too large for one fighter to slaughter, without great magic.")


def too_many_to_slaughter(unit: Ex3Unit, target: Ex3Unit) -> bool:
    return target.state == "fleeing" and target.size > LARGEST_FOR_ONE_TO_SLAUGHTER and not unit.group


def _volley(battle: Ex3Battle, unit: Ex3Unit, primary: Ex3Unit) -> tuple[Ex3Unit, ...]:
    """A group's shot at an individual falls on every individual near it, friend or foe."""
    known = (each for each in battle.near(primary.squares, CONTACT) if not each.hidden or each.side == unit.side)
    return tuple(each for each in known if not each.group and ranges.gap(primary, each) <= CONTACT)


def _from_the_saddle(target: Ex3Unit) -> int:
    if target.mounted:
        return 0
    if not target.group:
        return 1
    return 0 if any(weapon.reaching for weapon in target.attacks) else 2


def decisive_dice(unit: Ex3Unit, ranged: bool = False) -> Tally:
    charms = effects.on_attack(unit, True, ranged)
    added = (*effects.parts(charms, "damage"), *effects.parts((each for each in charms if each.on == "damage"), "dice"))
    return tally((unit.current_initiative, "Initiative"), *unit.boosts("damage"), *added)
