"""Asking which side is the players', before they are first shown the battle."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.render import theme
from game.table.kit.box import Box
from game.table.kit.dialogs import Command, Dialog
from game.table.kit.ui import Handler, Ui
from rules.terms import Players

if TYPE_CHECKING:
    from game.table.battle.screen import BattleScreen


class SidesDialog(Dialog):
    """One click answers. No side has a key, so that a hasty Enter cannot show the enemy's secrets."""

    heading = "Which side is the players'?"

    def __init__(self, table: "BattleScreen", then: Handler) -> None:
        super().__init__(table.app)
        self.table, self.then = table, then

    def body(self, ui: Ui, page: Box) -> None:
        words = "They will see its hidden units and its numbers. The Projector menu can add more sides."
        ui.paragraph(page, words, colour=theme.MUTED, gap=12)
        for side in self.table.battle.sides:
            Command(side.name, partial(self._choose, side.name)).draw(ui, page.cut_top(40, 8))

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.cancel), Command("None: show no secrets", self._choose)]

    def _choose(self, *sides: str) -> None:
        self.close()
        self.table.act(Players(sides=sides), then=self.then)
