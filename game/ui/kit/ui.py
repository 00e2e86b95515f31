"""What a screen draws on. It works in points, and notes what each part of the picture does when clicked."""

from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from math import ceil
from typing import Literal

import pygame
from msgspec import Struct
from pygame import Rect, Surface

from game.render import text, theme
from game.render.text import Weight
from game.render.theme import Colour
from game.ui.kit import icons, shapes
from game.ui.kit.box import Box
from game.ui.kit.entry import Entry

Handler = Callable[[], object]
Align = Literal["left", "centre", "right"]
NOWHERE = (-1, -1)


class Hotspot(Struct):
    """A part of the window that takes the pointer. Positions given to `drag` are in points."""

    box: Rect
    label: str = ""
    click: Handler | None = None
    tip: str = ""
    drag: Callable[[tuple[int, int]], object] | None = None
    wheel: Callable[[float], object] | None = None
    entry: Entry | None = None


class InputMap(Struct):
    """All that has been drawn that answers to input, topmost last."""

    hotspots: list[Hotspot] = []
    keys: dict[str, Handler] = {}
    entries: list[Entry] = []
    words: list[str] = []

    def add(self, other: "InputMap") -> None:
        self.hotspots += other.hotspots
        self.keys |= other.keys
        self.entries += other.entries
        self.words += other.words


class Ui:
    def __init__(self, surface: Surface, density: float = 1) -> None:
        self.frame = InputMap()
        self.pointer = NOWHERE
        self.focus: Entry | None = None
        self.changes = 0  # counts whatever may alter a panel, which moving the pointer past it does not
        self.intact: Surface | None = None  # the last frame, if nothing was drawn over its panels
        self._panels: dict[str, tuple[Hashable, Surface, InputMap]] = {}
        self.begin(surface, density)

    def begin(self, surface: Surface, density: float) -> None:
        """A Retina screen, with a `density` of 2, has the same layout as any other, in twice the pixels."""
        self.surface = surface
        self.scale = density * theme.ui_scale((round(surface.width / density), round(surface.height / density)))
        self.frame = InputMap()
        self.needs_layout = False  # something turned out another size than was allowed for it: draw again
        self.floor = self.window.bottom - 44  # notices stand above it, clear of the screen's bars
        self._clip = self.window
        surface.set_clip(None)

    @property
    def window(self) -> Box:
        return Box(0, 0, ceil(self.surface.width / self.scale), ceil(self.surface.height / self.scale))

    def px(self, points: float) -> int:
        return round(points * self.scale)

    def pixels(self, box: Rect) -> Rect:
        left, top = self.px(box.x), self.px(box.y)
        return Rect(left, top, self.px(box.right) - left, self.px(box.bottom) - top)

    def points(self, pixel: tuple[float, float]) -> tuple[int, int]:
        return int(pixel[0] // self.scale), int(pixel[1] // self.scale)

    def box_of(self, pixels: Rect) -> Box:
        return Box(self.points(pixels.topleft), self.points(pixels.size))

    def fill(self, box: Rect, colour: Colour, radius: int = 0) -> None:
        if self.visible(box):
            shapes.rounded(self.surface, self.pixels(box), colour, self.px(radius))

    def outline(self, box: Rect, colour: Colour, radius: int = 0, line: float = 1) -> None:
        shapes.rounded(self.surface, self.pixels(box), colour, self.px(radius), self.px(line))

    def bordered(self, box: Rect, face: Colour, border: Colour, radius: int, line: float = 1) -> None:
        self.fill(box, face, radius)
        self.outline(box, border, radius, line)

    def icon(self, box: Rect, name: str, colour: Colour = theme.INK, size: int = 16) -> None:
        self.picture(box, icons.icon(name, self.px(size), colour))

    def picture(self, box: Rect, picture: Surface) -> None:
        """At its own size in pixels, in the middle of the box."""
        self.surface.blit(picture, picture.get_rect(center=self.pixels(box).center))

    def width(self, words: str, size: int = theme.BODY, weight: Weight = "regular") -> int:
        return int(text.measure(words, self.px(size), weight) / self.scale) + 2

    def text(
        self,
        box: Rect,
        words: str,
        size: int = theme.BODY,
        colour: Colour = theme.INK,
        weight: Weight = "regular",
        align: Align = "left",
    ) -> None:
        """One line, halfway down the box, and shortened to fit it."""
        self.frame.words.append(words)
        if not self.visible(box):
            return
        rect = self.pixels(box)
        line = text.render(words, self.px(size), colour, weight, rect.w)
        spare = rect.w - line.width
        x = rect.x + {"left": 0, "centre": spare // 2, "right": spare}[align]
        self.surface.blit(line, (x, rect.y + (rect.h - line.height) // 2))

    def text_at_right(
        self,
        line: Box,
        words: str,
        size: int = theme.BODY,
        colour: Colour = theme.INK,
        weight: Weight = "regular",
        gap: int = 6,
    ) -> None:
        """Cuts as much from the right of the line as the text needs."""
        self.text(line.cut_right(self.width(words, size, weight), gap), words, size, colour, weight)

    def wrap(
        self, words: str, width: int, size: int = theme.BODY, weight: Weight = "regular", most: int = 0
    ) -> tuple[str, ...]:
        lines = text.wrap(words, self.px(size), self.px(width) - 1, weight)
        return text.at_most(lines, most) if most else lines

    def paragraph_height(self, words: str, width: int, size: int = theme.BODY) -> int:
        return len(self.wrap(words, width, size)) * (size + 5) if words else 0

    def paragraph(
        self,
        page: Box,
        words: str,
        size: int = theme.BODY,
        colour: Colour = theme.INK,
        weight: Weight = "regular",
        gap: int = 0,
        most: int = 0,
    ) -> None:
        """Wrapped text, cut from the top of the page. With `most`, it is shortened to that many lines."""
        if words:
            for line in self.wrap(words, page.w, size, weight, most):
                self.text(page.cut_top(size + 5), line, size, colour, weight)
            page.cut_top(gap)

    def text_block(self, box: Box, words: str, size: int = theme.BODY, colour: Colour = theme.INK) -> None:
        """As many lines as the box holds, halfway down it."""
        lines = self.wrap(words, box.w, size, most=max(1, box.h // (size + 2)))
        step = min(size + 5, box.h // len(lines))
        block = box.centred(box.w, step * len(lines))
        for line in lines:
            self.text(block.cut_top(step), line, size, colour)

    def visible(self, box: Rect) -> bool:
        return bool(self._clip.colliderect(box))

    def hovered(self, box: Rect) -> bool:
        return bool(box.collidepoint(self.pointer) and self._clip.collidepoint(self.pointer))

    def hotspot(self, spot: Hotspot) -> None:
        spot.box = spot.box.clip(self._clip)
        self.frame.hotspots.append(spot)

    def panel(self, box: Box, colour: Colour = theme.PANEL, radius: int = 0) -> None:
        """A background that clicks do not pass through. A rounded one floats, so it has an edge."""
        self.fill(box, colour, radius)
        if radius:
            self.outline(box, theme.LINE, radius)
        self.hotspot(Hotspot(box))

    def bind(self, key: str, handler: Handler | None) -> None:
        """For this frame. The last to be drawn has the key."""
        if key and handler:
            self.frame.keys[key] = handler

    @contextmanager
    def clipped(self, box: Rect) -> Iterator[None]:
        outer = self._clip
        self._clip = outer.clip(box)
        self.surface.set_clip(self.pixels(self._clip))
        try:
            yield
        finally:
            self._clip = outer
            self.surface.set_clip(self.pixels(outer))

    def cached_panel(self, name: str, box: Box, draw: Callable[[Box], None], alone: bool = False) -> None:
        """Draws an opaque panel, or reuses its pixels while only the field beside it is moving.

        One that is `alone`, with nothing else of its screen drawn under or over it, is simply left there.
        """
        rect = self.pixels(box).clip(self.surface.get_rect())
        key = self.changes, tuple(rect), self.hovered(box) and self.pointer
        if name in self._panels and self._panels[name][0] == key:
            if not (alone and self.intact is self.surface):
                self.surface.blit(self._panels[name][1], rect)
        else:
            frame = self._drawn_apart(box, draw)
            self._panels[name] = key, self.surface.subsurface(rect).copy(), frame
        self.frame.add(self._panels[name][2])

    def _drawn_apart(self, box: Box, draw: Callable[[Box], None]) -> InputMap:
        """Its layout settles here, so that the field beside it need not be drawn twice."""
        outer, needs_layout = self.frame, self.needs_layout
        try:
            for _ in range(3):  # one list may move another
                self.frame, self.needs_layout = InputMap(), False
                with self.clipped(box):
                    draw(box.copy())
                if not self.needs_layout:
                    break
            return self.frame
        finally:
            self.frame, self.needs_layout = outer, self.needs_layout or needs_layout

    def dim(self) -> None:
        shade = Surface((self.surface.width, 1), 0, self.surface)
        shade.fill((96, 96, 104))
        rows = [(shade, (0, y)) for y in range(self.surface.height)]
        self.surface.fblits(rows, pygame.BLEND_RGB_MULT)  # many times faster than a blended fill

    def hotspots_at(self, point: tuple[int, int]) -> list[Hotspot]:
        return [spot for spot in reversed(self.frame.hotspots) if spot.box.collidepoint(point)]
