"""The ground under the armies.

    ground = Ground(battle_map)
    due = ground.draw(surface, camera, now=seconds)  # draw again at `due`, unless it is None

Painted ground is kept in a canvas for each window, so a pan paints only what it uncovers. A zoom shows the
last canvas stretched, and sharpens over the next few frames.
"""

from math import ceil, floor, inf, log2, prod
from time import perf_counter

import numpy as np
from pygame import SRCALPHA, Rect, Surface

from game.files.battlemap import BattleMap
from game.files.images import check_image_size
from game.files.tiled.cells import filled_box, union
from game.files.tiled.model import TiledMap
from game.render.camera import Camera
from game.render.deadline import stop_time
from game.render.ground.cache import PIECE, GroundCache, GroundStyle, around, part, pieces, stretch
from game.render.ground.painter import Painter
from game.render.ground.scalable_image import unmultiply
from game.render.theme import BACKDROP
from rules.base.errors import BadInput

_PAINTING = 0.012  # seconds a frame
_FAR = 12  # pixels a square: from farther off, a sketch leaves out more
_CANVASES = 4  # two windows, each with the zoom it is at and the one it came from
_WINDOWS = 9
_CHUNK = 16  # tiles a side, in Tiled's memory, whatever their size in the file


class Ground:
    def __init__(self, battle_map: BattleMap) -> None:
        self.battle_map = battle_map
        self.resting_scale = 0.0  # where a zoom is known to have ended, it is painted a frame sooner
        self._painter = Painter(battle_map)
        self._caches: dict[GroundStyle, GroundCache] = {}  # the most recently drawn is last
        self._asked: dict[tuple[bool, tuple[int, int]], float] = {}  # each window's last scale

    def draw(
        self,
        surface: Surface,
        camera: Camera,
        players: bool = False,
        grid: bool = False,
        now: float = 0.0,
        exact: bool = False,
    ) -> float | None:
        """Fills the camera's area. `exact` paints it all afresh, however long that takes."""
        area = camera.rect.clip(surface.get_rect())
        x, y = camera.origin
        style = GroundStyle(camera.scale, players, grid, surface.size)
        view = area.move(-x, -y).clip(self._painter.extent(style.scale))  # in pixels from the map's corner
        for margin in around(view.move(x, y), area):
            surface.fill(BACKDROP, margin)
        if not view:
            return None
        target = surface.subsurface(view.move(x, y))
        if exact:
            for piece in pieces(view, 1024):
                self._painter.paint(part(target, view, piece.clip(view)), piece.clip(view).topleft, style, now)
            return None
        if not self._painter.art.ready():
            self._painter.paint_plain(target, view.topleft, style)
            return now + 0.05
        due = self._draw_from_cache(target, view, style, now)
        return None if due == inf else due

    def decode_sheets(self) -> None:
        """For a map that has just been read: begins, on another core, the part of `prepare` that takes longest."""
        self._painter.art.decode_sheets()

    def prepare(self) -> None:
        """Decodes and cuts the tiles ahead of the first frame. It may be called off the window's thread."""
        field = self.battle_map.field
        style = GroundStyle(min(1, 512 / max(field.width, field.height)), sketch=True)
        if self._painter.art.ready():
            self._painter.paint(Surface(self._painter.extent(style.scale).size, 0, 32), (0, 0), style, 0)

    def invalidate(self, box: tuple[int, int, int, int] | None = None) -> None:
        """After the map is edited in place: left, top, width and height in squares, or else all of it."""
        self._painter.notice_edit(box)
        if box is None:
            self._caches.clear()
        for style, cache in self._caches.items():
            cache.mark_edited(self._painter.touched(box or (0, 0, 0, 0), style.scale))

    def _draw_from_cache(self, target: Surface, view: Rect, style: GroundStyle, now: float) -> float:
        window = style.players, style.size
        stop = stop_time(_PAINTING if window in self._asked else _PAINTING / 2)  # all else in a new window is new too
        late = stop < perf_counter()
        zooming = style.scale != self._asked.get(window, style.scale) and (late or style.scale != self.resting_scale)
        self._asked[window] = style.scale
        if len(self._asked) > _WINDOWS:  # resizing one makes a new key for each size
            del self._asked[next(iter(self._asked))]
        if zooming and style not in self._caches:
            # Painting would be wasted if the wheel is still turning, and would make a slow frame slower.
            self._stand_in(target, view, style)
            return now
        cache = self._caches.pop(style, None) or GroundCache(style)
        self._caches[style] = cache
        self._trim()
        cache.follow(view)
        if cache.edited:  # a brush must not run ahead of its paint
            stop = perf_counter() + _PAINTING
        while area := cache.next_area(stop - (began := perf_counter()), now):
            cache.keep(area, now, self._painter.paint(cache.slot(area), area.topleft, style, now))
            ended, art = perf_counter(), prod(area.clip(self._painter.extent(style.scale)).size)
            if art > PIECE**2 / 2:  # a sliver tells nothing
                cache.speed = art / (ended - began)
            if (stop - ended) * (cache.speed or inf) < PIECE**2 / 2:
                break
        sharp = cache.painted.clip(view)
        if missing := around(sharp, view):
            gap = missing[0].unionall(missing)
            self._stand_in(part(target, view, gap), gap, style)
        if sharp:
            target.blit(cache.slot(sharp), sharp.move(-view.x, -view.y))
        return now if missing else max(now, cache.due())

    def _nearest(self, style: GroundStyle) -> GroundCache | None:
        """The canvas that would look best stretched to this scale, and shows the players no secrets."""
        others = [
            cache
            for other, cache in self._caches.items()
            if other != style and other.players == style.players and cache.presentable and other.scale < style.scale * 4
        ]
        return min(others, key=lambda cache: abs(log2(cache.style.scale / style.scale)), default=None)

    def _trim(self) -> None:
        if len(self._caches) > _CANVASES:
            older = list(self._caches)[:-1]
            del self._caches[next((style for style in older if not self._caches[style].presentable), older[0])]

    def _stand_in(self, target: Surface, view: Rect, style: GroundStyle) -> None:
        before = self._nearest(style)
        shown = before.stretch(target, view, style.scale) if before else Rect(0, 0, 0, 0)
        for strip in around(shown, view):
            self._sketch(part(target, view, strip), strip, style)

    def _sketch(self, target: Surface, view: Rect, style: GroundStyle) -> None:
        """Paints small and enlarges. Its scales are powers of two, so few tiles need scaling afresh."""
        scale = 2.0 ** floor(log2(style.scale / (3 if style.scale >= _FAR else 6)))
        ratio = scale / style.scale
        left, top = floor(view.left * ratio), floor(view.top * ratio)
        size = max(1, ceil(view.right * ratio) - left), max(1, ceil(view.bottom * ratio) - top)
        small = Surface(size, 0, 32)
        self._painter.paint(small, (left, top), GroundStyle(scale, style.players, sketch=True), 0)
        stretch(small, target)


def bare(battle_map: BattleMap, players: bool = False) -> Surface:
    """The map's art alone, at its own pixel size, and transparent where there is none."""
    tiled = battle_map.tiled
    cell = tiled.tilewidth, tiled.tileheight
    field = Rect(0, 0, tiled.width * cell[0], tiled.height * cell[1])
    whole = (tiled.infinite and _exported(tiled)) or field
    try:
        check_image_size(*whole.size)
    except BadInput as error:
        raise error.within(battle_map.name, "its picture cannot be made") from None
    surface, painter = Surface(whole.size, SRCALPHA, 32), Painter(battle_map)
    for piece in (piece.clip(whole) for piece in pieces(whole, 1024)):
        target = part(surface, whole, piece)
        painter.paint_art(target, piece.topleft, cell, GroundStyle(1, players, bare=True), 0)
        unmultiply(target)
    if whole != field and (art := surface.get_bounding_rect().move(whole.topleft)):
        return part(surface, whole, art.union(field).clip(whole))  # without the empty rest of its chunks
    return surface


def _exported(tiled: TiledMap) -> Rect:
    """Where Tiled cuts an infinite map off: round the chunks in use, with room for every layer's offset."""
    boxes = [filled_box(layer.gids, layer.startx, layer.starty) for layer in tiled.layers if layer.gids.any()]
    if not boxes:
        return Rect(0, 0, 0, 0)
    chunks = np.reshape(union(boxes), (2, 2)) / _CHUNK
    origin, cell = (tiled.startx, tiled.starty), (tiled.tilewidth, tiled.tileheight)
    offsets = np.array([(0, 0), *((layer.offsetx, layer.offsety) for layer in tiled.layers)])
    least = (np.floor(chunks[0]) * _CHUNK - origin) * cell + np.floor(offsets.min(axis=0))
    most = (np.ceil(chunks[1]) * _CHUNK - origin) * cell + np.ceil(offsets.max(axis=0))
    return Rect(least.tolist(), (most - least).tolist())
