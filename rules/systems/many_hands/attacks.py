"""A Company's attack. Its damage lands when the long tick ends."""

from collections.abc import Sequence
from typing import Annotated

from rules.base.dice import check_pool
from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.systems.ex2_common import range_rules
from rules.systems.ex2_common.attacks import Blow, roll_damage
from rules.systems.many_hands.forecasts import target_odds
from rules.systems.many_hands.strikes import blow, pool
from rules.systems.many_hands.turns import require_unused_attack
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit


def _strike(resolution: ManyHandsResolution, unit: ManyHandsUnit, blows: Sequence[tuple[ManyHandsUnit, Blow]]) -> None:
    """One roll, however many it is aimed at."""
    reveal(resolution, unit)
    ranged = blows[0][1].ranged
    rolled = resolution.roll(unit, _title(ranged), pool(unit, ranged))
    for target, struck in blows:
        if levels := roll_damage(resolution, unit, target, struck, rolled, "Its damage lands when the long tick ends."):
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

    def _target_and_blow(self, battle: ManyHandsBattle, unit: ManyHandsUnit) -> tuple[ManyHandsUnit, Blow]:
        target, increment = battle.unit(self.target), unit.rating("range")
        ranged = self.ranged
        if ranged is None:
            ranged = increment > 0 and ranges.gap(unit, target) > CONTACT
        if ranged and not increment:
            raise Refusal(f"{unit.name} has no ranged weapons.")
        distance = range_rules.checked_distance(battle, unit, target, increment if ranged else 0)
        check_pool(unit.name, pool(unit, ranged).total)
        defense_modifiers = range_rules.defense_modifiers(battle, unit, target, ranged)
        return target, blow(battle.settings, unit, target, distance, ranged, *defense_modifiers)

    def resolve(self, resolution: ManyHandsResolution) -> None:
        unit = require_unused_attack(resolution.actor(self.unit))
        _strike(resolution, unit, [self._target_and_blow(resolution.battle, unit)])

    def forecast(self, battle: ManyHandsBattle) -> Forecast:
        unit = battle.unit(self.unit)
        target, struck = self._target_and_blow(battle, unit)
        dice = pool(unit, struck.ranged)
        return Forecast(_title(struck.ranged), dice.describe("dice"), (target_odds(battle, target, dice, struck),))


def _title(ranged: bool) -> str:
    return "Ranged attack" if ranged else "Melee attack"


def strike_all(resolution: ManyHandsResolution, unit: ManyHandsUnit, targets: Sequence[ManyHandsUnit]) -> None:
    """Its attack for this long tick, against everyone under a template. Range does not count."""
    battle, ranged, blows = resolution.battle, bool(require_unused_attack(unit).rating("range")), []
    for target in targets:
        defense_modifiers = range_rules.defense_modifiers(battle, unit, target, ranged)
        blows.append((target, blow(battle.settings, unit, target, 0, ranged, *defense_modifiers)))
    _strike(resolution, unit, blows)
