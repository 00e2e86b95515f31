"""A Company's attack, or a Squad's flurry. The damage lands when the long tick ends."""

from collections.abc import Sequence
from typing import Annotated

from rules.base.dice import check_pool
from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.base.words import counted
from rules.field.squares import CONTACT
from rules.mechanics import player_characters, ranges, sky
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import roll_damage
from rules.systems.many_hands.forecasts import target_odds
from rules.systems.many_hands.strikes import Attacks, attack_numbers, flurry, levels_per_health, pool
from rules.systems.many_hands.turns import require_unused_attack
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit

LANDS_LATER = "Its damage lands when the long tick ends."


def _strike(
    resolution: ManyHandsResolution, unit: ManyHandsUnit, flurries: Sequence[tuple[ManyHandsUnit, Attacks]]
) -> None:
    """Each attack is one roll, however many targets there are."""
    reveal(resolution, unit)
    first, levels = flurries[0][1], [0] * len(flurries)
    ranged = first[0][1].ranged
    for place, (dice, _) in enumerate(first):
        label = _title(ranged) + (f" {place + 1} of {len(first)}" if len(first) > 1 else "")
        rolled = player_characters.roll(resolution, unit, label, dice)
        for index, (target, attacks) in enumerate(flurries):
            levels[index] += roll_damage(resolution, unit, target, attacks[place][1], rolled, LANDS_LATER)
    for (target, _), dealt in zip(flurries, levels, strict=True):
        _add_incoming(resolution, unit, target, dealt, levels_per_health(unit, target, ranged))
    resolution.use_up(resolution.update(unit, attacked=True, dv_penalty=len(first) - 1), "dice", "successes", "damage")


def _add_incoming(
    resolution: ManyHandsResolution, unit: ManyHandsUnit, target: ManyHandsUnit, levels: int, per_health: int
) -> None:
    if levels and per_health > 1:
        note = f"{counted(levels, 'level')} at Speed {per_health}"
        resolution.say(f"{target.name} is to lose {levels // per_health} Health", target, note=note)
    if health := levels // per_health:
        resolution.note_hit(target, health, unit)
        resolution.cue(Cue("word", target.id, text="Hit"))
        resolution.update(target, incoming=target.incoming + health, attackers=(*target.attackers, unit.id))
    resolution.use_up(target, "defense", "soak")


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    """Its damage is rolled now, and lands with everyone else's when the long tick ends."""

    unit: UnitKey
    target: TargetKey
    ranged: Annotated[bool | None, Key("Ranged", "Leave out for melee in contact, and ranged beyond.")] = None
    attacks: Annotated[int, Key("Attacks", "A flurry, by a Squad that fights as one character.", 1, 40)] = 1

    def _target_and_flurry(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> tuple[ManyHandsUnit, Attacks]:
        target, increment = battle.unit(self.target), unit.increment
        ranged = self.ranged
        if ranged is None:
            ranged = increment > 0 and ranges.attack_range(battle, unit, target) > CONTACT
        if ranged and not increment:
            raise Refusal(f"{unit.name} has no ranged weapons.")
        if self.attacks > unit.rate and not unit.sheetless:
            limit = f"has Rate {unit.rate}" if unit.as_character else "does not fight as one character"
            raise Refusal(f"{unit.name} {limit}, and cannot make {self.attacks} attacks.")
        distance = range_rules.checked_distance(battle, unit, target, increment if ranged else 0)
        check_pool(unit.name, pool(unit, ranged).total)
        defense_modifiers = range_rules.defense_modifiers(battle, unit, target, ranged)
        first = attack_numbers(battle.settings, unit, target, distance, ranged, *defense_modifiers)
        return target, flurry(unit, first, self.attacks, *(sky.shot_penalties(battle, target) if ranged else ()))

    def resolve(self, resolution: ManyHandsResolution) -> None:
        unit = require_unused_attack(resolution.actor(self.unit))
        _strike(resolution, unit, [self._target_and_flurry(resolution.battle, unit)])

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        unit = battle.unit(self.unit)
        target, attacks = self._target_and_flurry(battle, unit)
        title, note = _title(attacks[0][1].ranged), attacks[0][0].describe("dice")
        if self.attacks > 1:
            title += f": a flurry of {self.attacks}"
            note += f"; then {', '.join(str(dice.total) for dice, _ in attacks[1:])}"
        return player_characters.marked(
            Forecast(title, note, (target_odds(battle, unit, target, attacks),)), battle, unit
        )


def _title(ranged: bool) -> str:
    return "Ranged attack" if ranged else "Melee attack"


def strike_all(resolution: ManyHandsResolution, unit: ManyHandsUnit, targets: Sequence[ManyHandsUnit]) -> None:
    """Its attack for this long tick, against everyone under a template. Range does not count."""
    battle, ranged, flurries = resolution.battle, bool(require_unused_attack(unit).rating("range")), []
    for target in targets:
        defense_modifiers = range_rules.defense_modifiers(battle, unit, target, ranged)
        flurries.append(
            (target, flurry(unit, attack_numbers(battle.settings, unit, target, 0, ranged, *defense_modifiers), 1))
        )
    _strike(resolution, unit, flurries)
