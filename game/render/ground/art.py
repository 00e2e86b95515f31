"""A map's images, decoded when first needed, and the tiles that are cut from them."""

from bisect import bisect_right
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import inf, prod
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING
from xml.etree.ElementTree import Element, SubElement

import pytmx
from pygame import SRCALPHA, Rect, Surface, draw, surfarray, transform

from game.files.images import decode
from game.files.tiled.cells import used_tiles
from game.files.tiled.model import (
    FLIPPED_DIAGONALLY,
    FLIPPED_HORIZONTALLY,
    FLIPPED_VERTICALLY,
    TILE_BITS,
    Layer,
    TiledMap,
    rgba,
)
from game.files.tiled.terrain_marks import is_secret
from game.render.ground.scalable_image import ScalableImage, is_tinted, paled
from game.render.ground.sprites import Sprites
from game.render.images import as_image, as_surface, load_image, part_of, with_alpha
from rules.base.errors import BadInput

if TYPE_CHECKING:
    from PIL.Image import Image

Cut = tuple[int, int, int, int]

_SLOW_PIXELS = 6_000_000  # more than this takes long enough to decode that the window would stall


class MapArt:
    def __init__(self, tiled: TiledMap, path: Path | None, draw_map: Callable[[TiledMap], Surface]) -> None:
        self.tiled, self._path, self._draw_map = tiled, path, draw_map
        self.sprites = {pale: Sprites(partial(self.tile, pale=pale)) for pale in (False, True)}
        self.tile_picture = lru_cache(maxsize=1024)(
            lambda gid, pale: ScalableImage(as_image(self.tile(gid, pale)), gid >= FLIPPED_DIAGONALLY)
        )
        self.animations = {
            tileset.firstgid + tile.id: (
                [tileset.firstgid + frame.tileid for frame in tile.animation],
                list(accumulate(frame.duration for frame in tile.animation)),
            )
            for tileset in tiled.tilesets
            for tile in tileset.tiles.values()
            if tile.animation
        }
        self._images: dict[tuple[str, str], Surface | None] = {}
        self._pictures: dict[tuple[str, str, bool], ScalableImage | None] = {}
        self._decoding: Thread | None = None

    @cached_property
    def secret_tiles(self) -> list[int]:
        return [s.firstgid + t.id for s in self.tiled.tilesets for t in s.tiles.values() if is_secret(t)]

    def decode_sheets(self) -> None:
        """Begins on those that the tile layers use, while their files are as they were read. `ready` has the large."""
        used = (gid for layer in self.tiled.layers if layer.visible for gid in used_tiles(layer.gids)[0] if gid)
        sheets = {(each.image, each.transparentcolor): None for each in map(self.tiled.tileset_of, used) if each}

        def decode_each() -> None:
            for name, clear in sheets:
                if not self._is_large(name):
                    self._image(name, clear, self._path and self._path.parent / name)

        Thread(target=decode_each, daemon=True).start()

    def ready(self) -> bool:
        """False while large images are being decoded in the background."""
        if self._decoding is None:
            self._decoding = Thread(target=self._decode_large, daemon=True)
            if any(self._is_large(name) for name in self.tiled.images):
                self._decoding.start()
        return not self._decoding.is_alive()

    def picture(self, layer: Layer) -> ScalableImage | None:
        key = name, clear, pale = layer.image, layer.transparentcolor, is_tinted(layer)
        if key not in self._pictures:
            image = self._layer_image(name, clear)
            self._pictures[key] = ScalableImage(paled(image) if pale else image) if image else None
        return self._pictures[key]

    def tile(self, gid: int, pale: bool) -> Surface:
        """With its flips, and `pale` for a tinted layer. One that cannot be found is a placeholder."""
        tile = self._unflipped(gid & TILE_BITS)
        if gid >= FLIPPED_DIAGONALLY:
            if gid & FLIPPED_DIAGONALLY:
                tile = transform.flip(transform.rotate(tile, 90), False, True)
            tile = transform.flip(tile, bool(gid & FLIPPED_HORIZONTALLY), bool(gid & FLIPPED_VERTICALLY))
        return as_surface(paled(as_image(tile))) if pale else tile

    def frame(self, gid: int, now: float) -> tuple[int, float]:
        """What a tile shows at this moment, and until when."""
        frames, ends = self.animations.get(gid & TILE_BITS, ([gid & TILE_BITS], [0]))
        if not ends[-1]:
            return gid & ~TILE_BITS | frames[0], inf
        loops, moment = divmod(now * 1000 + 1e-3, ends[-1])
        index = bisect_right(ends, moment)
        return gid & ~TILE_BITS | frames[index], (loops * ends[-1] + ends[index]) / 1000

    def _unflipped(self, gid: int) -> Surface:
        tileset = self.tiled.tileset_of(gid)
        if tileset and (tile := tileset.tiles.get(gid - tileset.firstgid)) and tile.image:
            if image := self._image(tile.image, ""):
                part = Rect(tile.x, tile.y, tile.width or image.size[0], tile.height or image.size[1])
                if part := part.clip((0, 0), image.size):
                    return part_of(image, part)
        elif tileset and (sheet := self._image(tileset.image, tileset.transparentcolor)):
            shape = tileset.tilewidth, tileset.tileheight, tileset.margin, tileset.spacing
            if gid - tileset.firstgid < len(cuts := _cut(shape, sheet.size, prod(tileset.grid(sheet.size)))):
                return part_of(sheet, Rect(cuts[gid - tileset.firstgid]))
        return placeholder(self.tiled.tile_size(gid))

    def _image(self, name: str, clear: str, file: Path | None = None) -> Surface | None:
        if (name, clear) not in self._images:
            self._images[name, clear] = self._decoded(name, clear, file)
        return self._images[name, clear]

    def _decoded(self, name: str, clear: str, file: Path | None = None) -> Surface | None:
        """`clear` is the colour that stands for transparency, if any."""
        if not (found := self.tiled.images.get(name)):
            return None
        try:
            image = self._draw_map(found.map) if found.map else load_image(found.data, file)
        except BadInput:
            return None
        if not clear:
            return image
        image = with_alpha(part_of(image, image.get_rect()))
        pixels = surfarray.pixels2d(image)
        pixels[pixels == int.from_bytes((255, *rgba(clear)[:3]))] = 0
        return image

    def _layer_image(self, name: str, clear: str) -> "Image | None":
        """It may be vast, so if it can be it is never also a surface."""
        found = self.tiled.images.get(name)
        if found and not (found.map or clear):
            with suppress(BadInput):
                return decode(found.data)
        return as_image(part_of(image, image.get_rect())) if (image := self._decoded(name, clear)) else None

    def _is_large(self, name: str) -> bool:
        return name in self.tiled.images and prod(self.tiled.images[name].size) > _SLOW_PIXELS

    def _decode_large(self) -> None:
        for layer in self.tiled.layers:
            large = layer.visible and self._is_large(layer.image)
            if large and (picture := self.picture(layer)):
                picture.level(5)
        for tileset in self.tiled.tilesets:
            if self._is_large(tileset.image):
                self._image(tileset.image, tileset.transparentcolor)
            for tile in tileset.tiles.values():
                if self._is_large(tile.image):
                    self._image(tile.image, "")


def placeholder(size: tuple[int, int]) -> Surface:
    """A crossed box, which nobody will take for art."""
    width, height = (min(max(side, 1), 512) for side in size)
    picture = Surface((width, height), SRCALPHA, 32)
    picture.fill((214, 96, 190, 130))
    corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
    path = [corners[index] for index in (0, 1, 2, 3, 0, 2, 1, 3)]
    draw.lines(picture, (96, 16, 84), False, path, 1 + min(width, height) // 64)
    return picture


@lru_cache(maxsize=256)  # a map's tilesets are often alike
def _cut(shape: tuple[int, int, int, int], size: tuple[int, int], count: int) -> list[Cut]:
    """Where each tile is in its image. pytmx gets the bare facts of one tileset, which it cannot misread."""
    if not count:
        return []
    root = Element("map", width=str(count), height="1")
    facts = dict(zip(("tilewidth", "tileheight", "margin", "spacing"), map(str, shape), strict=True))
    # pytmx adds the margin to the image's size, and would cut past the edge.
    width, height = (str(side - shape[2]) for side in size)
    SubElement(SubElement(root, "tileset", facts, firstgid="1"), "image", source="-", width=width, height=height)
    stub = SubElement(root, "layer", name="stub", width=str(count), height="1")
    SubElement(stub, "data", encoding="csv").text = ",".join(map(str, range(1, count + 1)))

    def loader(*_: object, **__: object) -> Callable[[Cut, object], Cut]:
        return lambda cut, flips: cut

    cutter = pytmx.TiledMap(image_loader=loader)
    cutter.filename = "-"
    cutter.parse_xml(root)
    return list(cutter.images[1:])
