"""Choosing the template that plays for each player's character who has no sheet."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, dropdown
from game.ui.kit.layout import labelled
from game.ui.kit.ui import Handler, Ui
from game.ui.screens.playtest.playtest import Playtest
from rules.base.names import find
from rules.model.unit import Unit
from rules.simulation.stand_ins import needing_stand_ins


def sheetless(playtest: Playtest) -> list[Unit]:
    """Those of the present position or of the start, as they are now."""
    history = playtest.session.history
    ids = {unit.id for battle in (history.at(0), history.battle) for unit in needing_stand_ins(battle)}
    return [unit for unit in history.battle.roster if unit.id in ids and unit.sheetless]


def any_unchosen(playtest: Playtest) -> bool:
    return any(not find(unit.plays_as, playtest.stand_ins.choices) for unit in sheetless(playtest))


class StandInDialog(Dialog):
    heading = "Who stands in?"
    width = 520

    def __init__(self, playtest: Playtest, then: Handler) -> None:
        super().__init__(playtest.app)
        self.playtest, self.then, self.units = playtest, then, sheetless(playtest)
        templates = playtest.stand_ins.choices
        self.names = {each.name: each.name for each in templates}
        usual = find(playtest.session.battle.system.stand_in, templates) or templates[0]
        self.chosen = {unit.id: (find(unit.plays_as, templates) or usual).name for unit in self.units}

    def body(self, ui: Ui, page: Box) -> None:
        words = (
            "The players keep these sheets, so a playtest needs a template to play each. At the table nothing changes."
        )
        ui.paragraph(page, words, colour=theme.MUTED, gap=14)
        for unit in self.units:
            box, choose = labelled(ui, page, unit.name, 280), partial(self.chosen.__setitem__, unit.id)
            dropdown(self.app, box, f"{unit.name} plays as", self.names, self.chosen[unit.id], choose)

    def buttons(self) -> Sequence[Command]:
        return self.confirm("Simulate", self._simulate)

    def _simulate(self) -> None:
        self.playtest.choose_stand_ins(self.chosen)
        self.then()
