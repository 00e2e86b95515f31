"""The map's own sheets, each with its crop marks and the numbers of its squares."""

from collections.abc import Iterator
from math import ceil, floor, prod, sqrt

from pygame import Surface

from game.files.battlemap import BattleMap
from game.files.tiled.survey import Survey
from game.mapmaking.printing.layout import INCH, MARGIN, Layout, PaperSheet, PrintOptions
from game.mapmaking.printing.paper import GREY, Paper, PaperRect
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.ground.changes import ChangedGroundArt
from game.render.ground.earthworks import draw_earthworks
from game.tiles.masks import edges_of
from rules.model.battle import Battle, with_terrain

_DOTS = (100, 220)  # an inch, at least and at most: between these the art is printed pixel for pixel
_MOST_ON_A_PAGE, _MOST_IN_ALL = 16e6, 220e6  # pixels, which bound the memory that it takes
_ZONE = (255, 214, 90)
_MARK, _GAP = 12, 3  # a crop mark's length, and its distance from the map


class Sheets:
    def __init__(self, battle_map: BattleMap, battle: Battle | None, options: PrintOptions) -> None:
        base = battle_map.field if options.storyteller else Survey(battle_map.tiled, players=True).field
        self.field = with_terrain(base, battle.terrain if battle else ())
        self.layout, self.options = Layout(self.field, options), options
        self._zones = [
            (zone, sorted(edges_of(zone.squares))) for zone in base.zones if zone.kind == "zone" and zone.squares
        ]
        self._ground, self._changed_ground, self._battle = Ground(battle_map), ChangedGroundArt(battle_map), battle
        self._labels = [label for label in battle_map.labels if options.storyteller or not label.secret]
        inches, affordable = self.layout.square / INCH, INCH * sqrt(_MOST_IN_ALL / prod(self.layout.size))
        self._scale = inches * max(min(battle_map.square_pixels[0] / inches, _DOTS[1], affordable), _DOTS[0])

    def art(self, paper: Paper, squares: PaperRect, box: PaperRect, scale: float) -> None:
        """Prints a part of the map, painted at `scale` pixels a square, in a box of the page."""
        scale = min(scale, sqrt(_MOST_ON_A_PAGE / squares[2] / squares[3]))
        left, top = floor(squares[0] * scale), floor(squares[1] * scale)
        width = ceil((squares[0] + squares[2]) * scale) - left
        height = ceil((squares[1] + squares[3]) * scale) - top
        middle = (left + width / 2) / scale, (top + height / 2) / scale
        camera = Camera((0, 0, width, height), middle, scale)
        surface = Surface((width, height), 0, 32)
        self._ground.draw(surface, camera, players=not self.options.storyteller, exact=True)
        if (battle := self._battle) and battle.terrain:
            self._changed_ground.draw_changes(surface, camera, battle.field, dict(battle.terrain))
        if battle and battle.earthworks:
            draw_earthworks(surface, camera, battle.earthworks)
        dot = box[2] / squares[2] / scale
        x, y = box[0] + (left - squares[0] * scale) * dot, box[1] + (top - squares[1] * scale) * dot
        with paper.clipped(box):
            paper.picture(surface, (x, y, width * dot, height * dot))

    def print(self, paper: Paper, sheet: PaperSheet) -> None:
        paper.new_page()
        self.print_part(paper, sheet.box, (MARGIN, MARGIN))
        self._crop_marks(paper, sheet)
        self._caption(paper, sheet)

    def print_part(self, paper: Paper, part: PaperRect, at: tuple[float, float]) -> None:
        """`part` is in points from the corner of the whole printed map."""
        square, (left, top, width, height) = self.layout.square, part
        box, squares = (*at, width, height), (left / square, top / square, width / square, height / square)
        self.art(paper, squares, box, self._scale)
        xs, ys = self._grid_lines(left, width, at[0]), self._grid_lines(top, height, at[1])
        with paper.clipped(box):
            if self.options.grid and square > INCH / 10:
                upright = [(x, at[1], x, at[1] + height) for x in xs.values()]
                paper.lines(upright + [(at[0], y, at[0] + width, y) for y in ys.values()], 0.5, alpha=0.4)
            self.outline_zones(paper, squares, at, square)
            for words, place in self._names():
                x, y = place[0] * square - left, place[1] * square - top
                if -200 < x < width + 200 and -20 < y < height + 20:
                    paper.tag(words, at[0] + x, at[1] + y, min(12, max(6, square / 4)))
        self._number_squares(paper, xs, ys, box)

    def outline_zones(self, paper: Paper, squares: PaperRect, at: tuple[float, float], square: float) -> None:
        """Those within a part of the map, which is printed at `at` with squares of this size."""
        left, top, width, height = squares
        x, y = at[0] - left * square, at[1] - top * square
        lines = [
            (x + x0 * square, y + y0 * square, x + x1 * square, y + y1 * square)
            for _, rim in self._zones
            for x0, y0, x1, y1 in rim
            if left <= x1 and x0 <= left + width and top <= y1 and y0 <= top + height
        ]
        thickness = min(2.5, max(0.7, square / 10))
        paper.lines(lines, 2 * thickness)
        paper.lines(lines, thickness, _ZONE)

    def _names(self) -> Iterator[tuple[str, tuple[float, float]]]:
        """Each label, and each zone's name, which is halfway along its top."""
        yield from ((label.text, label.at) for label in self._labels)
        for zone, rim in self._zones:
            top = min(edge[1] for edge in rim)
            xs = [x for x0, y0, x1, y1 in rim if y0 == y1 == top for x in (x0, x1)]
            if zone.name:
                yield zone.name, ((min(xs) + max(xs)) / 2, max(top, 10 / self.layout.square))

    def _grid_lines(self, start: float, length: float, at: float) -> dict[int, float]:
        """Where on the page each column, or each row, of this stretch of the map begins."""
        square = self.layout.square
        numbers = range(floor(start / square), ceil((start + length) / square) + 1)
        return {number: at + number * square - start for number in numbers}

    def _number_squares(self, paper: Paper, xs: dict[int, float], ys: dict[int, float], box: PaperRect) -> None:
        half = self.layout.square / 2
        every = next((step for step in (1, 5, 10, 50, 100) if step * half >= 9), 500)
        margin = min(half, 8) - 1
        for column, x in xs.items():
            if not column % every and margin < x + half - box[0] < box[2] - margin:
                paper.text(str(column), x + half, box[1] - 5, 7, colour=GREY, align=0.5)
        for row, y in ys.items():
            if not row % every and margin < y + half - box[1] < box[3] - margin:
                paper.text(str(row), box[0] - 4, y + half + 2.5, 7, colour=GREY, align=1)

    def _crop_marks(self, paper: Paper, sheet: PaperSheet) -> None:
        """At the sheet's own edges. The strip beyond the right and bottom ones goes under the next sheet."""
        layout, (_, _, width, height) = self.layout, sheet.box
        right = MARGIN + (layout.step[0] if sheet.column + 1 < layout.columns else width)
        bottom = MARGIN + (layout.step[1] if sheet.row + 1 < layout.rows else height)
        starts_x, starts_y = ((MARGIN - _GAP - _MARK, MARGIN + length + _GAP) for length in (width, height))
        upright = [(x, y, x, y + _MARK) for x in (MARGIN, right) for y in starts_y]
        paper.lines(upright + [(x, y, x + _MARK, y) for y in (MARGIN, bottom) for x in starts_x], 0.5)

    def _caption(self, paper: Paper, sheet: PaperSheet) -> None:
        layout, baseline = self.layout, MARGIN + sheet.box[3] + 14
        words = [f"Sheet {sheet.name}"]
        if sheet.column + 1 < layout.columns:
            words.append(f"{layout.sheet(sheet.column + 1, sheet.row).name} to the right")
        if sheet.row + 1 < layout.rows:
            words.append(f"{layout.sheet(sheet.column, sheet.row + 1).name} below")
        paper.text(" · ".join([*words, paper.title]), MARGIN + 6, baseline, 8, colour=GREY, room=layout.step[0] - 12)
