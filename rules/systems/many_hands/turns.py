"""A long tick: each Company moves and attacks in order of Coordination, and then all the damage lands."""

from rules.base.dice import tiebreak
from rules.base.errors import Refusal
from rules.base.tally import tally
from rules.mechanics import player_characters
from rules.mechanics.turns import anyone_standing, give_turn, next_turn, visible_last
from rules.model.sheet import TurnSlot
from rules.systems.ex2_common import movement
from rules.systems.many_hands.damage import land_damage
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit


def roll_order(resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
    rolled = player_characters.roll(
        resolution, unit, "Coordination", tally((unit.rating("coordination"), "Coordination"))
    )
    resolution.update(unit, initiative=rolled + tiebreak(resolution.battle.seed, unit.id))
    resolution.say(f"{unit.name} rolls Coordination", unit, note=f"Successes: {rolled}")


def begin(resolution: ManyHandsResolution) -> None:
    for unit in resolution.battle.on_field():
        roll_order(resolution, resolution.update(unit, acted=False, attacked=False))
    next_turn(resolution, _first_waiting, _start_turn, _end_tick)


def take_turn(resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
    _start_turn(resolution, resolution.update(unit, acted=False, attacked=False))


def _start_turn(resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
    give_turn(resolution, resolution.update(unit, dv_penalty=0) if unit.dv_penalty else unit)


def order(battle: ManyHandsBattle) -> list[TurnSlot]:
    return [TurnSlot(unit.id, int(unit.initiative), unit.acted) for unit in _in_order(battle, battle.on_field())]


def _in_order(battle: ManyHandsBattle, units: list[ManyHandsUnit]) -> list[ManyHandsUnit]:
    return visible_last(battle, sorted(units, key=lambda unit: -unit.initiative))


def end_turn(resolution: ManyHandsResolution) -> None:
    if unit := resolution.battle.acting:
        resolution.update(unit, acted=True)
    next_turn(resolution, _first_waiting, _start_turn, _end_tick)


def _first_waiting(battle: ManyHandsBattle) -> ManyHandsUnit | None:
    waiting = [unit for unit in battle.units.values() if unit.standing and not unit.acted]
    return next(iter(_in_order(battle, waiting)), None)


def _end_tick(resolution: ManyHandsResolution) -> None:
    if not anyone_standing(resolution):
        return
    land_damage(resolution)
    for unit in resolution.battle.on_field():
        resolution.update(unit, acted=False, attacked=False)
        if unit.state == "fleeing":
            movement.flee(resolution, unit)
    if anyone_standing(resolution):
        resolution.set(round=resolution.battle.round + 1)


def require_unused_attack(unit: ManyHandsUnit) -> ManyHandsUnit:
    if unit.attacked:
        raise Refusal(f"{unit.name} has already attacked or searched in this long tick.")
    return unit
