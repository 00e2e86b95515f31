"""Scenario files, and maps that are a battle by themselves, as a battle whose sides are deployed."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from string import capwords
from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from game.files.battlemap import BattleMap, open_map
from game.files.kinds import MAP, expecting
from game.files.portraits import portrait_named, with_portrait
from game.files.saves import SUFFIX
from game.files.source import LARGEST_TEXT, DiskSource, Source, locate, read_file, resolve_reference, similar_file_hint
from game.files.templates import Library
from game.files.tiled.model import MAP_SUFFIXES
from game.files.toml_text import TomlText
from rules.actions.events import with_events
from rules.actions.fog import with_fog
from rules.actions.sky import MOST_FIRES, SetFire, SetSky
from rules.base import limits
from rules.base.errors import BadInput, error_context
from rules.base.names import fold, fold_key
from rules.base.schema import Key, build
from rules.engine.resolution import Resolution
from rules.mechanics.setup import check_unit_count, new_battle
from rules.model.aftermath import Aftermath
from rules.model.battle import Battle
from rules.model.events import Event
from rules.model.fog import FogMode
from rules.model.sides import Emblem, Goal, SideColour, Stratagem, Temper
from rules.model.sky import Fire, Light, Weather
from rules.model.system import System
from rules.model.unit import Unit
from rules.systems import DEFAULT, system_named


class SideKeys(Struct, frozen=True):
    name: Annotated[str, Key("Side")]
    colour: Annotated[SideColour | None, Key("Colour")] = None
    emblem: Annotated[Emblem | None, Key("Emblem")] = None
    temper: Annotated[Temper, Key("Temper", "How the computer plays it.")] = "steady"


class ScenarioKeys(Struct, frozen=True, kw_only=True):
    """The keys at the top of a scenario file."""

    map: Annotated[str, Key("Map")]
    name: Annotated[str, Key("Name")] = ""
    description: Annotated[str, Key("Description")] = ""
    system: Annotated[str, Key("Rule set")] = DEFAULT
    seed: Annotated[int, Key("Seed", "", -(10**15), 10**15)] = 0
    players: Annotated[tuple[str, ...] | None, Key("The players' sides")] = None
    fog: Annotated[FogMode, Key("Fog of war")] = "off"
    light: Annotated[Light, Key("Light")] = "day"
    weather: Annotated[Weather, Key("Weather")] = "clear"
    sky: Annotated[dict[str, Any] | None, Key("Effects of light and weather")] = None
    fire: Annotated[tuple[Fire, ...], Key("Fires")] = ()
    stratagem: Annotated[Stratagem | None, Key("Stratagem")] = None
    settings: Annotated[dict[str, Any] | None, Key("Table settings")] = None
    aftermath: Annotated[Aftermath | None, Key("Rulings on losses")] = None
    map_units: Annotated[bool, Key("Use the units that are drawn on the map")] = True
    begin: Annotated[bool, Key("Begin at once", "Otherwise it opens with the sides deploying.")] = True
    side: Annotated[tuple[SideKeys, ...], Key("Sides")] = ()
    victory: Annotated[tuple[Goal, ...], Key("Victory conditions")] = ()
    event: Annotated[tuple[Event, ...], Key("Events")] = ()
    unit: Annotated[tuple[dict[str, Any], ...], Key("Units")] = ()


class TypedUnit(Struct, frozen=True):
    """A unit's keys as they were typed, and where."""

    keys: dict[str, Any]
    source: Source  # of its portrait
    place: Callable[[BadInput], str]


class Scenario:
    """A scenario's keys, ready to deploy. Errors name its file, and the line where they can."""

    def __init__(self, path: Path, keys: ScenarioKeys, text: TomlText | None = None) -> None:
        self.path, self.keys, self._text = path, keys, text

    @staticmethod
    def read(path: Path) -> "Scenario":
        data = read_file(path, LARGEST_TEXT)
        with error_context(path):
            text = TomlText(data)
            check_unit_count(_count_units(text))  # before the slow work of parsing it
            values = text.values()
            with _error_place(partial(_line_in, text)):
                return Scenario(path, build(ScenarioKeys, values), text)

    @staticmethod
    def of_map(path: Path, battle_map: BattleMap, system: str | None = None) -> "Scenario":
        keys = battle_map.keys() | ({"system": system} if system else {})
        with error_context(path, "the map's properties"):
            return Scenario(path, build(ScenarioKeys, keys | {"map": path.name}))

    @property
    def map_path(self) -> Path:
        if resolve_reference("", self.keys.map).startswith("//"):
            raise BadInput("map: it is on another computer; copy it beside the scenario")
        return locate(self.path).parent / resolve_reference("", self.keys.map)

    def open_map(self) -> BattleMap:
        with _error_place(self._place):
            path = self.map_path
            try:
                if path.suffix.lower() == SUFFIX:
                    from game.files.saves.load import load_battle

                    return load_battle(path)[0]
                with expecting(path, MAP):
                    return open_map(path)
            except BadInput as error:
                raise BadInput(f"map: {error}{similar_file_hint(path)}") from None

    def units(self, battle_map: BattleMap) -> tuple[System, list[Unit]]:
        """The scenario's units and then the map's, straight from their keys: not yet completed or placed."""
        count = len(self.keys.unit) + len(battle_map.units) * self.keys.map_units
        with _error_place(self._place):
            check_unit_count(count)
            with error_context("system"):
                system = system_named(self.keys.system)
        return system, _units(system, list(self._typed_units(battle_map)))

    def deploy(self, battle_map: BattleMap) -> Battle:
        keys, typed_units = self.keys, list(self._typed_units(battle_map))
        system, units = self.units(battle_map)

        def place(error: BadInput) -> str:
            at_fault = _unit_at_fault(error, units)
            return self._place(error) if at_fault is None else typed_units[at_fault].place(error)

        with _error_place(place):
            battle = new_battle(
                system,
                battle_map.field,
                units,
                name=keys.name or _name_from(self.path),
                description=keys.description,
                seed=keys.seed,
                players=keys.players,
                settings=keys.settings,
                stratagem=keys.stratagem,
                goals=keys.victory,
            )
            battle = replace(_with_side_keys(battle, keys.side), aftermath=keys.aftermath or Aftermath())
            battle = with_events(_with_sky(battle, keys, battle_map.fires), self._events(system))
        return with_fog(battle, keys.fog)

    def _events(self, system: System) -> Iterator[Event]:
        library, portrait = Library(system), partial(portrait_named, DiskSource(locate(self.path).parent))
        for number, event in enumerate(self.keys.event, 1):
            from game.files.action_files import actions_with_templates

            with error_context("event", f"number {number}"):
                actions = actions_with_templates(event.actions, library, portrait)
            yield replace(event, actions=actions)

    def _typed_units(self, battle_map: BattleMap) -> Iterator[TypedUnit]:
        source = DiskSource(locate(self.path).parent)
        for index, keys in enumerate(self.keys.unit):
            yield TypedUnit(keys, source, partial(self._unit_place, index))
        map_name = f"{self.path}: {self.keys.map}" if self._text else self.path
        for unit in battle_map.units if self.keys.map_units else ():
            yield TypedUnit(unit.keys, battle_map.source, partial(_fixed_place, f"{map_name}: {unit.place}"))

    def _place(self, error: BadInput) -> str:
        line = self._text and _line_in(self._text, error)
        return f"{self.path}: {line}" if line else str(self.path)

    def _unit_place(self, index: int, error: BadInput) -> str:
        line = self._text and self._text.line_of(error, "unit", index)
        return f"{self.path}: {line or f'unit {index + 1}'}"


def open_scenario(path: Path, system: str | None = None) -> tuple[Scenario, BattleMap]:
    """From a scenario's file, or from a map by itself, for which `system` may choose the rules."""
    if path.suffix.lower() in MAP_SUFFIXES:
        battle_map = open_map(path)
        return Scenario.of_map(path, battle_map, system), battle_map
    scenario = Scenario.read(path)
    return scenario, scenario.open_map()


def read_scenario(path: Path) -> tuple[BattleMap, Battle]:
    scenario, battle_map = open_scenario(path)
    return battle_map, scenario.deploy(battle_map)


def _name_from(path: Path) -> str:
    """A battle on the bare map hill-fort.tmx is "Battle of the Hill Fort", and on Thorns.tmx "Battle of Thorns"."""
    stem = path.stem.encode(errors="replace").decode()
    if path.suffix.lower() not in MAP_SUFFIXES:
        return stem
    place = re.sub(r"[-_\s]+", " ", stem).strip()
    if re.search(r"\bbattle\b", place, re.IGNORECASE):
        return capwords(place) if place.islower() else place
    return f"Battle of the {capwords(place.removeprefix('the '))}" if place.islower() else f"Battle of {place}"


def _with_side_keys(battle: Battle, chosen: tuple[SideKeys, ...]) -> Battle:
    sides = {side.name: side for side in battle.sides}
    for number, keys in enumerate(chosen, 1):
        with error_context("side", f"number {number}"):
            side = battle.side(keys.name)
        sides[side.name] = replace(side, colour=keys.colour, emblem=keys.emblem, temper=keys.temper)
    return replace(battle, sides=tuple(sides.values()))


def _with_sky(battle: Battle, keys: ScenarioKeys, map_fires: list[Fire]) -> Battle:
    fires = {fire.at: fire for fire in map_fires[:MOST_FIRES]}
    resolution = Resolution(replace(battle, sky=replace(battle.sky, fires=tuple(fires.values()))), quiet=True)
    with error_context("sky"):
        SetSky(light=keys.light, weather=keys.weather, effects=keys.sky).resolve(resolution)
    for number, fire in enumerate(keys.fire, 1):
        with error_context("fire", f"number {number}", refusals=True):
            SetFire(at=fire.at, radius=fire.radius).resolve(resolution)
    return resolution.battle


def _count_units(text: TomlText) -> int:
    """Counts units without parsing. The count of inline ones is rough, so it is used only when far too high."""
    inline = len(re.findall(r"[{,]\s*+side\s*+=", text.text, re.IGNORECASE))
    return inline if inline > 2 * limits.UNITS else text.count("unit")


def _units(system: System, typed_units: list[TypedUnit]) -> list[Unit]:
    library = Library(system)
    portrait: Callable[..., str] = cache(portrait_named)
    units = []
    for typed_unit in typed_units:
        name = next((str(value) for word, value in typed_unit.keys.items() if fold_key(word) == "name"), "")
        with _error_place(typed_unit.place), error_context(name and f'unit "{name[:200]}"'):
            keys = with_portrait(library.filled(typed_unit.keys), partial(portrait, typed_unit.source))
            _refuse_scenario_keys(keys)
            units.append(build(system.unit_type, keys))
    return units


def _refuse_scenario_keys(keys: dict[str, Any]) -> None:
    """In TOML, a line added at the end of the file belongs to the last unit."""
    for word in keys:
        if fold_key(word) in ("map", "system", "seed", "players", "fog", "light", "weather"):
            raise BadInput(f"{fold_key(word)}: this is the scenario's key. It goes above the first [[unit]].")


def _unit_at_fault(error: BadInput, units: list[Unit]) -> int | None:
    """The unit that an error begins with. Of two with one name, the later is at fault."""
    words = fold(str(error)).removeprefix('unit "')
    named = [
        (len(name), index)
        for index, unit in enumerate(units)
        if words.startswith(name := fold(unit.name)) and words[len(name) :].startswith(('"', " ", "'"))
    ]
    return max(named)[1] if named else None


def _line_in(text: TomlText, error: BadInput) -> str:
    table, number = re.findall(r"^(\w*)(?:: number (\d+))?", str(error))[0]
    if text.count(table) and (number or text.count(table) == 1):
        return text.line_of(error, table, int(number or 1) - 1)
    return text.line_of(error)


def _fixed_place(place: str, error: BadInput) -> str:
    return place


@contextmanager
def _error_place(place: Callable[[BadInput], str]) -> Iterator[None]:
    """Like `error_context`, where the place depends on what the error names."""
    try:
        yield
    except BadInput as error:
        raise error.within(place(error)) from None
