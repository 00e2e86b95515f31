"""The first page: how the sheets fit together, a rule to check the printer by, and what each terrain does."""

import numpy as np

from game.files.distances import length
from game.mapmaking.printing.layout import (
    INCH,
    KEY_COLUMN,
    KEY_ROW,
    MARGIN,
    MOST_TERRAINS,
    OVERLAP,
    key_columns,
    key_height,
)
from game.mapmaking.printing.paper import GREY, WHITE, Paper
from game.mapmaking.printing.sheets import Sheets
from game.render.overlays.terrain import describe_effects, terrains_on
from game.tiles.masks import count_around
from rules.base.words import counted
from rules.field.field import Field
from rules.field.squares import YARDS, Square
from rules.field.terrain import Terrain


def print_key(paper: Paper, sheets: Sheets) -> None:
    layout, field = sheets.layout, sheets.field
    printed = f"printed at {sheets.options.inches:g} in. a square on {counted(len(layout.sheets), 'sheet')}"
    top = paper.new_page(paper.title, f"{_size(field)}, {printed}.")
    room = paper.height - MARGIN - top - 66 - key_height(field, paper.width)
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
        "This is 1 inch (25.4 mm). If it is not, print again at actual size (100%).", MARGIN + INCH + 8, top + 19, 9
    )
    _terrain_key(paper, sheets, top + 38)


def print_handout(paper: Paper, sheets: Sheets) -> None:
    """The whole map, above its key."""
    top, (width, height) = paper.new_page(paper.title, f"{_size(sheets.field)}."), sheets.layout.size
    sheets.print_part(paper, (0, 0, width, height), ((paper.width - width) / 2, top + 8))
    _terrain_key(paper, sheets, top + height + OVERLAP)


def _size(field: Field) -> str:
    return f"{field.width} × {field.height} squares of {length(YARDS)}"


def _terrain_key(paper: Paper, sheets: Sheets, top: float) -> None:
    field, columns = sheets.field, key_columns(paper.width)
    for number, terrain in enumerate(terrains_on(field)[:MOST_TERRAINS]):
        x, y = MARGIN + number % columns * KEY_COLUMN, top + number // columns * KEY_ROW
        sheets.art(paper, (*_specimen(field, terrain), 1, 1), (x, y, 22, 22), 64)
        paper.frame((x, y, 22, 22), 0.4)
        paper.text(terrain.name.capitalize(), x + 28, y + 9, 9, "bold", room=KEY_COLUMN - 32)
        paper.text(describe_effects(terrain) or "normal going", x + 28, y + 20, 7.5, colour=GREY, room=KEY_COLUMN - 32)


def _overview(paper: Paper, sheets: Sheets, top: float, room: float) -> float:
    layout, field = sheets.layout, sheets.field
    ratio = min((paper.width - 2 * MARGIN) / layout.size[0], room / layout.size[1])
    box = MARGIN, top, layout.size[0] * ratio, layout.size[1] * ratio
    sheets.art(paper, (0, 0, field.width, field.height), box, 2.4 * ratio * layout.square)
    sheets.outline_zones(paper, (0, 0, field.width, field.height), (MARGIN, top), ratio * layout.square)
    across, down = layout.step[0] * ratio, layout.step[1] * ratio
    upright = [(MARGIN + n * across, top, MARGIN + n * across, top + box[3]) for n in range(1, layout.columns)]
    level = [(MARGIN, top + n * down, MARGIN + box[2], top + n * down) for n in range(1, layout.rows)]
    paper.lines(upright + level, 1, WHITE)
    paper.frame(box, 0.6)
    for sheet in layout.sheets:
        left, upper, width, height = (each * ratio for each in sheet.box)
        paper.tag(sheet.name, MARGIN + left + width / 2, top + upper + height / 2, min(11, across / 3.2, down / 2))
    return top + box[3]


def _specimen(field: Field, terrain: Terrain) -> Square:
    """The square of it with most of the same around it, which shows its art best."""
    same = field.kinds == field.palette.index(terrain)
    y, x = np.unravel_index((count_around(same, "constant") * same).argmax(), same.shape)
    return int(x), int(y)
