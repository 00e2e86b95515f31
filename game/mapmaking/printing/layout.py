"""How a map is shared out among sheets of paper. Lengths are in points, 72 to the inch."""

from math import ceil, prod

from msgspec import Struct
from reportlab.lib import pagesizes

from game.render.overlays.terrain import terrains_on
from rules.base.errors import BadInput, suggestion
from rules.base.names import fold
from rules.field.field import Field
from rules.field.zoning import block_name

INCH = 72
MARGIN = INCH / 2  # printers cannot reach the edge, and the crop marks need room
OVERLAP = INCH / 4
MOST_SHEETS = 1000
HEADING = 44  # the room that a page's heading takes
KEY_ROW, KEY_COLUMN = 28, 170  # of the terrain key
MOST_TERRAINS = 24
PAPERS: dict[str, tuple[float, float]] = {
    name: getattr(pagesizes, name.upper())
    for name in ("a5", "a4", "a3", "a2", "a1", "a0", "letter", "legal", "tabloid")
}


class PrintOptions(Struct, frozen=True):
    paper: str = "a4"
    inches: float = 1.0  # a square
    grid: bool = True
    storyteller: bool = False  # whether it shows what is for the Storyteller alone
    fit: bool = False  # the whole map on one page, whatever size that makes a square


class PaperSheet(Struct, frozen=True):
    column: int
    row: int
    box: tuple[float, float, float, float]  # of the map, overlap included: left, top, width, height

    @property
    def name(self) -> str:
        return block_name(self.column, self.row)


class Layout:
    """The paper is turned whichever way takes fewer sheets, or gives a fitted map larger squares."""

    def __init__(self, field: Field, options: PrintOptions) -> None:
        if fold(options.paper) not in PAPERS:
            raise BadInput(f'There is no paper "{options.paper}".{suggestion(options.paper, PAPERS)}')
        if not options.fit and not 0.02 <= options.inches <= 6:
            raise BadInput(f"A square is printed from 0.02 to 6 inches across, not {options.inches:g}.")
        short, long = PAPERS[fold(options.paper)]
        pages = (short, long), (long, short)
        if options.fit:
            self.square, self.page = max((_fitted(field, page), page) for page in pages)
            self.size = field.width * self.square, field.height * self.square
        else:
            self.square = options.inches * INCH
            self.size = field.width * self.square, field.height * self.square
            self.page = min(pages, key=lambda page: prod(self._grid(page)))
        self.columns, self.rows = self._grid(self.page)
        if (count := self.columns * self.rows) > MOST_SHEETS:
            raise BadInput(
                f"At {options.inches:g} inch a square this map takes {count:,} sheets, past the limit of "
                f"{MOST_SHEETS:,}. Print it at fewer inches a square."
            )
        self.step = self.page[0] - 2 * MARGIN - OVERLAP, self.page[1] - 2 * MARGIN - OVERLAP
        self.sheets = [self.sheet(column, row) for row in range(self.rows) for column in range(self.columns)]

    def sheet(self, column: int, row: int) -> PaperSheet:
        left, top = column * self.step[0], row * self.step[1]
        width = min(self.step[0] + OVERLAP, self.size[0] - left)
        height = min(self.step[1] + OVERLAP, self.size[1] - top)
        return PaperSheet(column, row, (left, top, width, height))

    def _grid(self, page: tuple[float, float]) -> tuple[int, int]:
        columns, rows = (
            max(1, ceil((length - OVERLAP) / (side - 2 * MARGIN - OVERLAP) - 1e-9))
            for length, side in zip(self.size, page, strict=True)
        )
        return columns, rows


def key_height(field: Field, page_width: float) -> float:
    return KEY_ROW * ceil(min(len(terrains_on(field)), MOST_TERRAINS) / key_columns(page_width))


def key_columns(page_width: float) -> int:
    return int((page_width - 2 * MARGIN) // KEY_COLUMN)


def _fitted(field: Field, page: tuple[float, float]) -> float:
    """The largest square that leaves room for a heading and the terrain key."""
    height = page[1] - 2 * MARGIN - HEADING - OVERLAP - key_height(field, page[0])
    return min((page[0] - 2 * MARGIN) / field.width, max(height, INCH) / field.height)
