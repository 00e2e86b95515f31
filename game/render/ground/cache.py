"""Painted ground at one zoom. Rectangles are in pixels from the map's top left corner.

The canvas is a little larger than its window. It wraps round from bottom to top, and slides sideways a whole
piece at a time, so a frame is at most two copies of whole rows, which is the quickest kind.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from math import ceil, inf
from typing import NamedTuple
from weakref import finalize

from pygame import Rect, Surface, transform

PIECE = 256
_FAR = 4  # pixels a square
_MOST_SMALL_EDITS = 4
_spare: deque[Surface] = deque(maxlen=2)  # canvases that their caches have done with


class GroundStyle(NamedTuple):
    scale: float  # pixels a square
    players: bool = False
    grid: bool = False
    size: tuple[int, int] = (0, 0)  # of the window
    sketch: bool = False  # it will be seen for a frame or two, so speed matters more than detail
    bare: bool = False  # the art alone, as Tiled exports it: no text, and no repeats of an image layer


class _Painted(NamedTuple):
    piece: Rect
    area: Rect  # as much of it as has been painted
    since: float
    until: float  # when one of its animated tiles next changes


class GroundCache:
    def __init__(self, style: GroundStyle) -> None:
        self.style = style
        self._width, self._height = ((side // PIECE + 2) * PIECE for side in style.size)
        self._surface = _canvas((self._width, self._height))
        finalize(self, _spare.append, self._surface)
        self._slots: dict[tuple[int, int], _Painted] = {}
        self._left = 0
        self._moves = False  # it has held an animated tile
        self._edited: list[Rect] = []
        self.whole = Rect(0, 0, 0, 0)  # the last view shown with nothing missing, if it is still all here

    def follow(self, view: Rect) -> None:
        """Slides until the view is within it."""
        least, most = ceil(view.right / PIECE) * PIECE - self._width, view.left // PIECE * PIECE
        if least <= self._left <= most:
            return
        left = most if self._left < least else least
        for slot in [slot for slot in self._slots if not left <= slot[0] < left + self._width]:
            self._drop(slot)
        if self._slots:
            self._surface.scroll(self._left - left, 0)
        self._left = left

    def slot(self, piece: Rect) -> Surface:
        return self._surface.subsurface(self._place(piece))

    def keep(self, piece: Rect, area: Rect, since: float, until: float) -> None:
        self._moves |= until < inf
        self._drop(self._wrapped(piece))
        self._slots[self._wrapped(piece)] = _Painted(piece, piece.clip(area), since, until)

    def mark_edited(self, area: Rect) -> None:
        """From far off a piece holds so many tiles that a small edit is better repainted by itself."""
        if self.style.scale < _FAR and max(area.size) <= PIECE // 2 and len(self._edited) < _MOST_SMALL_EDITS:
            self._edited.append(area)
        else:
            self.forget(area)

    def take_edited(self) -> list[Rect]:
        edited, self._edited = self._edited, []
        return [piece.clip(area) for area in edited for piece in pieces(area, PIECE) if self._painted(piece)]

    def forget(self, area: Rect) -> None:
        for slot, painted in list(self._slots.items()):
            if area.colliderect(painted.piece):
                self._drop(slot)

    def missing(self, view: Rect) -> list[Rect]:
        if self.whole.contains(view):
            return []
        return [piece for piece in pieces(view, PIECE) if not self._painted(piece).contains(piece.clip(view))]

    def wanted(self, view: Rect, now: float) -> list[Rect]:
        """The pieces to paint: the missing ones, from the middle out, then those that are out of date."""
        missing = self.missing(view)
        missing.sort(key=lambda piece: abs(piece.centerx - view.centerx) + abs(piece.centery - view.centery))
        stale = sorted((p.until, p.piece.topleft) for p in self._animated(view) if not p.since <= now < p.until)
        return missing + [piece for _, corner in stale if (piece := Rect(corner, (PIECE, PIECE))) not in missing]

    def due(self, view: Rect) -> float:
        return min((painted.until for painted in self._animated(view)), default=inf)

    def show(self, target: Surface, view: Rect, missing: list[Rect]) -> None:
        if missing:
            parts = [piece.clip(view) for piece in pieces(view, PIECE) if piece not in missing]
        else:
            parts = list(self._unbroken(view))
            if not self.whole.contains(view):
                self.whole = self._painted_round(view)
        for area in parts:
            target.blit(self._surface, (area.x - view.x, area.y - view.y), self._place(area))

    def stretch(self, target: Surface, view: Rect, scale: float) -> Rect:
        """Shows what it can of a view at another scale, and says how much that was."""
        ratio = scale / self.style.scale
        shown = _scaled(self.whole, ratio).clip(view)
        for area in self._unbroken(self.whole):
            there = _scaled(area, ratio).clip(view)
            if not there:
                continue
            here = _scaled(there, 1 / ratio)
            here = Rect(here.topleft, (max(here.width, 1), max(here.height, 1))).clamp(area).clip(area)
            stretch(self.slot(here), part(target, view, there))
        return shown

    def _wrapped(self, area: Rect) -> tuple[int, int]:
        return area.x, area.y % self._height

    def _place(self, area: Rect) -> Rect:
        return Rect(area.x - self._left, area.y % self._height, *area.size)

    def _painted(self, piece: Rect) -> Rect:
        painted = self._slots.get(self._wrapped(piece))
        return painted.area if painted and painted.piece == piece else Rect()

    def _painted_round(self, view: Rect) -> Rect:
        """A view with nothing missing, widened on each side as far as its pieces there are painted."""
        covering = pieces(view, PIECE)
        outer = covering[0].union(covering[-1])
        left, top, right, bottom = outer.left, outer.top, outer.right, outer.bottom
        for piece in covering:
            if (area := self._painted(piece)) != piece:
                left = max(left, area.left) if area.left > piece.left else left
                top = max(top, area.top) if area.top > piece.top else top
                right = min(right, area.right) if area.right < piece.right else right
                bottom = min(bottom, area.bottom) if area.bottom < piece.bottom else bottom
        return Rect(left, top, right - left, bottom - top)

    def _drop(self, slot: tuple[int, int]) -> None:
        if (painted := self._slots.pop(slot, None)) and self.whole.colliderect(painted.piece):
            self.whole = Rect(0, 0, 0, 0)

    def _animated(self, view: Rect) -> list[_Painted]:
        return [p for p in self._slots.values() if p.until < inf and view.colliderect(p.piece)] if self._moves else []

    def _unbroken(self, view: Rect) -> Iterator[Rect]:
        """The view, cut wherever the canvas wraps round."""
        for top in range(view.top // self._height * self._height, view.bottom, self._height):
            yield view.clip(view.left, top, view.width, self._height)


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


def take_row(wanted: list[Rect]) -> list[Rect]:
    """Removes the first piece, and those that join it on either side."""
    row = [wanted.pop(0)]
    for way in (-PIECE, PIECE):
        piece = row[0]
        while (piece := piece.move(way, 0)) in wanted:
            wanted.remove(piece)
            row.append(piece)
    return row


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
