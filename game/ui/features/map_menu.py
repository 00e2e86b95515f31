"""The way from a battle to printing and painting its map."""

from collections.abc import Sequence
from functools import partial

from game.ui.battle.feature import Feature
from game.ui.kit.dialogs import Command


class MapMenu(Feature):
    def menus(self) -> dict[str, Sequence[Command | None]]:
        origin = self.session.origin
        source = origin if origin and origin.suffix.lower() != ".battle" else None
        tip = "Leaves this battle, which is saved." if source else "A saved battle has its own copy of the map."
        return {
            "Battle": [
                Command(
                    "Paint the map", partial(self.app.routes.paint, source) if source else None, tip=tip, icon="brush"
                ),
                Command("Print the map…", self._print, icon="file"),
            ]
        }

    def _print(self) -> None:
        from game.ui.features.print_dialog import PrintDialog

        self.app.start_job(
            "Printing",
            lambda job: PrintDialog(self.app, self.session.map, self.session.battle, self.session.battle.name),
            self.app.push,
        )
