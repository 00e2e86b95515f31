"""Damage, lost Magnitude, rout checks, exhaustion and the loss of relays."""

from collections.abc import Sequence
from functools import cache

from msgspec.structs import replace

from rules.base import odds
from rules.base.tally import tally
from rules.mechanics import marching, moving
from rules.model.log import Cue
from rules.systems.ex2 import traits
from rules.systems.ex2.settings import Ex2Settings
from rules.systems.ex2.unit import SPACINGS, TROOPS, Ex2Battle, Ex2Resolution, Ex2Unit
from rules.systems.ex2_common.checks import Check


def deal_damage(resolution: Ex2Resolution, unit: Ex2Unit, levels: int, by: Ex2Unit | None = None) -> None:
    """An empty track costs a Magnitude, refills and forces a rout check. What is left goes on the new one."""
    unit = resolution.now(unit)
    if not levels or unit.state == "out":
        return
    resolution.note_hit(unit, levels, by)
    resolution.cue(Cue("harm", unit.id, text=f"-{levels}"))
    track = traits.health_levels(resolution.battle.settings, unit).total
    emptied, wounds = divmod(unit.wounds + levels, track)
    if emptied and not unit.group:
        _fall(resolution, unit)
        return
    resolution.update(unit, wounds=wounds)
    for _ in range(emptied):
        resolution.say(f"{unit.name} loses Magnitude", unit, note="Its health track is empty", public=True)
        _lose_magnitude(resolution, unit, 1, "destroyed")
        if resolution.now(unit).standing:
            check_rout(resolution, resolution.now(unit), resolution.battle.settings.rout_difficulty)
        if resolution.now(unit).state == "out":
            return


def _fall(resolution: Ex2Resolution, unit: Ex2Unit) -> None:
    resolution.update(unit, wounds=unit.health)
    resolution.say(f"{unit.name} falls", unit, public=True)
    moving.leave(resolution, unit, "incapacitated")
    if host := resolution.battle.host(unit):
        check_relays(resolution, host)


def _reduced(unit: Ex2Unit, lost: int) -> Ex2Unit:
    left = max(0, traits.magnitude(unit) - lost)
    return replace(unit, magnitude=left, magnitude_lost=min(9, unit.magnitude_lost + lost))


def _lose_magnitude(resolution: Ex2Resolution, unit: Ex2Unit, lost: int, fate: str) -> None:
    after = _reduced(resolution.now(unit), lost)
    if left := traits.magnitude(after):
        resolution.update(unit, magnitude_lost=after.magnitude_lost)
        set_magnitude(resolution, unit, left)
        return
    resolution.update(unit, magnitude=0, troops=0, wounds=0)
    resolution.say(f"{unit.name} is {fate}", unit, public=True)
    moving.leave(resolution, unit, fate)


def set_magnitude(resolution: Ex2Resolution, unit: Ex2Unit, magnitude: int) -> None:
    old = resolution.now(unit)
    troops = min(TROOPS[magnitude], max(old.first_troops, TROOPS[magnitude - 1] + 1))
    moving.refit(resolution, resolution.update(unit, magnitude=magnitude, troops=troops), old)


def check_relays(resolution: Ex2Resolution, unit: Ex2Unit) -> None:
    """A unit with too few relays falls out of formation, and must be formed up again when it has enough."""
    unit = resolution.now(unit)
    if unit.formation != "unordered" and unit.squares and traits.short_of_relays(resolution.battle, unit):
        moving.refit(resolution, resolution.update(unit, formation="unordered", spacing=SPACINGS["unordered"]), unit)
        resolution.say(f"{unit.name} falls into disorder", unit, note="Too few relays", public=True)


def rout_check(battle: Ex2Battle, unit: Ex2Unit, difficulty: int, stunted: bool = False) -> Check:
    order, settings = traits.formation(battle, unit), battle.settings
    losses = settings.rout_step * max(0, unit.magnitude_lost - 1), "mounting losses"
    parts = (difficulty, "base"), (getattr(settings.rout, order), f"{order} formation"), losses
    against = tally(*parts, least=settings.least_difficulty)
    return Check("Rout check", unit, traits.rout_dice(unit), against, stunted, personal=False)


def would_break(settings: Ex2Settings, unit: Ex2Unit) -> bool:
    """Whether a failed rout check would put the whole unit to flight."""
    return 0 < settings.breaks_after <= unit.magnitude_lost


def chance_to_rout(battle: Ex2Battle, unit: Ex2Unit, damage: Sequence[float]) -> float:
    """The chance that it flees or loses all its Magnitude in the rout checks that this damage causes."""
    settings = battle.settings

    @cache
    def routs(lost: int, tracks: int) -> float:
        after_losses = _reduced(unit, lost + 1)
        if not tracks or not after_losses.magnitude:
            return 0
        check = rout_check(battle, after_losses, settings.rout_difficulty)
        total = check.chance * routs(lost + 1, tracks - 1)
        for rolled, chance in enumerate(odds.successes(check.dice.total)[: check.difficulty.total].tolist()):
            fled = (check.difficulty.total - rolled) * settings.rout_loss
            gone = would_break(settings, after_losses) or fled >= after_losses.magnitude
            total += chance * (1 if gone else routs(lost + 1 + fled, tracks - 1))
        return total

    track = traits.health_levels(settings, unit).total
    return sum(chance * routs(0, (unit.wounds + levels) // track) for levels, chance in enumerate(damage))


def check_rout(resolution: Ex2Resolution, unit: Ex2Unit, difficulty: int, stunted: bool = False) -> None:
    check = rout_check(resolution.battle, unit, difficulty, stunted)
    holds = f"{unit.name} holds firm"
    if would_break(resolution.battle.settings, unit):
        if check.roll(resolution, holds, f"{unit.name} breaks and flees"):
            resolution.cue(Cue("word", unit.id, text="Routs"))
            resolution.update(unit, state="fleeing", hesitating=False, guarding=False)
            marching.release(resolution, unit)
    elif short := check.roll(resolution, holds, f"{unit.name} hesitates, and troops flee"):
        lost = short * resolution.battle.settings.rout_loss
        resolution.cue(Cue("word", unit.id, text="Hesitates"))
        resolution.update(unit, hesitating=True, scattered=unit.scattered + lost)
        if lost:
            resolution.note_harm()
            resolution.say(
                f"{unit.name} loses {min(lost, traits.magnitude(unit))} Magnitude to rout", unit, public=True
            )
            _lose_magnitude(resolution, unit, lost, "routed")


def exhaustion_roll(battle: Ex2Battle, unit: Ex2Unit, difficulty: int | None = None, stunted: bool = False) -> Check:
    """Made by the commander or an Officer, whoever is better at it."""
    rollers = (unit, *traits.officers(battle, unit))
    roller = max(rollers, key=lambda each: each.charisma + each.war + each.specialty - traits.wound_penalty(each))
    pool = traits.command_pool(battle.settings, roller)
    against = (unit.fatigue, "armor fatigue") if difficulty is None else (difficulty, "set by the Storyteller")
    return Check("Exhaustion", roller, pool, tally(against, least=battle.settings.least_difficulty), stunted)


def check_exhaustion(
    resolution: Ex2Resolution, unit: Ex2Unit, difficulty: int | None = None, stunted: bool = False
) -> None:
    unit = resolution.now(unit)
    if traits.endurance(unit):
        check = exhaustion_roll(resolution.battle, unit, difficulty, stunted)
        if check.roll(resolution, f"{unit.name} keeps its wind", f"{unit.name} loses Endurance", unit, public=False):
            resolution.update(unit, tired=unit.tired + 1)
