"""Painted ground at one zoom. Rectangles are in pixels from the map's top left corner.

The canvas is only a little larger than its window, since the copy for each frame takes longer from a wider one.
When the view runs off it, it slides on ahead, and the strips that this uncovers are painted.
"""

from collections import deque
from contextlib import suppress
from math import ceil, inf
from typing import NamedTuple
from weakref import finalize

from pygame import Rect, Surface, transform

PIECE = 256  # pixels a side: what changes is painted again in pieces
_AHEAD = 128  # pixels
_LARGEST_STRIP = 2**19  # pixels, in case it is slower than the last
_spare: deque[Surface] = deque(maxlen=2)  # canvases that their caches have done with


class GroundStyle(NamedTuple):
    scale: float  # pixels a square
    players: bool = False
    grid: bool = False
    size: tuple[int, int] = (0, 0)  # of the window
    sketch: bool = False  # it will be seen for a frame or two, so speed matters more than detail
    bare: bool = False  # the art alone, as Tiled exports it: no text, and no repeats of an image layer


class _Patch(NamedTuple):
    """Ground that is right only between two times, because it is animated or has been edited."""

    area: Rect
    since: float
    until: float


class GroundCache:
    def __init__(self, style: GroundStyle) -> None:
        self.style = style
        self._bounds = Rect((0, 0), style.size).inflate(_AHEAD, _AHEAD)
        self._surface = _canvas(self._bounds.size)
        finalize(self, _spare.append, self._surface)
        self._view = Rect()
        self._patches: dict[tuple[int, int], _Patch] = {}  # by piece
        self.painted = Rect()
        self.shown = False  # all of a view, at some time
        self.speed = 0.0  # of its last painting, in pixels a second

    @property
    def edited(self) -> bool:
        """Since it was painted."""
        return any(patch.until == -inf for patch in self._patches.values())

    @property
    def presentable(self) -> bool:
        return self.shown and bool(self.painted) and not self.edited

    def follow(self, view: Rect) -> None:
        """Slides, if it must, so that all of its margin lies the way that the view is going."""
        last, self._view, bounds = self._view, view, self._bounds
        if bounds.contains(view):
            return
        self._bounds = bounds.move(*(_AHEAD * ((view[n] > last[n]) - (view[n] < last[n])) for n in (0, 1)))
        self._bounds.clamp_ip(view.inflate(2 * (bounds.width - view.width), 2 * (bounds.height - view.height)))
        self.painted = self.painted.clip(self._bounds)
        self._patches = {key: patch for key, patch in self._patches.items() if patch.area.colliderect(self.painted)}
        if self.painted:
            self._surface.scroll(bounds.x - self._bounds.x, bounds.y - self._bounds.y)

    def slot(self, area: Rect) -> Surface:
        return part(self._surface, self._bounds, area)

    def next_area(self, seconds: float, now: float) -> Rect | None:
        """What to paint: as wide a strip as there is time for while any of the view is missing, and then a patch."""
        if not self.painted.contains(self._view):
            return self._next_strip(min(max(PIECE**2, seconds * self.speed), _LARGEST_STRIP))
        stale = [(patch.until, key) for key, patch in self._in_view() if not patch.since <= now < patch.until]
        return self._patches.pop(min(stale)[1]).area.clip(self.painted) if stale else None

    def keep(self, area: Rect, since: float, until: float) -> None:
        self.painted = self.painted.union(area) if self.painted else area
        self.shown |= self.painted.contains(self._view)
        for piece in pieces(area, PIECE) if until < inf else ():
            new = _Patch(piece.clip(area), since, until)
            old = self._patches.get(piece.topleft, new)
            self._patches[piece.topleft] = _Patch(
                old.area.union(new.area), max(old.since, since), min(old.until, until)
            )

    def mark_edited(self, area: Rect) -> None:
        if area := area.clip(self.painted):
            self.keep(area, -inf, -inf)

    def due(self) -> float:
        return min((patch.until for _, patch in self._in_view()), default=inf)

    def stretch(self, target: Surface, view: Rect, scale: float) -> Rect:
        """Shows what it can of a view at another scale, and says how much that was."""
        ratio = scale / self.style.scale
        if shown := _scaled(self.painted, ratio).clip(view):
            here = _scaled(shown, 1 / ratio)
            here = Rect(here.topleft, (max(here.width, 1), max(here.height, 1))).clamp(self.painted).clip(self.painted)
            stretch(self.slot(here), part(target, view, shown))
        return shown

    def _next_strip(self, pixels: float) -> Rect:
        """From the middle out. In a new canvas, what is out of sight can wait, for another zoom may well come next."""
        view, painted = self._view, self.painted
        if not painted.colliderect(view):
            self.painted, self._patches = Rect(), {}
            return Rect(0, 0, view.width, ceil(pixels / view.width)).move_to(center=view.center).clip(view)
        across, down = ceil(pixels / painted.height), ceil(pixels / painted.width)
        sides = (
            (painted.left - view.left, Rect(painted.left - across, painted.top, across, painted.height)),
            (view.right - painted.right, Rect(painted.topright, (across, painted.height))),
            (painted.top - view.top, Rect(painted.left, painted.top - down, painted.width, down)),
            (view.bottom - painted.bottom, Rect(painted.bottomleft, (painted.width, down))),
        )
        strip = max(sides, key=lambda side: side[0])[1]
        return strip.clip(self._bounds if self.shown else view.union(painted))

    def _in_view(self) -> list[tuple[tuple[int, int], _Patch]]:
        return [(key, patch) for key, patch in self._patches.items() if patch.area.colliderect(self._view)]


def _canvas(size: tuple[int, int]) -> Surface:
    """A used one if it can be, since new memory takes a third as long to touch as to paint."""
    with suppress(IndexError):
        while (spare := _spare.pop()).size != size:
            pass
        return spare
    return Surface(size, 0, 32)


def pieces(view: Rect, side: int) -> list[Rect]:
    """The squares of a grid that cover the view."""
    lefts = range(view.left // side * side, view.right, side)
    return [Rect(x, y, side, side) for y in range(view.top // side * side, view.bottom, side) for x in lefts]


def around(inner: Rect, outer: Rect) -> list[Rect]:
    """What is left of `outer` without `inner`."""
    if not inner:
        return [outer]
    strips = (
        Rect(outer.left, outer.top, outer.width, inner.top - outer.top),
        Rect(outer.left, inner.bottom, outer.width, outer.bottom - inner.bottom),
        Rect(outer.left, inner.top, inner.left - outer.left, inner.height),
        Rect(inner.right, inner.top, outer.right - inner.right, inner.height),
    )
    return [strip for strip in strips if strip]


def part(target: Surface, view: Rect, area: Rect) -> Surface:
    """Where an area of the view is, on a target that shows the view."""
    return target.subsurface(area.move(-view.x, -view.y))


def stretch(source: Surface, target: Surface) -> None:
    if (source.get_bitsize(), source.get_masks()) == (target.get_bitsize(), target.get_masks()):
        transform.scale(source, target.size, target)
    else:
        target.blit(transform.scale(source, target.size))


def _scaled(area: Rect, ratio: float) -> Rect:
    left, top = round(area.left * ratio), round(area.top * ratio)
    return Rect(left, top, round(area.right * ratio) - left, round(area.bottom * ratio) - top)
