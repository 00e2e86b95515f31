"""What damage does to a Company's nerve. Resolution, the odds and the computer all go by this."""

from msgspec.structs import replace

from rules.base.tally import tally
from rules.model.log import Cue
from rules.systems.ex2_common.checks import Check
from rules.systems.many_hands.settings import ManyHandsSettings
from rules.systems.many_hands.unit import ManyHandsResolution, ManyHandsUnit, shaken


def levels_lost(settings: ManyHandsSettings, unit: ManyHandsUnit, damage: int) -> int:
    """To a long tick's attacks. A fresh Company gives ground at its Morale roll, unless it is overrun."""
    if shaken(settings, unit) or damage >= settings.overrun * unit.health:
        return min(damage, unit.health_left)
    return min(damage, unit.health_left - unit.health * settings.morale_at // 100)


def must_roll(settings: ManyHandsSettings, unit: ManyHandsUnit) -> bool:
    """Of a Company that has just lost Health."""
    return unit.standing and shaken(settings, unit) and bool(settings.morale_step or not unit.steeled)


def roll(unit: ManyHandsUnit, difficulty: int, losses: int = 0, stunted: bool = False) -> Check:
    against = tally((difficulty, "base"), (losses, "mounting losses"))
    return Check("Morale", unit, tally((unit.rating("morale"), "Morale")), against, stunted)


def after_losses(settings: ManyHandsSettings, unit: ManyHandsUnit) -> Check:
    steps = 100 * unit.wounds // (unit.health * settings.morale_step) if settings.morale_step else 0
    return roll(unit, settings.morale_difficulty, steps)


def chance_to_withdraw(settings: ManyHandsSettings, unit: ManyHandsUnit, lost: int) -> float:
    hurt = replace(unit, wounds=unit.wounds + lost)
    rolls = lost and hurt.health_left and must_roll(settings, hurt)
    return 1 - after_losses(settings, hurt).chance if rolls else 0


def make(resolution: ManyHandsResolution, check: Check) -> None:
    unit = check.roller
    if check.short(resolution, f"{unit.name} holds firm", f"{unit.name} withdraws"):
        resolution.cue(Cue("word", unit.id, text="Withdraws"))
        resolution.update(unit, state="fleeing")
