"""Making, removing and firing events. No event can make another, and each fires once, so every chain ends."""

from collections.abc import Iterable, Mapping
from typing import Annotated, Any

import msgspec
from msgspec.structs import replace

from rules.actions.overrides import Add, Edit
from rules.actions.reading import by_word, read_among
from rules.actions.several import AddSeveral
from rules.actions.sky import SetFire
from rules.actions.terrain import ChangeTerrain
from rules.base.errors import BadInput, Refusal, WartableError, error_context
from rules.base.names import find, fold
from rules.base.schema import Key, KeyInfo, form_of, naming_keys, read_keys
from rules.engine.resolution import Resolution
from rules.field.squares import Square, written
from rules.mechanics import setup, triggers
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.events import ActionsKey, Event, SayKey, Trigger, WhenKey

MOST_EVENTS = 200
NumberKey = Annotated[int, Key("Number", "Of the event, from 1.", 1, MOST_EVENTS)]


class SetEvent(Action, frozen=True, kw_only=True, tag="event"):
    """Adds an event or, with `number`, replaces that one, which may then fire again."""

    when: WhenKey
    say: SayKey = ""
    actions: ActionsKey = ()
    number: Annotated[int | None, Key("Number", "Of the event to replace, from 1.", 1, MOST_EVENTS)] = None

    def resolve(self, resolution: Resolution) -> None:
        events = list(resolution.battle.events)
        index = _index(resolution.battle, self.number) if self.number else len(events)
        events[index : index + 1] = [_checked_actions(resolution.battle, Event(self.when, self.say, self.actions))]
        events[index] = _linked(_with(resolution.battle, events), events[index])
        resolution.set(events=tuple(events))
        resolution.say(f"Storyteller: {'changes' if self.number else 'prepares'} event {index + 1}", note=self.say)


class RemoveEvent(Action, frozen=True, kw_only=True, tag="remove_event"):
    number: NumberKey

    def resolve(self, resolution: Resolution) -> None:
        events = list(resolution.battle.events)
        gone = events.pop(_index(resolution.battle, self.number))
        resolution.set(events=tuple(events))
        resolution.say(f"Storyteller: removes event {self.number}", note=gone.say)


class FireEvent(Action, frozen=True, kw_only=True, tag="fire_event"):
    """Now, whatever it waits for."""

    number: NumberKey

    def resolve(self, resolution: Resolution) -> None:
        resolution.battle.check_begun()
        _fire(resolution, _index(resolution.battle, self.number))


def with_events(battle: Battle, typed: Iterable[Event]) -> Battle:
    """For a scenario. An event may name a unit that a later one adds."""
    events = []
    for number, event in enumerate(typed, 1):
        with error_context("event", f"number {number}"):
            events.append(_checked_actions(battle, event))
    battle = _with(battle, events)
    for index, event in enumerate(events):
        with error_context("event", f"number {index + 1}"):
            events[index] = _linked(battle, event)
    return _with(battle, events)


def fire_next(resolution: Resolution) -> bool:
    """Fires the first event whose time has come. False if there is none."""
    for index, event in enumerate(() if resolution.battle.deploying else resolution.battle.events):
        if not event.fired and (event.due or triggers.holds(resolution, event.when)):
            _fire(resolution, index)
            return True
    return False


def _fire(resolution: Resolution, index: int) -> None:
    """An action that is refused changes nothing, and the rest go on."""
    event, refusals = resolution.battle.events[index], []
    _update(resolution, index, due=False, fired=resolution.battle.round)
    resolution.say(event.say or f"Event {index + 1} happens", public=bool(event.say))
    for typed in event.actions:
        try:
            with resolution.all_or_nothing():
                read_among(by_word(resolution.system), typed).resolve(resolution)
        except WartableError as error:
            refusals.append(f"{typed['do']}: {error}")
            resolution.say(f"Event {index + 1} could not do all that it should", note=refusals[-1])
    _update(resolution, index, refusals=tuple(refusals))


def _update(resolution: Resolution, index: int, **changes: object) -> None:
    events = resolution.battle.events
    resolution.set(events=(*events[:index], replace(events[index], **changes), *events[index + 1 :]))


def _index(battle: Battle, number: int) -> int:
    if number > len(battle.events):
        raise Refusal(f"There is no event {number}.")
    return number - 1


def _with(battle: Battle, events: list[Event]) -> Battle:
    if len(events) > MOST_EVENTS:
        raise BadInput(f"there are {len(events):,} events. The limit is {MOST_EVENTS}.")
    return replace(battle, events=tuple(events))


def _checked_actions(battle: Battle, event: Event) -> Event:
    """Finds now what mistakes it can, rather than in mid-battle."""
    if not event.say and not event.actions:
        raise BadInput("an event needs something to say or to do.")
    actions = []
    for number, typed in enumerate(event.actions, 1):
        with error_context("actions", f"number {number}"):
            action = _checked_action(battle, read_among(by_word(battle.system), typed))
            actions.append(msgspec.json.decode(msgspec.json.encode(action.as_keys())))  # as a save will give it back
    return replace(event, actions=tuple(actions))


def _checked_action(battle: Battle, action: Action) -> Action:
    if action.rolls or action.choices:
        raise BadInput("an event's dice are rolled when it happens, so it takes no rolls or choices.")
    match action:
        case Add():
            return replace(action, values=_recruit(battle, action.values))
        case AddSeveral():
            return replace(action, units=tuple(_recruit(battle, keys) for keys in action.units))
        case Edit():
            with error_context("values"):
                read_keys(_unit_keys(battle), action.values, whole=False)
        case ChangeTerrain():
            action.check(battle.base)
        case SetFire():
            _check_on_map(battle, "at", [action.at])
    return action


def _unit_keys(battle: Battle) -> tuple[KeyInfo, ...]:
    shape: type[msgspec.Struct] = battle.system.unit_type
    return form_of(shape)


def _recruit(battle: Battle, keys: Mapping[str, Any]) -> dict[str, Any]:
    with error_context("values"):
        values = read_keys(_unit_keys(battle), keys)
    side = find(values["side"], battle.sides)
    return values | {"side": side.name} if side else values


def _check_on_map(battle: Battle, key: str, squares: Iterable[Square]) -> None:
    for square in squares:
        if not battle.field.holds(square):
            raise BadInput(f"{key}: {written(square)} is off the map.")


def _linked(battle: Battle, event: Event) -> Event:
    """With units named by their ids, which outlive a change of name."""
    with error_context("when"):
        when = _checked_trigger(battle, event.when)
    actions = []
    for number, typed in enumerate(event.actions, 1):
        links: dict[str, object] = {}
        for key in naming_keys(by_word(battle.system)[typed["do"]]):
            if named := typed.get(key):
                with error_context("actions", f"number {number}", key):
                    links[key] = _id(battle, named) if isinstance(named, str) else [_id(battle, each) for each in named]
        actions.append(typed | links)
    return replace(event, when=when, actions=tuple(actions))


def _id(battle: Battle, name: str) -> str:
    """One that an event will add has no id yet, and keeps its name."""
    made = [keys["name"] for event in battle.events for keys in event.recruits]
    made += [each.get("name", "") for event in battle.events for each in event.actions if each["do"] == "split"]
    return name if fold(name) in map(fold, made) else battle.enlisted(name).id


def _checked_trigger(battle: Battle, when: Trigger) -> Trigger:
    if not (when.round or when.state or when.is_entry):
        raise BadInput('give a "round", a "unit" with its "state", or a "zone".')
    if when.state and not when.unit:
        raise BadInput('"unit" is missing: whose state is it?')
    if when.unit and when.is_certain:
        raise BadInput('"state" or "zone" is missing: what must happen to the unit?')
    if when.side and not when.is_entry:
        raise BadInput('"zone" is missing: what must the side enter?')
    if when.zone:
        setup.check_zone(battle, when.zone)
    _check_on_map(battle, "squares", when.squares)
    added = {fold(keys["side"]): keys["side"] for event in battle.events for keys in event.recruits}
    side = when.side and (added.get(fold(when.side)) or battle.side(when.side).name)
    return replace(when, unit=when.unit and _id(battle, when.unit), side=side)
