"""The scenario that goes with a map that is being painted."""

import os
import re
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.files.battlemap import BattleMap
from game.files.images import open_image
from game.files.portraits import names_a_file
from game.files.saves import SUFFIX
from game.files.scenario import Scenario, ScenarioKeys
from game.files.source import DiskSource, locate, read_file, resolve_reference, write_atomically
from game.files.toml_text import TomlText
from game.mapmaking import bundled_art
from game.mapmaking.paint import scenario_edits
from rules.base.errors import BadInput
from rules.base.names import fold, numbered, unused_name
from rules.base.schema import build
from rules.field.field import Field
from rules.model.battle import Battle
from rules.model.system import System
from rules.model.unit import Unit
from rules.systems import system_named


def find_files(path: Path) -> tuple[Path, Path | None]:
    """The map and the scenario, given either. A map's scenario is one of the same name that uses it."""
    path = locate(path).absolute()
    if path.suffix.lower() == ".toml":
        map_path = Scenario.read(path).map_path
        if map_path.suffix.lower() == SUFFIX:
            raise BadInput(f"{path}: its map is inside a saved battle, {map_path.name}, and cannot be painted there.")
        return map_path, path
    scenario = scenario_for(path)
    return path, scenario if scenario.exists() else None


def scenario_for(map_path: Path) -> Path:
    """Where a map's scenario is, or may go without replacing some other file."""
    for stem in numbered(map_path.stem, "{}-{}"):
        path = map_path.with_name(f"{stem}.toml")
        with suppress(BadInput):
            if not path.exists() or locate(Scenario.read(path).map_path).resolve() == map_path.resolve():
                break
    return path


class ScenarioFile:
    def __init__(self, path: Path | None, battle_map: BattleMap) -> None:
        self.origin, self._map = path, battle_map
        data = read_file(path) if path else b""
        self._line_end = "\r\n" if b"\r\n" in data else "\n"
        if path:
            self.text = TomlText(data).text
        else:
            self.text = scenario_edits.with_keys("", {"map": battle_map.name} | battle_map.keys())

    @property
    def keys(self) -> ScenarioKeys:
        return _keys(self.text)

    @property
    def system(self) -> System:
        return system_named(self.keys.system)

    @property
    def names(self) -> list[str]:
        """Of its own units, in order, and then of those that are objects on the map."""
        units = (*self.keys.unit, *(unit.keys for unit in self._map.units))
        return [str(scenario_edits.value_of(keys, "name") or "") for keys in units]

    def index_of(self, name: str) -> int | None:
        own = self.names[: len(self.keys.unit)]
        return next((index for index, each in enumerate(own) if fold(each) == fold(name)), None)

    def free_name(self, name: str) -> str:
        return unused_name(self.names, name)

    def units(self) -> list[Unit]:
        """As their keys have them, before the rules fill anything in."""
        return self._scenario().units(self._map)[1]

    def battle(self) -> tuple[Battle | None, str]:
        """The armies where they will stand, and what would stop the scenario from opening, if anything."""
        scenario, field = self._scenario(), self._map.field
        try:
            return scenario.deploy(self._map), ""
        except BadInput as error:
            problem = re.sub(r"^unit \d+: u", "U", str(error).removeprefix(f"{scenario.path}: "))
        try:  # on open ground, and on no terms, they can still be shown, and so be dragged out of the river
            scenario.keys = replace(self.keys, players=None, stratagem=None, victory=(), event=())
            self._map.field = Field(field.palette, np.zeros_like(field.kinds), zones=field.zones)
            return scenario.deploy(self._map), problem
        except BadInput:
            return None, problem
        finally:
            self._map.field = field

    def write(self, path: Path, map_path: Path) -> None:
        text, keys = self.text, self.keys
        if locate(path.parent / resolve_reference("", keys.map)).resolve() != map_path.resolve():
            text = scenario_edits.with_keys(text, {"map": Path(os.path.relpath(map_path, path.parent)).as_posix()})
        if self.origin and self.origin.parent.resolve() != path.parent.resolve():
            for index, unit in enumerate(keys.unit):
                if moved := _portrait_beside(path, self.origin.parent, scenario_edits.value_of(unit, "portrait")):
                    text = scenario_edits.with_changes(text, index, {"portrait": moved})
        write_atomically(path, text.replace("\n", self._line_end).encode())

    def _scenario(self) -> Scenario:
        return Scenario(self.origin or Path(self._map.name), self.keys)


@lru_cache(maxsize=4)
def _keys(text: str) -> ScenarioKeys:
    return build(ScenarioKeys, TomlText(text.encode()).values())


def _portrait_beside(scenario: Path, folder: Path, portrait: Any) -> str:
    with suppress(BadInput):  # one that is missing already is for the check to report
        if names_a_file(portrait):
            name = f"portraits/{Path(resolve_reference('', portrait)).name}"
            data = DiskSource(folder).read(resolve_reference("", portrait))
            open_image(data)  # a stranger's scenario may name any of the Storyteller's files
            return bundled_art.put_beside(scenario, {name: data}) + name
    return ""
