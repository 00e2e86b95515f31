"""A long tick: each Company moves and attacks in order of Coordination, and then all the damage lands."""

from rules.base.dice import tiebreak
from rules.base.errors import Refusal
from rules.base.tally import tally
from rules.mechanics import moving, player_characters
from rules.mechanics.turns import anyone_standing, give_turn, next_turn, visible_last
from rules.model.log import Cue
from rules.model.sheet import TurnSlot
from rules.systems.ex2_common import movement
from rules.systems.many_hands import morale
from rules.systems.many_hands.unit import ManyHandsBattle, ManyHandsResolution, ManyHandsUnit, size_left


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
    _land_damage(resolution)
    for unit in resolution.battle.on_field():
        resolution.update(unit, acted=False, attacked=False)
        if unit.state == "fleeing":
            movement.flee(resolution, unit)
    if anyone_standing(resolution):
        resolution.set(round=resolution.battle.round + 1)


def _land_damage(resolution: ManyHandsResolution) -> None:
    """The worst hit rolls Morale first, and a Company whose attackers have all given way need not roll."""
    struck = [unit for unit in resolution.battle.on_field() if unit.incoming]
    for unit in struck:
        lost = morale.levels_lost(resolution.battle.settings, unit, unit.incoming)
        _lose_health(resolution, resolution.update(unit, incoming=0, attackers=()), unit.incoming, lost)
    for unit in sorted(struck, key=lambda u: (-(u.wounds + u.incoming) / u.health, u.initiative)):
        attackers = [resolution.units[id] for id in unit.attackers if id in resolution.units]
        if not attackers or any(each.standing for each in attackers):
            _check_morale(resolution, resolution.now(unit))


def deal_damage(resolution: ManyHandsResolution, unit: ManyHandsUnit, levels: int) -> None:
    """The Storyteller's damage, which lands at once and in full."""
    if levels:
        resolution.note_hit(unit, levels)
        _lose_health(resolution, unit, levels, levels)
        _check_morale(resolution, resolution.now(unit))


def _lose_health(resolution: ManyHandsResolution, unit: ManyHandsUnit, damage: int, levels: int) -> None:
    resolution.note_harm()
    resolution.cue(Cue("harm", unit.id, text=f"-{damage}"))
    hurt = resolution.update(unit, wounds=min(unit.health, unit.wounds + levels))
    hurt = resolution.update(unit, troops=min(unit.troops or 1, size_left(hurt)))
    note = f"Health {unit.health_left} → {hurt.health_left}; Size {unit.troops:,} → {hurt.troops:,}"
    if not hurt.health_left:
        fate = "incapacitated" if unit.as_character else "destroyed"
        resolution.say(f"{unit.name} is {fate}", unit, note=note, public=True)
        moving.leave(resolution, unit, fate)
        return
    if levels < damage:
        resolution.cue(Cue("word", unit.id, text="Gives ground"))
        note += f"; it gives ground before the other {damage - levels} damage can land"
    resolution.say(f"{unit.name} {'is wounded' if unit.as_character else 'takes losses'}", unit, note=note, public=True)
    moving.refit(resolution, hurt, unit)


def _check_morale(resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
    if morale.must_roll(resolution.battle.settings, unit):
        morale.resolve(
            resolution, morale.after_losses(resolution.battle.settings, resolution.update(unit, morale_rolled=True))
        )


def require_unused_attack(unit: ManyHandsUnit) -> ManyHandsUnit:
    if unit.attacked:
        raise Refusal(f"{unit.name} has already attacked or searched in this long tick.")
    return unit
