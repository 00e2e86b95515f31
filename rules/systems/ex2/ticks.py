"""Long ticks: Join War, Speed, and whose action is next."""

from rules import fog
from rules.dice import lot
from rules.errors import Refusal
from rules.systems.ex2 import hazards, traits
from rules.systems.ex2.unit import Draft, Ex2Unit, War
from rules.systems.second_edition import leaving
from rules.tally import tally
from rules.turns import give_turn


def join_war(r: Draft, units: list[Ex2Unit], opening: bool) -> None:
    """The best roll of the opening acts first, and each success short of it is a tick's delay."""
    rolled = []
    for unit in units:
        pool = tally((unit.wits, "Wits"), *traits.war_dice(unit), (-traits.magnitude(unit), "Magnitude"))
        rolled.append(r.roll(unit, "Join War", pool))
        r.say(f"{unit.name} rolls Join War", unit, note=f"Successes: {rolled[-1]}")
    if opening:
        # An unseen unit that set the count would give itself away by everyone else's delay.
        unseen = fog.out_of_sight(r.battle).union(unit.id for unit in units if unit.hidden)
        seen = [successes for unit, successes in zip(units, rolled, strict=True) if unit.id not in unseen]
        r.set_table(tick=0, reaction=max(seen, default=0))
    table = r.battle.table
    for unit, successes in zip(units, rolled, strict=True):
        delay = min(table.latest_start, max(0, table.reaction - successes))
        r.update(unit, next_tick=table.tick + delay, precedence=successes + lot(r.battle.seed, unit.id))
        hazards.keep_order(r, unit)


def queue(battle: War) -> list[Ex2Unit]:
    return sorted(battle.on_field(), key=_place)


def _place(unit: Ex2Unit) -> tuple[int, float]:
    return unit.next_tick, -unit.precedence


def has_acted(battle: War, unit: Ex2Unit) -> bool:
    return unit.next_tick > battle.table.tick


def free_actor(r: Draft, name: str) -> Ex2Unit:
    """The unit whose turn it is, provided that it has yet to act."""
    unit = r.actor(name)
    if has_acted(r.battle, unit):
        raise Refusal(f"{unit.name} has already acted. End its turn.")
    return unit


def spend(r: Draft, unit: Ex2Unit, speed: int, dv_penalty: int = 0, **changes: object) -> None:
    """An action's Speed sets the next one. Rallies, and dice saved up for an attack, end with it."""
    ended = {"aimed": 0, "positioned": 0, "inspired": (), "hesitating": False}
    r.update(unit, next_tick=r.battle.table.tick + speed, dv_penalty=dv_penalty, **ended | changes)


def end_turn(r: Draft) -> None:
    unit = r.battle.acting
    if unit and not has_acted(r.battle, unit):
        r.update(unit, next_tick=r.battle.table.tick + r.battle.table.speeds.wait, hesitating=False)
    while any(each.standing for each in r.units.values()):
        unit = min(r.battle.on_field(), key=_place)
        _advance(r, unit.next_tick)
        if unit.standing:
            start_turn(r, unit)
            return
        leaving.flee(r, unit)
        r.update(unit, next_tick=r.battle.table.tick + 1)
    r.set(turn=None)


def _advance(r: Draft, tick: int) -> None:
    table = r.battle.table
    if tick > table.tick:
        r.set_table(tick=tick)
        r.set(round=max(r.battle.round, tick // table.ticks_a_round + 1))


def start_turn(r: Draft, unit: Ex2Unit) -> None:
    r.update(unit, next_tick=r.battle.table.tick, dv_penalty=0, guarding=False)
    hazards.keep_order(r, unit)
    give_turn(r, unit)
