"""A map to fight on. `open_map(path)` reads one from the disk; `open_map(name, StoredSource(files))` reads
the copy that `battle_map.name` and `battle_map.files()` make.
"""

from pathlib import Path
from typing import Any

from game.files.source import DiskSource, Source, locate, portable_name
from game.files.tiled.model import TiledMap
from game.files.tiled.reader import MapReader
from game.files.tiled.survey import Problem, Survey, yards_per_tile
from game.files.tiled.terrain_marks import properties_of
from rules.base.errors import error_context
from rules.field.squares import YARDS

_KEYS = ("name", "description", "system", "seed", "players", "fog", "light", "weather")


class BattleMap:
    def __init__(self, name: str, tiled: TiledMap, source: Source, files: dict[str, bytes]) -> None:
        self.name = name
        self.tiled = tiled
        self.source = source
        self.path = source.folder / name if isinstance(source, DiskSource) else None
        self.yards_per_tile = yards_per_tile(tiled)
        tiles = YARDS / self.yards_per_tile
        self.square_pixels = tiled.tilewidth * tiles, tiled.tileheight * tiles
        self._files = files
        self.resurvey()

    def resurvey(self) -> None:
        """Works out the field, units and labels again, after `tiled` has been edited in place."""
        survey = Survey(self.tiled)
        self.field, self.units, self.labels, self.fires = survey.field, survey.units, survey.labels, survey.fires
        self.has_terrain = survey.marked
        self.rule_warnings = survey.warnings  # the warnings that bear on the rules
        self.warnings = self.rule_warnings + [
            Problem(f'The image "{name}" cannot be drawn: {cause}', "Put it there, or choose it again in Tiled.")
            for name, cause in self.tiled.missing.items()
        ]

    def keys(self) -> dict[str, Any]:
        """The scenario keys that the map's own properties give."""
        typed = {key: value for key, value in properties_of(self.tiled).items() if key in _KEYS}
        if isinstance(players := typed.get("players"), str) and not players.lstrip().startswith("["):
            typed["players"] = players.split(",")
        return typed

    def paths(self) -> list[Path]:
        """Where its files are on the disk. One from a saved battle has none."""
        return list(self.source.stamps) if isinstance(self.source, DiskSource) else []

    def files(self) -> dict[str, bytes]:
        """The map, tilesets, templates and images, as they were when it was opened."""
        return {portable_name(name): data for name, data in self._files.items()}


def open_map(path: Path | str, source: Source | None = None, sieges: bool = True) -> BattleMap:
    name = str(path)
    if source is None:
        found = locate(Path(path)).absolute()
        name, source = found.name, DiskSource(found.parent)
    reader = MapReader(source)
    with error_context(path):
        tiled = reader.read(name)
        tiled.sieges = sieges
        return BattleMap(name, tiled, source, reader.files)
