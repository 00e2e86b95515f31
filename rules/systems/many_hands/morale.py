"""Giving ground and Morale rolls, shared by resolution, the odds and the computer."""

from msgspec.structs import replace

from rules.base.tally import tally
from rules.model.log import Cue
from rules.systems.ex2_common.checks import Check
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsResolution, ManyHandsUnit, at_morale_threshold


def levels_lost(settings: ManyHandsSettings, unit: ManyHandsUnit, damage: int) -> int:
    """The Health lost to a long tick's damage. A fresh Company stops at its Morale roll, unless it is overrun."""
    if unit.as_character or at_morale_threshold(settings, unit) or damage >= settings.overrun * unit.health:
        return min(damage, unit.health_left)
    return min(damage, unit.health_left - unit.health * settings.morale_at // 100)


def must_roll(settings: ManyHandsSettings, unit: ManyHandsUnit) -> bool:
    """Whether a Company that has just lost Health must roll Morale."""
    return (
        unit.standing and at_morale_threshold(settings, unit) and bool(settings.morale_step or not unit.morale_rolled)
    )


def check(unit: ManyHandsUnit, difficulty: int, losses: int = 0, stunted: bool = False) -> Check:
    against = tally((difficulty, "base"), (losses, "mounting losses"))
    return Check("Morale", unit, tally((unit.rating("morale"), "Morale")), against, stunted)


def after_losses(settings: ManyHandsSettings, unit: ManyHandsUnit) -> Check:
    steps = 100 * unit.wounds // (unit.health * settings.morale_step) if settings.morale_step else 0
    return check(unit, settings.morale_difficulty, steps)


def chance_to_withdraw(settings: ManyHandsSettings, unit: ManyHandsUnit, lost: int) -> float:
    hurt = replace(unit, wounds=unit.wounds + lost)
    rolls = lost and hurt.health_left and must_roll(settings, hurt)
    return 1 - after_losses(settings, hurt).chance if rolls else 0


def resolve(resolution: ManyHandsResolution, morale: Check) -> None:
    unit = morale.roller
    if morale.roll(resolution, f"{unit.name} holds firm", f"{unit.name} withdraws"):
        resolution.cue(Cue("word", unit.id, text="Withdraws"))
        resolution.update(unit, state="fleeing")
