"""Triggers, events' actions and reinforcements, in a few words each."""

from collections.abc import Mapping
from typing import Any

from rules import play
from rules.actions.area_attacks import AreaDamage
from rules.actions.overrides import Add, Arrive, Damage, Edit
from rules.actions.sieges import WorkGate
from rules.actions.sky import SetFire, SetSky
from rules.actions.terrain import ChangeTerrain
from rules.base.errors import WartableError
from rules.base.words import capitalised, counted
from rules.field.squares import written
from rules.model.battle import Battle
from rules.model.events import Event, Trigger
from rules.model.unit import Unit


def name_of(battle: Battle, unit: str) -> str:
    """Its id still tells which unit it was, if it has been removed."""
    found = battle.units.get(unit) or battle.awaited(unit)
    return found.name if found else unit.removeprefix("#")


def describe_trigger(battle: Battle, when: Trigger) -> str:
    parts = [f"round {when.round}"] if when.round else []
    if when.unit and when.state:
        parts.append(f"{name_of(battle, when.unit)} is {when.state}")
    if when.is_entry:
        who = name_of(battle, when.unit) if when.unit and not when.state else when.side or "anyone"
        parts.append(f"{who} enters {when.zone or counted(len(when.squares), 'marked square')}")
    return capitalised(", and ".join(parts))


def describe_action(battle: Battle, typed: Mapping[str, Any]) -> str:
    try:
        action = play.read_action(battle.system, typed)
    except WartableError as error:
        return str(error)
    unit = name_of(battle, getattr(action, "unit", None) or "")
    match action:
        case ChangeTerrain():
            return f"Turn {counted(len(action.squares), 'square')} to {action.terrain or 'what the map has'}"
        case SetSky():
            words = " and ".join(filter(None, (action.light, action.weather)))
            return f"Change to {words}" if words else "Keep the light and weather"
        case SetFire():
            return f"{'Light a' if action.lit else 'Put out the'} fire at {written(action.at)}"
        case WorkGate():
            verb = {True: "Open", False: "Shut", None: "Open or shut"}[action.open]
            return f"{verb} the gate at {written(action.square)}"
        case Add():
            return f"Add {action.values.get('name') or action.values.get('template') or 'a unit'}"
        case Arrive():
            return f"Bring in {unit}"
        case Damage():
            return f"Deal {action.amount} damage to {unit}"
        case AreaDamage():
            return f"Deal {action.amount} damage to everyone in an area"
        case Edit():
            return f"Change {unit}: {', '.join(action.values)}"
    return f"{capitalised(str(action.__struct_config__.tag).replace('_', ' '))} {unit}".strip()


def describe_effect(battle: Battle, event: Event) -> str:
    said = [f"“{event.say}”"] if event.say else []
    return " · ".join([*said, *(describe_action(battle, each) for each in event.actions)])


def describe_entry(battle: Battle, unit: Unit) -> str:
    if unit.attached:
        return f"with {name_of(battle, unit.attached)}"
    return f"at {written(unit.at)}" if unit.at else f"from the {battle.side(unit.side).edge} edge"


def coming(battle: Battle) -> list[str]:
    """A line for all that has yet to happen: first by round, and then what may never come."""
    timed = [(unit.arrives, f"Round {unit.arrives}: {unit.name}") for unit in battle.reinforcements if unit.arrives]
    others = []
    for event in battle.events:
        if not event.fired:
            line = f"{describe_trigger(battle, event.when)}: {describe_effect(battle, event)}"
            if event.when.is_certain:
                timed.append((event.when.round or 0, line))
            else:
                others.append(line)
    return [line for _, line in sorted(timed, key=lambda pair: pair[0])] + others
