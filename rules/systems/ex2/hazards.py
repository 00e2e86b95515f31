"""Exhaustion, hesitation and other hazards: damage, lost Magnitude, rout, and the loss of relays."""

from collections.abc import Sequence
from functools import cache
from typing import Annotated

from msgspec.structs import replace

from rules import marching, moves, odds
from rules.action import Action
from rules.errors import Refusal
from rules.log import Cue
from rules.schema import Key, UnitKey
from rules.sheet import Forecast
from rules.systems.ex2 import traits
from rules.systems.ex2.rulings import Table
from rules.systems.ex2.unit import SPACINGS, TROOPS, Draft, Ex2Unit, War
from rules.systems.second_edition.checks import Check
from rules.tally import tally


def harm(r: Draft, unit: Ex2Unit, levels: int) -> None:
    """An empty track costs a Magnitude, refills and forces a rout check. What is left goes on the new one."""
    unit = r.now(unit)
    if not levels or unit.state == "out":
        return
    r.draw_blood()
    r.cue(Cue("harm", unit.id, text=f"-{levels}"))
    track = traits.health_levels(r.battle.table, unit).total
    emptied, wounds = divmod(unit.wounds + levels, track)
    if emptied and not unit.group:
        _fall(r, unit)
        return
    r.update(unit, wounds=wounds)
    for _ in range(emptied):
        r.say(f"{unit.name} loses Magnitude", unit, note="Its health track is empty", public=True)
        _lose_magnitude(r, unit, 1, "destroyed")
        if r.now(unit).standing:
            check_rout(r, r.now(unit), r.battle.table.rout_difficulty)
        if r.now(unit).state == "out":
            return


def _fall(r: Draft, unit: Ex2Unit) -> None:
    r.update(unit, wounds=unit.health)
    r.say(f"{unit.name} falls", unit, public=True)
    moves.leave(r, unit, "incapacitated")
    if host := r.battle.host(unit):
        keep_order(r, host)


def _reduced(unit: Ex2Unit, lost: int) -> Ex2Unit:
    left = max(0, traits.magnitude(unit) - lost)
    return replace(unit, magnitude=left, magnitude_lost=min(9, unit.magnitude_lost + lost))


def _lose_magnitude(r: Draft, unit: Ex2Unit, lost: int, fate: str) -> None:
    after = _reduced(r.now(unit), lost)
    if left := traits.magnitude(after):
        r.update(unit, magnitude_lost=after.magnitude_lost)
        set_magnitude(r, unit, left)
        return
    r.update(unit, magnitude=0, troops=0, wounds=0)
    r.say(f"{unit.name} is {fate}", unit, public=True)
    moves.leave(r, unit, fate)


def set_magnitude(r: Draft, unit: Ex2Unit, magnitude: int) -> None:
    old = r.now(unit)
    troops = min(TROOPS[magnitude], max(old.first_troops, TROOPS[magnitude - 1] + 1))
    moves.refit(r, r.update(unit, magnitude=magnitude, troops=troops), old)


def keep_order(r: Draft, unit: Ex2Unit) -> None:
    """A unit with too few relays falls out of formation, and must be formed up again when it has enough."""
    unit = r.now(unit)
    if unit.formation != "unordered" and unit.squares and traits.short_of_relays(r.battle, unit):
        moves.refit(r, r.update(unit, formation="unordered", spacing=SPACINGS["unordered"]), unit)
        r.say(f"{unit.name} falls into disorder", unit, note="Too few relays", public=True)


def rout_check(battle: War, unit: Ex2Unit, difficulty: int, stunted: bool = False) -> Check:
    order, table = traits.formation(battle, unit), battle.table
    losses = table.rout_step * max(0, unit.magnitude_lost - 1), "mounting losses"
    parts = (difficulty, "base"), (getattr(table.rout, order), f"{order} formation"), losses
    return Check(
        "Rout check", unit, traits.rout_dice(unit), tally(*parts, least=table.least_difficulty), stunted
    )


def would_break(table: Table, unit: Ex2Unit) -> bool:
    """Whether a failed rout check would put the whole unit to flight."""
    return 0 < table.breaks_after <= unit.magnitude_lost


def chance_to_rout(battle: War, unit: Ex2Unit, damage: Sequence[float]) -> float:
    """That it breaks or melts away, in the checks that follow from these odds of damage."""
    table = battle.table

    @cache
    def routs(lost: int, tracks: int) -> float:
        worn = _reduced(unit, lost + 1)
        if not tracks or not worn.magnitude:
            return 0
        check = rout_check(battle, worn, table.rout_difficulty)
        total = check.chance * routs(lost + 1, tracks - 1)
        for rolled, chance in enumerate(odds.successes(check.dice.total)[: check.difficulty.total].tolist()):
            fled = (check.difficulty.total - rolled) * table.rout_loss
            gone = would_break(table, worn) or fled >= worn.magnitude
            total += chance * (1 if gone else routs(lost + 1 + fled, tracks - 1))
        return total

    track = traits.health_levels(table, unit).total
    return sum(chance * routs(0, (unit.wounds + levels) // track) for levels, chance in enumerate(damage))


def check_rout(r: Draft, unit: Ex2Unit, difficulty: int, stunted: bool = False) -> None:
    check = rout_check(r.battle, unit, difficulty, stunted)
    holds = f"{unit.name} holds firm"
    if would_break(r.battle.table, unit):
        if check.short(r, holds, f"{unit.name} breaks and flees"):
            r.cue(Cue("word", unit.id, text="Routs"))
            r.update(unit, state="fleeing", hesitating=False, guarding=False)
            marching.release(r, unit)
    elif short := check.short(r, holds, f"{unit.name} hesitates, and troops flee"):
        lost = short * r.battle.table.rout_loss
        r.cue(Cue("word", unit.id, text="Hesitates"))
        r.update(unit, hesitating=True, scattered=unit.scattered + lost)
        if lost:
            r.draw_blood()
            r.say(
                f"{unit.name} loses {min(lost, traits.magnitude(unit))} Magnitude to rout", unit, public=True
            )
            _lose_magnitude(r, unit, lost, "routed")


def exhaustion_roll(
    battle: War, unit: Ex2Unit, difficulty: int | None = None, stunted: bool = False
) -> Check:
    """Made by the commander or an Officer, whoever is better at it."""
    rollers = (unit, *traits.officers(battle, unit))
    roller = max(
        rollers, key=lambda each: each.charisma + each.war + each.specialty - traits.wound_penalty(each)
    )
    pool = traits.command_pool(battle.table, roller)
    against = (
        (unit.fatigue, "armor fatigue") if difficulty is None else (difficulty, "set by the Storyteller")
    )
    return Check("Exhaustion", roller, pool, tally(against, least=battle.table.least_difficulty), stunted)


def check_exhaustion(r: Draft, unit: Ex2Unit, difficulty: int | None = None, stunted: bool = False) -> None:
    unit = r.now(unit)
    if traits.endurance(unit):
        check = exhaustion_roll(r.battle, unit, difficulty, stunted)
        if check.short(r, f"{unit.name} keeps its wind", f"{unit.name} loses Endurance", unit, public=False):
            r.update(unit, tired=unit.tired + 1)


def _troops(battle: War, name: str) -> Ex2Unit:
    unit = battle.unit(name)
    if not unit.group or not unit.standing:
        raise Refusal(f"{unit.name} is not a Complementary Unit in the fight.")
    return unit


class RoutCheck(Action, frozen=True, kw_only=True, tag="rout_check"):
    """At any time, when the Storyteller calls for one."""

    unit: UnitKey
    difficulty: Annotated[int, Key("Difficulty", "Before its formation counts.", 0, 20)] = 1

    def resolve(self, r: Draft) -> None:
        check_rout(r, _troops(r.battle, self.unit), self.difficulty, stunted=True)

    def forecast(self, battle: War) -> Forecast:
        return rout_check(battle, _troops(battle, self.unit), self.difficulty, True).forecast("holds firm")


class Exhaustion(Action, frozen=True, kw_only=True, tag="exhaustion"):
    """At any time, when the Storyteller calls for one. One follows every attack by itself."""

    unit: UnitKey
    difficulty: Annotated[int | None, Key("Difficulty", "Leave out for its armor's fatigue.", 0, 20)] = None

    def resolve(self, r: Draft) -> None:
        unit = _troops(r.battle, self.unit)
        if not traits.endurance(unit):
            raise Refusal(f"{unit.name} has no Endurance left to lose.")
        check_exhaustion(r, unit, self.difficulty, stunted=True)

    def forecast(self, battle: War) -> Forecast:
        return exhaustion_roll(battle, _troops(battle, self.unit), self.difficulty, True).forecast(
            "keeps its wind"
        )
