"""Collects the menus and tools of all the features."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain

from game.ui.battle.context import BattleContext, BattlePart
from game.ui.battle.feature import Feature
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, divided


class Menus(BattlePart):
    def __init__(self, context: BattleContext, features: Sequence[Feature]) -> None:
        super().__init__(context)
        self._features = features

    def show_unit_menu(self, unit: str, under: Box | None = None) -> None:
        self.selection.select(unit)
        self.app.push(Menu(self.app, self.unit_menu(unit), under))

    def by_name(self) -> dict[str, list[Command | None]]:
        parts = defaultdict(list)
        for feature in self._features:
            for name, lines in feature.menus().items():
                parts[name].append(lines)
        return {name: divided(groups) for name, groups in parts.items()}

    def unit_menu(self, unit: str) -> list[Command | None]:
        return divided(feature.unit_menu(unit) for feature in self._features)

    def tools(self) -> list[Command]:
        return [tool for feature in self._features for tool in feature.tools()]

    def commands(self, menus: dict[str, list[Command | None]]) -> list[Command]:
        """All that may have a key just now: those menus, the selected unit's, and the tools."""
        id = self.selection.id if self.modes.current.has_unit_keys else None
        own = self.unit_menu(id) if id in self.session.battle.units else []
        lines = [*own, *chain(*menus.values()), *self.tools()]
        return [line for line in lines if line]
