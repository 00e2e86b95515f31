"""Gaining and losing Initiative: Join Battle, Crash, Break and Shift."""

from rules.base import words
from rules.base.dice import tiebreak
from rules.mechanics import ranges
from rules.mechanics.turns import give_turn
from rules.model.log import Cue
from rules.systems.ex3 import holds, rolls, traits
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit

BASE = 3
BREAK = 5
SELF_CRASH = 5
CRASH_TURNS = 3


def _roll_join_battle(resolution: Ex3Resolution, unit: Ex3Unit) -> int:
    pool = traits.reflex_pool(unit, (unit.join_battle, "Join Battle"), kind="join battle")
    return rolls.roll(resolution, unit, "Join Battle", pool, f"Wartable adds {BASE}.")


def join_battle(resolution: Ex3Resolution, unit: Ex3Unit) -> None:
    unit = resolution.update(unit, tiebreak=tiebreak(resolution.battle.seed, unit.id))
    if unit.initiative is None:
        rolled = _roll_join_battle(resolution, unit)
        resolution.update(unit, initiative=rolled + BASE, joined_by_roll=True)
        resolution.say(
            f"{unit.name} joins battle",
            unit,
            note=f"{words.counted_successes(rolled)} + {BASE}: Initiative {rolled + BASE}",
        )


def set_to(resolution: Ex3Resolution, unit: Ex3Unit, initiative: int, by: str = "") -> Ex3Unit:
    """`by` is the id of whoever is to blame, should this Crash it."""
    unit = resolution.now(unit)
    if unit.crashed and initiative > 0:
        resolution.say(f"{unit.name} recovers from Crash", unit, public=True)
        return resolution.update(
            unit, initiative=initiative, crashed_by="", crashed_turns=0, recovered=resolution.battle.round
        )
    if not unit.crashed and initiative <= 0:
        resolution.say(f"{unit.name} Crashes", unit, note=f"Initiative {initiative}", public=True)
        resolution.cue(Cue("word", unit.id, text="Crash"))
        if unit.holding:
            holds.release(resolution, unit)
        return resolution.update(unit, initiative=initiative, crashed_by=by, crashed_turns=0)
    return resolution.update(unit, initiative=initiative)


def pay(resolution: Ex3Resolution, unit: Ex3Unit, cost: int, foe: Ex3Unit | None = None) -> None:
    """What its own action costs it. Crashing itself costs more, and is a Break for the foe most to blame.

    That is the nearest, unless the action was against one.
    """
    unit = resolution.now(unit)
    if unit.has_inert_initiative:
        return
    left = unit.current_initiative - cost
    if not left <= 0 < unit.current_initiative:
        set_to(resolution, unit, left)
        return
    set_to(resolution, unit, left - SELF_CRASH)
    if foe is None or foe.side == unit.side:
        foes = (each for each in resolution.battle.enemies(unit) if each.state == "fighting" and not each.is_trivial)
        foe = min(foes, key=lambda each: (ranges.gap(unit, each), each.group), default=None)
    if foe and not unit.hidden and yields_break(resolution, unit):
        gain(resolution, foe, 0, 1)


def slow(resolution: Ex3Resolution, unit: Ex3Unit, cost: int, foe: Ex3Unit | None = None) -> None:
    """A cost that even a group pays, though a group never falls below 1."""
    unit = resolution.now(unit)
    if unit.group and not unit.is_trivial:
        resolution.update(unit, initiative=max(unit.current_initiative - cost, min(unit.current_initiative, 1)))
    else:
        pay(resolution, unit, cost, foe)


def gain(resolution: Ex3Resolution, unit: Ex3Unit, amount: int, breaks: int = 0) -> None:
    unit = resolution.now(unit)
    if unit.has_inert_initiative or unit.state == "out":
        return
    total = unit.current_initiative + amount + breaks * BREAK
    if breaks:
        note = f"+ {breaks * BREAK}: Initiative {total}"
        resolution.say(f"Initiative Break for {unit.name}", unit, note=note, public=True)
    set_to(resolution, unit, total)


def yields_break(resolution: Ex3Resolution, victim: Ex3Unit) -> bool:
    """Not in the round in which it recovered from Crash, nor the next."""
    return resolution.battle.round > victim.recovered + 1


def shift(resolution: Ex3Resolution, unit: Ex3Unit, foe: Ex3Unit) -> None:
    """It has Crashed whoever Crashed it, and takes a new turn against that foe."""
    unit = resolution.now(unit)
    rolled = _roll_join_battle(resolution, unit)
    total = max(unit.current_initiative, BASE) + rolled
    note = f"{words.counted_successes(rolled)}: Initiative {total}, and another turn against {foe.name}"
    resolution.say(f"Initiative Shift for {unit.name}", unit, foe, note=note, public=True)
    set_to(resolution, unit, total)
    resolution.update(unit, done=(), moved=False, flurry=False, shifting=foe.id, acted=False)
    if resolution.battle.turn == unit.id:
        give_turn(resolution, unit)
