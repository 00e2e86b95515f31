"""A long tick: each Company moves and attacks in order of Coordination, and then all the damage lands."""

from rules import moves
from rules.dice import lot
from rules.log import Cue
from rules.systems.many_hands import morale
from rules.systems.many_hands.unit import CompanyUnit, Draft, War, size_left
from rules.systems.second_edition import leaving
from rules.tally import tally
from rules.turns import ending_in_sight, give_turn


def roll_order(r: Draft, unit: CompanyUnit) -> None:
    rolled = r.roll(unit, "Coordination", tally((unit.rating("coordination"), "Coordination")))
    r.update(unit, initiative=rolled + lot(r.battle.seed, unit.id))
    r.say(f"{unit.name} rolls Coordination", unit, note=f"Successes: {rolled}")


def queue(battle: War) -> list[CompanyUnit]:
    return _in_order(battle, battle.on_field())


def _in_order(battle: War, units: list[CompanyUnit]) -> list[CompanyUnit]:
    return ending_in_sight(battle, sorted(units, key=lambda unit: -unit.initiative))


def end_turn(r: Draft) -> None:
    if unit := r.battle.acting:
        r.update(unit, acted=True)
    if not _next_turn(r) and any(unit.standing for unit in r.units.values()):
        _end_tick(r)
        _next_turn(r)


def _next_turn(r: Draft) -> bool:
    waiting = [unit for unit in r.units.values() if unit.standing and not unit.acted]
    if waiting:
        give_turn(r, _in_order(r.battle, waiting)[0])
    else:
        r.set(turn=None)
    return bool(waiting)


def _end_tick(r: Draft) -> None:
    _land_damage(r)
    for unit in r.battle.on_field():
        r.update(unit, acted=False, attacked=False)
        if unit.state == "fleeing":
            leaving.flee(r, unit)
    if any(unit.standing for unit in r.units.values()):
        r.set(round=r.battle.round + 1)


def _land_damage(r: Draft) -> None:
    """The worst hit rolls Morale first, and a Company whose attackers have all given way need not roll."""
    struck = [unit for unit in r.battle.on_field() if unit.incoming]
    for unit in struck:
        lost = morale.levels_lost(r.battle.table, unit, unit.incoming)
        _lose_health(r, r.update(unit, incoming=0, attackers=()), unit.incoming, lost)
    for unit in sorted(struck, key=lambda u: (-(u.wounds + u.incoming) / u.health, u.initiative)):
        attackers = [r.units[id] for id in unit.attackers if id in r.units]
        if not attackers or any(each.standing for each in attackers):
            _check_morale(r, r.now(unit))


def harm(r: Draft, unit: CompanyUnit, levels: int) -> None:
    """The Storyteller's damage, which lands at once and in full."""
    if levels:
        _lose_health(r, unit, levels, levels)
        _check_morale(r, r.now(unit))


def _lose_health(r: Draft, unit: CompanyUnit, damage: int, levels: int) -> None:
    r.draw_blood()
    r.cue(Cue("harm", unit.id, text=f"-{damage}"))
    hurt = r.update(unit, wounds=min(unit.health, unit.wounds + levels))
    hurt = r.update(unit, troops=min(unit.troops or 1, size_left(hurt)))
    note = f"Health {unit.health_left} → {hurt.health_left}; Size {unit.troops:,} → {hurt.troops:,}"
    if not hurt.health_left:
        r.say(f"{unit.name} is destroyed", unit, note=note, public=True)
        moves.leave(r, unit, "destroyed")
        return
    if levels < damage:
        r.cue(Cue("word", unit.id, text="Gives ground"))
        note += f"; it gives ground before the other {damage - levels} damage can land"
    r.say(f"{unit.name} takes losses", unit, note=note, public=True)
    moves.refit(r, hurt, unit)


def _check_morale(r: Draft, unit: CompanyUnit) -> None:
    if morale.must_roll(r.battle.table, unit):
        morale.make(r, morale.after_losses(r.battle.table, r.update(unit, steeled=True)))
