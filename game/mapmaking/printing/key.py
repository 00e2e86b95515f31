"""The first page: how the sheets fit together, a rule to check the printer by, and what each terrain does."""

from math import ceil

import numpy as np

from game.mapmaking.masks import count_around
from game.mapmaking.printing.layout import INCH, MARGIN
from game.mapmaking.printing.paper import GREY, WHITE, Paper
from game.mapmaking.printing.sheets import Sheets
from game.render.overlays.terrain import effects, terrains_on
from rules.field.field import Field
from rules.field.squares import YARDS, Square
from rules.field.terrain import Terrain

_ROW, _COLUMN = 28, 170  # of the terrain key
_MOST_TERRAINS = 24


def print_key(paper: Paper, sheets: Sheets) -> None:
    layout, field = sheets.layout, sheets.field
    note = (
        f"{field.width} × {field.height} squares of {YARDS} yards, "
        f"printed at {sheets.options.inches:g} in. a square "
        f"on {len(layout.sheets)} {'sheet' if len(layout.sheets) == 1 else 'sheets'}."
    )
    top = paper.new_page(paper.title, note)
    terrains = terrains_on(field)[:_MOST_TERRAINS]
    columns = int((paper.width - 2 * MARGIN) // _COLUMN)
    room = paper.height - MARGIN - top - 66 - _ROW * ceil(len(terrains) / columns)
    top = _overview(paper, sheets, top, room) + 18
    paper.text(
        "Cut each sheet along its top and left crop marks, and lay it on its neighbours up to their marks.",
        MARGIN,
        top,
        9,
    )
    ticks = [(x, top + 12, x, top + 20) for x in (MARGIN, MARGIN + INCH)]
    paper.lines([*ticks, (MARGIN, top + 16, MARGIN + INCH, top + 16)], 0.8)
    paper.text(
        "This is 1 inch (25.4 mm). If it is not, print again at actual size (100%).",
        MARGIN + INCH + 8,
        top + 19,
        9,
    )
    for number, terrain in enumerate(terrains):
        x, y = MARGIN + number % columns * _COLUMN, top + 38 + number // columns * _ROW
        sheets.art(paper, (*_specimen(field, terrain), 1, 1), (x, y, 22, 22), 64)
        paper.frame((x, y, 22, 22), 0.4)
        paper.text(terrain.name.capitalize(), x + 28, y + 9, 9, "bold", room=_COLUMN - 32)
        paper.text(effects(terrain) or "normal going", x + 28, y + 20, 7.5, colour=GREY, room=_COLUMN - 32)


def _overview(paper: Paper, sheets: Sheets, top: float, room: float) -> float:
    layout, field = sheets.layout, sheets.field
    ratio = min((paper.width - 2 * MARGIN) / layout.size[0], room / layout.size[1])
    box = MARGIN, top, layout.size[0] * ratio, layout.size[1] * ratio
    sheets.art(paper, (0, 0, field.width, field.height), box, 2.4 * ratio * layout.square)
    across, down = layout.step[0] * ratio, layout.step[1] * ratio
    upright = [(MARGIN + n * across, top, MARGIN + n * across, top + box[3]) for n in range(1, layout.columns)]
    level = [(MARGIN, top + n * down, MARGIN + box[2], top + n * down) for n in range(1, layout.rows)]
    paper.lines(upright + level, 1, WHITE)
    paper.frame(box, 0.6)
    for sheet in layout.sheets:
        left, upper, width, height = (length * ratio for length in sheet.box)
        paper.tag(sheet.name, MARGIN + left + width / 2, top + upper + height / 2, min(11, across / 3.2, down / 2))
    return top + box[3]


def _specimen(field: Field, terrain: Terrain) -> Square:
    """The square of it with most of the same around it, which shows its art best."""
    same = field.kinds == field.palette.index(terrain)
    y, x = np.unravel_index((count_around(same, "constant") * same).argmax(), same.shape)
    return int(x), int(y)
