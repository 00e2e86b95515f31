"""Choosing each side's colour and emblem."""

from functools import partial

from msgspec.structs import replace

from game.render import theme
from game.render.pens import WHITE
from game.render.units.banners import banner
from game.render.units.sprites import figure
from game.render.units.tokens import emblem_sign
from game.session.session import Session
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Dialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import card, heading
from rules.actions.settings import SetHeraldry
from rules.model.sides import COLOURS, EMBLEMS, Heraldry
from rules.views.view import view_of


class HeraldryDialog(Dialog):
    """Each click takes effect at once, and can be undone."""

    heading = "Colours and emblems"
    width = 700

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session = session

    def body(self, ui: Ui, page: Box) -> None:
        for side, heraldry in view_of(self.session.battle).heraldry.items():
            heading(ui, page, side)
            self._side(ui, page.cut_top(76, 12), side, heraldry)

    def _side(self, ui: Ui, box: Box, side: str, heraldry: Heraldry) -> None:
        ui.picture(box.cut_left(48), banner(heraldry, ui.px(72), "", WHITE))
        ui.picture(box.cut_left(52, 8), figure("sword", theme.side_colour(heraldry), ui.px(54), "stand", False)[0])
        change = SetHeraldry(side=side)
        for cell, colour in zip(box.cut_top(35, 6).columns(len(COLOURS), 4), COLOURS, strict=True):
            choose = partial(self.session.submit, replace(change, colour=colour))
            card(ui, cell, f"{side}: {colour}", choose, chosen=colour == heraldry.colour, tip=colour.title())
            ui.fill(cell.padded(5), theme.SIDES[colour], 4)
        for cell, emblem in zip(box.columns(len(EMBLEMS), 4), EMBLEMS, strict=True):
            choose = partial(self.session.submit, replace(change, emblem=emblem))
            card(ui, cell, f"{side}: {emblem}", choose, chosen=emblem == heraldry.emblem, tip=emblem.title())
            ui.picture(cell, emblem_sign(emblem, ui.px(22), theme.INK))
