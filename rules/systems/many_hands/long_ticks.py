"""A long tick: each Company moves and attacks in order of Coordination, and then all the damage lands."""

from rules import moves
from rules.dice import lot
from rules.log import Cue
from rules.systems.many_hands.unit import CompanyUnit, Draft, War, shaken, size_left
from rules.systems.second_edition import leaving
from rules.systems.second_edition.checks import Check
from rules.tally import tally
from rules.turns import give_turn


def roll_order(r: Draft, unit: CompanyUnit) -> None:
    rolled = r.roll(unit, "Coordination", tally((unit.rating("coordination"), "Coordination")))
    r.update(unit, initiative=rolled + lot(r.battle.seed, unit.id))
    r.say(f"{unit.name} rolls Coordination", unit, note=f"Successes: {rolled}")


def queue(battle: War) -> list[CompanyUnit]:
    return sorted(battle.on_field(), key=lambda unit: -unit.initiative)


def end_turn(r: Draft) -> None:
    if unit := r.battle.acting:
        r.update(unit, acted=True)
    if not _next_turn(r) and any(unit.standing for unit in r.units.values()):
        _end_tick(r)
        _next_turn(r)


def _next_turn(r: Draft) -> bool:
    waiting = [unit for unit in r.units.values() if unit.standing and not unit.acted]
    if waiting:
        give_turn(r, max(waiting, key=lambda unit: unit.initiative))
    else:
        r.set(turn=None)
    return bool(waiting)


def _end_tick(r: Draft) -> None:
    for unit in r.battle.on_field():
        if unit.incoming:
            harm(r, r.update(unit, incoming=0), unit.incoming)
    for unit in r.battle.on_field():
        r.update(unit, acted=False, attacked=False)
        if unit.state == "fleeing":
            leaving.flee(r, unit)
    if any(unit.standing for unit in r.units.values()):
        r.set(round=r.battle.round + 1)


def harm(r: Draft, unit: CompanyUnit, levels: int) -> None:
    if not levels:
        return
    r.draw_blood()
    r.cue(Cue("harm", unit.id, text=f"-{levels}"))
    hurt = r.update(unit, wounds=min(unit.health, unit.wounds + levels))
    hurt = r.update(unit, troops=min(unit.troops or 1, size_left(hurt)))
    note = f"Health {unit.health_left} → {hurt.health_left}; Size {unit.troops:,} → {hurt.troops:,}"
    if not hurt.health_left:
        r.say(f"{unit.name} is destroyed", unit, note=note, public=True)
        moves.leave(r, unit, "destroyed")
        return
    r.say(f"{unit.name} takes losses", unit, note=note, public=True)
    moves.refit(r, hurt, unit)
    if hurt.standing and not hurt.steeled and shaken(r.battle.table, hurt):
        check_morale(r, r.update(unit, steeled=True), r.battle.table.morale_difficulty)


def morale_roll(unit: CompanyUnit, difficulty: int, stunted: bool = False) -> Check:
    return Check(
        "Morale", unit, tally((unit.rating("morale"), "Morale")), tally((difficulty, "base")), stunted
    )


def check_morale(r: Draft, unit: CompanyUnit, difficulty: int, stunted: bool = False) -> None:
    if morale_roll(unit, difficulty, stunted).short(r, f"{unit.name} holds firm", f"{unit.name} withdraws"):
        r.cue(Cue("word", unit.id, text="Withdraws"))
        r.update(unit, state="fleeing")
