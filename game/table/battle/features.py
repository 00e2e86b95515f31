"""All that plugs into the battle screen, in the order of its menus."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from game.table.battle.filing import Filing
from game.table.battle.hooks import Feature
from game.table.battle.manoeuvres import Manoeuvres
from game.table.battle.overruling import Overruling
from game.table.battle.result import Result
from game.table.battle.routs import Routs
from game.table.battle.viewing import Viewing
from game.table.kit.dialogs import Command, divided
from game.table.maps.menu import MapMenu
from game.table.playtest.computer import Computer
from game.table.playtest.simulating import Simulating
from game.table.playtest.timeline import Timeline
from game.table.projector.feature import Projecting
from game.table.tools.feature import TableTools

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen

FEATURES: list[type[Feature]] = [
    Manoeuvres,
    Overruling,
    Filing,
    Viewing,
    Result,
    Routs,
    MapMenu,
    TableTools,
    Projecting,
    Simulating,
    Computer,
    Timeline,
]


class Features:
    """One of each for a battle, and the menus and tools that they make between them."""

    def __init__(self, table: "BattleScreen") -> None:
        self._table = table
        self._all = [feature(table) for feature in FEATURES]

    def __iter__(self) -> Iterator[Feature]:
        return iter(self._all)

    def menus(self) -> dict[str, list[Command | None]]:
        parts = defaultdict(list)
        for feature in self._all:
            for name, lines in feature.menus().items():
                parts[name].append(lines)
        return {name: divided(groups) for name, groups in parts.items()}

    def unit_menu(self, unit: str) -> list[Command | None]:
        return divided(feature.unit_menu(unit) for feature in self._all)

    def tools(self) -> list[Command]:
        return [tool for feature in self._all for tool in feature.tools()]

    def commands(self, menus: dict[str, list[Command | None]]) -> list[Command]:
        """All that may have a key just now: those menus, the selected unit's, and the tools."""
        table = self._table
        own = self.unit_menu(table.selected) if table.selected in table.battle.units else []
        lines = [*own, *chain(*menus.values()), *self.tools()]
        return [line for line in lines if line]
