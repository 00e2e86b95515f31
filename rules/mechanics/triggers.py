"""Whether an event's time has come."""

from collections.abc import Iterable

from msgspec.structs import replace

from rules.base.names import find
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.mechanics.victory import zone_named
from rules.model.battle import Battle
from rules.model.events import Trigger
from rules.model.unit import State, Unit


def holds(resolution: Resolution, when: Trigger) -> bool:
    battle = resolution.battle
    if not _has_come(battle, when):
        return False
    return not when.is_entry or any(_enters(resolution, when, unit, unit.squares) for unit in battle.units.values())


def note_march(resolution: Resolution, unit: Unit, path: Iterable[Square]) -> None:
    """Marching through a zone enters it, wherever the march ends."""
    battle = resolution.battle
    if not battle.events:
        return
    events = tuple(
        replace(event, due=True)
        if not event.fired
        and event.when.is_entry
        and _has_come(battle, event.when)
        and _enters(resolution, event.when, unit, path)
        else event
        for event in battle.events
    )
    if events != battle.events:
        resolution.set(events=events)


def ground_of(battle: Battle, when: Trigger) -> frozenset[Square]:
    return zone_named(battle, when.zone).union(when.squares) if when.zone else frozenset(when.squares)


def _watched(battle: Battle, when: Trigger) -> Unit | None:
    """One that another event adds has only a name."""
    return battle.units.get(when.unit) or find(when.unit, battle.units.values()) if when.unit else None


def _has_come(battle: Battle, when: Trigger) -> bool:
    if battle.round < (when.round or 1):
        return False
    return not when.state or bool((unit := _watched(battle, when)) and _is_in(unit, when.state))


def _is_in(unit: Unit, state: State) -> bool:
    """One that breaks and runs in a single step has still routed, and fled."""
    if state == "routing" and unit.state == "fleeing":
        return True
    return unit.state == state or (state in ("routing", "fleeing") and unit.fate in ("routed", "fled"))


def _enters(resolution: Resolution, when: Trigger, unit: Unit, squares: Iterable[Square]) -> bool:
    """With a `state`, the trigger's `unit` is whose state it is, and anyone may enter."""
    was, watched = resolution.before.units.get(unit.id), None if when.state else _watched(resolution.battle, when)
    if (was and was.squares is squares) or not unit.standing or (when.side and unit.side != when.side):
        return False
    if when.unit and not when.state and not (watched and unit.id in (watched.id, watched.attached)):
        return False
    ground = ground_of(resolution.battle, when)
    return not ground.isdisjoint(squares) and not (was and not ground.isdisjoint(was.squares))
