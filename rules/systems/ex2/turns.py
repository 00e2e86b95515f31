"""Long ticks: Join War, Speed, and whose action is next."""

from rules.base.dice import tiebreak
from rules.base.errors import Refusal
from rules.base.tally import tally
from rules.mechanics import early_flights, fog, player_characters
from rules.mechanics.turns import anyone_standing, give_turn
from rules.model.sheet import TurnSlot
from rules.systems.ex2 import morale, traits
from rules.systems.ex2.unit import Ex2Battle, Ex2Resolution, Ex2Unit
from rules.systems.ex2_common import movement


def begin(resolution: Ex2Resolution) -> None:
    join_war(resolution, resolution.battle.on_field(), opening=True)
    end_turn(resolution)


def join(resolution: Ex2Resolution, unit: Ex2Unit) -> None:
    join_war(resolution, [unit], opening=False)


def take_turn(resolution: Ex2Resolution, unit: Ex2Unit) -> None:
    start_turn(resolution, resolution.update(unit, troops_ready=0))


def join_war(resolution: Ex2Resolution, units: list[Ex2Unit], opening: bool) -> None:
    """The best roll of the opening acts first, and each success short of it is a tick's delay."""
    rolled = []
    for unit in units:
        pool = tally((unit.wits, "Wits"), *traits.war_dice(unit), (-traits.magnitude(unit), "Magnitude"))
        rolled.append(player_characters.roll(resolution, unit, "Join War", pool, own=3))
        resolution.say(f"{unit.name} rolls Join War", unit, note=f"Successes: {rolled[-1]}")
    if opening:
        # An unseen unit that set the count would give itself away by everyone else's delay.
        unseen = fog.out_of_sight(resolution.battle).union(unit.id for unit in units if unit.hidden)
        seen = [successes for unit, successes in zip(units, rolled, strict=True) if unit.id not in unseen]
        resolution.update_settings(tick=0, reaction=max(seen, default=0))
    settings = resolution.battle.settings
    for unit, successes in zip(units, rolled, strict=True):
        delay = min(settings.latest_start, max(0, settings.reaction - successes))
        resolution.update(
            unit, next_tick=settings.tick + delay, precedence=successes + tiebreak(resolution.battle.seed, unit.id)
        )
        morale.check_relays(resolution, unit)


def order(battle: Ex2Battle) -> list[TurnSlot]:
    queue = sorted(battle.on_field(), key=lambda unit: (unit.id != battle.turn, _queue_key(unit)))
    return [TurnSlot(unit.id, unit.next_tick) for unit in queue]


def _queue_key(unit: Ex2Unit) -> tuple[int, float]:
    return unit.next_tick, -unit.precedence


def has_acted(battle: Ex2Battle, unit: Ex2Unit) -> bool:
    return unit.next_tick > battle.settings.tick


def free_actor(resolution: Ex2Resolution, name: str) -> Ex2Unit:
    """The unit whose turn it is, provided that it has yet to act."""
    unit = resolution.actor(name)
    if has_acted(resolution.battle, unit):
        raise Refusal(f"{unit.name} has already acted. End its turn.")
    return unit


def spend_action(resolution: Ex2Resolution, unit: Ex2Unit, speed: int, dv_penalty: int = 0, **changes: object) -> None:
    """An action's Speed sets the next one. Rallies, and dice saved up for an attack, end with it."""
    ended = {"aimed": 0, "positioned": 0, "inspired": (), "hesitating": False}
    resolution.update(unit, next_tick=resolution.battle.settings.tick + speed, dv_penalty=dv_penalty, **ended | changes)


def end_turn(resolution: Ex2Resolution) -> None:
    unit = resolution.battle.acting
    if unit and not has_acted(resolution.battle, unit):
        resolution.update(
            unit, next_tick=resolution.battle.settings.tick + resolution.battle.settings.speeds.wait, hesitating=False
        )
    while anyone_standing(resolution):
        unit = min(resolution.battle.on_field(), key=_queue_key)
        _advance(resolution, unit.next_tick)
        if unit.standing:
            _flee_early(resolution, early_flights.overtaken(resolution.battle, unit))
            start_turn(resolution, unit)
            return
        movement.flee(resolution, unit)
        resolution.update(unit, next_tick=resolution.battle.settings.tick + 1)
    resolution.set(turn=None)


def _flee_early(resolution: Ex2Resolution, unseen: frozenset[str]) -> None:
    while unseen:
        others = [unit for unit in resolution.battle.on_field() if unit.id not in unseen]
        if not any(unit.standing for unit in others) or (unit := min(others, key=_queue_key)).standing:
            return
        settings = resolution.battle.settings
        tick = max(settings.tick, unit.next_tick)
        with early_flights.in_round(resolution, tick // settings.ticks_a_round + 1):
            movement.flee(resolution, unit)
        resolution.update(unit, next_tick=tick + 1)


def _advance(resolution: Ex2Resolution, tick: int) -> None:
    settings = resolution.battle.settings
    if tick > settings.tick:
        resolution.update_settings(tick=tick)
        resolution.set(round=max(resolution.battle.round, tick // settings.ticks_a_round + 1))


def start_turn(resolution: Ex2Resolution, unit: Ex2Unit) -> None:
    resolution.update(unit, next_tick=resolution.battle.settings.tick, dv_penalty=0, guarding=False)
    morale.check_relays(resolution, unit)
    give_turn(resolution, unit)
