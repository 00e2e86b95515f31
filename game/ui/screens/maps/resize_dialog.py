"""Asking for a map's new size."""

from functools import partial
from itertools import product

from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.resizing import SMALLEST, resized
from game.render import theme
from game.tiles.canvas import TileRange
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.entry import Entry
from game.ui.kit.layout import grid
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, heading, option_buttons
from game.ui.screens.maps.number_entries import draw_entries, whole_number
from rules.base.limits import MAP_SIDE

_NAMES = ("North-west", "North", "North-east", "West", "Middle", "East", "South-west", "South", "South-east")
ANCHORS = dict(zip(_NAMES, ((x, y) for y, x in product((0, 0.5, 1), repeat=2)), strict=True))


def resize(app: Host, draft: MapDraft, box: TileRange) -> None:
    if box != draft.canvas.box:
        app.start_job("Resizing the map", lambda job: resized(draft, box), lambda make: make())


class ResizeDialog(Dialog):
    heading = "Resize the map"

    def __init__(self, app: Host, draft: MapDraft) -> None:
        super().__init__(app)
        self.draft, field = draft, draft.map.field
        self.sizes = {"Width": Entry(str(field.width)), "Height": Entry(str(field.height))}
        self.anchor = ANCHORS["Middle"]
        app.focus(self.sizes["Width"])

    def body(self, ui: Ui, page: Box) -> None:
        draw_entries(ui, page, self.sizes, ", in squares")
        heading(ui, page, "The part that stays put")
        option_buttons(ui, grid(page, 9, 3, ROW, 4), ANCHORS, self.anchor, partial(setattr, self, "anchor"), 13)
        page.cut_top(6)
        words = "Units, zones and events stay on their ground. A unit that is cut off deploys in its side's zone."
        ui.paragraph(page, words, 13, theme.MUTED)

    def buttons(self) -> list[Command]:
        return self.confirm("Resize", self._resize)

    def _resize(self) -> None:
        canvas, field = self.draft.canvas, self.draft.map.field
        width, height = (
            tiles if (squares := self._typed(name)) == now else max(1, round(squares / self.draft.tile_size))
            for name, now, tiles in (("Width", field.width, canvas.width), ("Height", field.height, canvas.height))
        )
        left, top = int((canvas.width - width) * self.anchor[0]), int((canvas.height - height) * self.anchor[1])
        resize(self.app, self.draft, (left, top, left + width, top + height))

    def _typed(self, name: str) -> int:
        return whole_number(self.sizes, name, SMALLEST, MAP_SIDE)
