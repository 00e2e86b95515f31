"""The map's own sheets, each with its crop marks and the numbers of its squares."""

from math import ceil, floor

from pygame import Surface

from game.files.battlemap import BattleMap
from game.files.tiled.survey import Survey
from game.mapmaking.printing.layout import INCH, MARGIN, Layout, Page, PrintOptions
from game.mapmaking.printing.paper import GREY, Paper, PaperRect
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.ground.changes import Patches
from rules.model.battle import Battle, laid_over

_DOTS = (100, 220)  # an inch, at least and at most: between these the art is printed pixel for pixel
_MARK, _GAP = 12, 3  # a crop mark's length, and its distance from the map


class Sheets:
    def __init__(self, battle_map: BattleMap, battle: Battle | None, layout: Layout, options: PrintOptions) -> None:
        self.layout, self.options = layout, options
        base = battle_map.field if options.storyteller else Survey(battle_map.tiled, players=True).field
        self.field = laid_over(base, battle.terrain if battle else ())
        self._ground, self._patches, self._battle = Ground(battle_map), Patches(battle_map), battle
        self._labels = [label for label in battle_map.labels if options.storyteller or not label.secret]
        dots = min(max(battle_map.square_pixels[0] / options.inches, _DOTS[0]), _DOTS[1])
        self._scale = dots * options.inches

    def art(self, paper: Paper, squares: PaperRect, box: PaperRect, scale: float) -> None:
        """Prints a part of the map, painted at `scale` pixels a square, in a box of the page."""
        left, top = floor(squares[0] * scale), floor(squares[1] * scale)
        width = ceil((squares[0] + squares[2]) * scale) - left
        height = ceil((squares[1] + squares[3]) * scale) - top
        middle = (left + width / 2) / scale, (top + height / 2) / scale
        camera = Camera((0, 0, width, height), middle, scale)
        surface = Surface((width, height), 0, 32)
        self._ground.draw(surface, camera, players=not self.options.storyteller, exact=True)
        if (battle := self._battle) and battle.terrain:
            self._patches.draw_changes(surface, camera, battle.field, dict(battle.terrain))
        if battle and battle.earthworks:
            self._patches.draw_earthworks(surface, camera, dict(battle.earthworks))
        dot = box[2] / squares[2] / scale
        x, y = box[0] + (left - squares[0] * scale) * dot, box[1] + (top - squares[1] * scale) * dot
        with paper.clipped(box):
            paper.picture(surface, (x, y, width * dot, height * dot))

    def print(self, paper: Paper, sheet: Page) -> None:
        paper.new_page()
        square, (left, top, width, height) = self.layout.square, sheet.box
        box = MARGIN, MARGIN, width, height
        self.art(paper, (left / square, top / square, width / square, height / square), box, self._scale)
        xs, ys = self._grid_lines(left, width), self._grid_lines(top, height)
        with paper.clipped(box):
            if self.options.grid and square > INCH / 10:
                upright = [(x, MARGIN, x, MARGIN + height) for x in xs.values()]
                paper.lines(upright + [(MARGIN, y, MARGIN + width, y) for y in ys.values()], 0.5, alpha=0.4)
            for label in self._labels:
                x, y = label.at[0] * square - left, label.at[1] * square - top
                if -200 < x < width + 200 and -20 < y < height + 20:
                    paper.tag(label.text, MARGIN + x, MARGIN + y, min(12, max(6, square / 4)))
        self._number_squares(paper, xs, ys, box)
        self._crop_marks(paper, sheet)
        self._caption(paper, sheet)

    def _grid_lines(self, start: float, length: float) -> dict[int, float]:
        """Where on the page each column, or each row, of this stretch of the map begins."""
        square = self.layout.square
        numbers = range(floor(start / square), ceil((start + length) / square) + 1)
        return {number: MARGIN + number * square - start for number in numbers}

    def _number_squares(self, paper: Paper, xs: dict[int, float], ys: dict[int, float], box: PaperRect) -> None:
        half = self.layout.square / 2
        every = next(step for step in (1, 5, 10, 50) if step * half >= 9)
        for column, x in xs.items():
            if not column % every and 8 < x + half - MARGIN < box[2] - 8:
                paper.text(str(column), x + half, MARGIN - 5, 7, colour=GREY, align=0.5)
        for row, y in ys.items():
            if not row % every and 6 < y + half - MARGIN < box[3] - 6:
                paper.text(str(row), MARGIN - 4, y + half + 2.5, 7, colour=GREY, align=1)

    def _crop_marks(self, paper: Paper, sheet: Page) -> None:
        """At the sheet's own edges. The strip beyond the right and bottom ones goes under the next sheet."""
        layout, (_, _, width, height) = self.layout, sheet.box
        right = MARGIN + (layout.step[0] if sheet.column + 1 < layout.columns else width)
        bottom = MARGIN + (layout.step[1] if sheet.row + 1 < layout.rows else height)
        starts_x, starts_y = ((MARGIN - _GAP - _MARK, MARGIN + length + _GAP) for length in (width, height))
        upright = [(x, y, x, y + _MARK) for x in (MARGIN, right) for y in starts_y]
        paper.lines(upright + [(x, y, x + _MARK, y) for y in (MARGIN, bottom) for x in starts_x], 0.5)

    def _caption(self, paper: Paper, sheet: Page) -> None:
        layout, baseline = self.layout, MARGIN + sheet.box[3] + 14
        words = [f"Sheet {sheet.name}"]
        if sheet.column + 1 < layout.columns:
            words.append(f"{layout.sheet(sheet.column + 1, sheet.row).name} to the right")
        if sheet.row + 1 < layout.rows:
            words.append(f"{layout.sheet(sheet.column, sheet.row + 1).name} below")
        paper.text(" · ".join([*words, paper.title]), MARGIN + 6, baseline, 8, colour=GREY, room=layout.step[0] - 12)
