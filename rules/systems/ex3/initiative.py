"""Gaining and losing Initiative: Join Battle, Crash, Break and Shift."""

from rules import ranges, words
from rules.dice import lot
from rules.log import Cue
from rules.systems.ex3 import holds, rolls, traits
from rules.systems.ex3.unit import Draft, Fighter
from rules.turns import give_turn

BASE = 3
BREAK = 5
SELF_CRASH = 5
CRASH_TURNS = 3


def _roll_join_battle(r: Draft, unit: Fighter) -> int:
    return rolls.roll(r, unit, "Join Battle", traits.reflex_pool(unit, (unit.join_battle, "Join Battle")))


def join_battle(r: Draft, unit: Fighter) -> None:
    unit = r.update(unit, lot=lot(r.battle.seed, unit.id))
    if unit.initiative is None:
        rolled = _roll_join_battle(r, unit)
        r.update(unit, initiative=rolled + BASE, joined_by_roll=True)
        r.say(
            f"{unit.name} joins battle",
            unit,
            note=f"{words.successes(rolled)} + {BASE}: Initiative {rolled + BASE}",
        )


def set_to(r: Draft, unit: Fighter, initiative: int, by: str = "") -> Fighter:
    """`by` is the id of whoever is to blame, should this Crash it."""
    unit = r.now(unit)
    if unit.crashed and initiative > 0:
        r.say(f"{unit.name} recovers from Crash", unit, public=True)
        return r.update(unit, initiative=initiative, crashed_by="", crashed_turns=0, recovered=r.battle.round)
    if not unit.crashed and initiative <= 0:
        r.say(f"{unit.name} Crashes", unit, note=f"Initiative {initiative}", public=True)
        r.cue(Cue("word", unit.id, text="Crash"))
        if unit.holding:
            holds.release(r, unit)
        return r.update(unit, initiative=initiative, crashed_by=by, crashed_turns=0)
    return r.update(unit, initiative=initiative)


def pay(r: Draft, unit: Fighter, cost: int, foe: Fighter | None = None) -> None:
    """What its own action costs it. Crashing itself costs more, and is a Break for the foe most to blame.

    That is the nearest, unless the action was against one.
    """
    unit = r.now(unit)
    if unit.inert:
        return
    left = unit.tick - cost
    if not left <= 0 < unit.tick:
        set_to(r, unit, left)
        return
    set_to(r, unit, left - SELF_CRASH)
    if foe is None or foe.side == unit.side:
        foes = (each for each in r.battle.enemies(unit) if each.state == "fighting" and not each.slight)
        foe = min(foes, key=lambda each: (ranges.gap(unit, each), each.group), default=None)
    if foe and not unit.hidden and yields_break(r, unit):
        gain(r, foe, 0, 1)


def slow(r: Draft, unit: Fighter, cost: int, foe: Fighter | None = None) -> None:
    """A cost that even a group pays, though a group never falls below 1."""
    unit = r.now(unit)
    if unit.group and not unit.slight:
        r.update(unit, initiative=max(unit.tick - cost, min(unit.tick, 1)))
    else:
        pay(r, unit, cost, foe)


def gain(r: Draft, unit: Fighter, amount: int, breaks: int = 0) -> None:
    unit = r.now(unit)
    if unit.inert or unit.state == "out":
        return
    total = unit.tick + amount + breaks * BREAK
    if breaks:
        note = f"+ {breaks * BREAK}: Initiative {total}"
        r.say(f"Initiative Break for {unit.name}", unit, note=note, public=True)
    set_to(r, unit, total)


def yields_break(r: Draft, victim: Fighter) -> bool:
    """Not in the round in which it recovered from Crash, nor the next."""
    return r.battle.round > victim.recovered + 1


def shift(r: Draft, unit: Fighter, foe: Fighter) -> None:
    """It has Crashed whoever Crashed it, and takes a new turn against that foe."""
    unit = r.now(unit)
    rolled = _roll_join_battle(r, unit)
    total = max(unit.tick, BASE) + rolled
    note = f"{words.successes(rolled)}: Initiative {total}, and another turn against {foe.name}"
    r.say(f"Initiative Shift for {unit.name}", unit, foe, note=note, public=True)
    set_to(r, unit, total)
    r.update(unit, done=(), moved=False, flurry=False, shifting=foe.id, acted=False)
    if r.battle.turn == unit.id:
        give_turn(r, unit)
