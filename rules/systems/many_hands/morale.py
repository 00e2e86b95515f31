"""What damage does to a Company's nerve. Resolution, the odds and the computer all go by this."""

from msgspec.structs import replace

from rules.log import Cue
from rules.systems.many_hands.unit import CompanyUnit, Draft, Table, shaken
from rules.systems.second_edition.checks import Check
from rules.tally import tally


def levels_lost(table: Table, unit: CompanyUnit, damage: int) -> int:
    """To a long tick's attacks. A fresh Company gives ground at its Morale roll, unless it is overrun."""
    if shaken(table, unit) or damage >= table.overrun * unit.health:
        return min(damage, unit.health_left)
    return min(damage, unit.health_left - unit.health * table.morale_at // 100)


def must_roll(table: Table, unit: CompanyUnit) -> bool:
    """Of a Company that has just lost Health."""
    return unit.standing and shaken(table, unit) and bool(table.morale_step or not unit.steeled)


def roll(unit: CompanyUnit, difficulty: int, losses: int = 0, stunted: bool = False) -> Check:
    against = tally((difficulty, "base"), (losses, "mounting losses"))
    return Check("Morale", unit, tally((unit.rating("morale"), "Morale")), against, stunted)


def after_losses(table: Table, unit: CompanyUnit) -> Check:
    steps = 100 * unit.wounds // (unit.health * table.morale_step) if table.morale_step else 0
    return roll(unit, table.morale_difficulty, steps)


def chance_to_withdraw(table: Table, unit: CompanyUnit, lost: int) -> float:
    hurt = replace(unit, wounds=unit.wounds + lost)
    rolls = lost and hurt.health_left and must_roll(table, hurt)
    return 1 - after_losses(table, hurt).chance if rolls else 0


def make(r: Draft, check: Check) -> None:
    unit = check.roller
    if check.short(r, f"{unit.name} holds firm", f"{unit.name} withdraws"):
        r.cue(Cue("word", unit.id, text="Withdraws"))
        r.update(unit, state="fleeing")
