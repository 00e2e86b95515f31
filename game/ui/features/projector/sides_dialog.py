"""Asking which side is the players', before they are first shown the battle."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Handler, Ui
from rules.actions.settings import SetPlayers
from rules.base.names import fold

LIKELY_NAMES = ("players", "the players", "player", "pcs", "the pcs")


class SidesDialog(Dialog):
    """One click answers. No side has a key, so that a hasty Enter cannot show the enemy's secrets."""

    heading = "Which side is the players'?"

    def __init__(self, app: Host, session: Session, then: Handler) -> None:
        self.session = session
        super().__init__(app)
        self.then = then

    def body(self, ui: Ui, page: Box) -> None:
        words = "They will see its hidden units and its numbers. The Projector menu can add more sides."
        ui.paragraph(page, words, colour=theme.MUTED, gap=12)
        for side in self.session.battle.sides:
            likely = fold(side.name) in LIKELY_NAMES
            choose = partial(self._choose, side.name)
            Command(side.name, choose, icon="check" if likely else "", on=likely).draw(ui, page.cut_top(40, 8))

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.cancel), Command("None: show no secrets", self._choose)]

    def _choose(self, *sides: str) -> None:
        self.close()
        self.session.submit(SetPlayers(sides=sides), then=self.then)
