"""A map's images, decoded when first needed, and its tiles, which pytmx cuts from them."""

from bisect import bisect_right
from collections.abc import Callable
from functools import cached_property, lru_cache, partial
from itertools import accumulate
from math import inf
from threading import Thread
from xml.etree.ElementTree import Element, SubElement

import numpy as np
import pytmx
from PIL import Image, ImageDraw
from pytmx.pytmx import decode_gid

from game.files.images import decode
from game.files.tiled.cells import used_tiles
from game.files.tiled.model import FLIPPED_DIAGONALLY, TILE_BITS, Layer, TiledMap, Tileset, rgba
from game.files.tiled.terrain_marks import is_secret
from game.render.ground.scalable_image import ScalableImage, is_tinted, paled
from game.render.ground.sprites import Sprites
from rules.base.errors import BadInput

Cut = tuple[int, int, int, int]

_SLOW_PIXELS = 6_000_000  # more than this takes long enough to decode that the window would stall


class MapArt:
    def __init__(self, tiled: TiledMap, draw_map: Callable[[TiledMap], Image.Image]) -> None:
        self.tiled, self._draw_map = tiled, draw_map
        self.sprites = {pale: Sprites(partial(self.tile, pale=pale)) for pale in (False, True)}
        self.tile_picture = lru_cache(maxsize=1024)(
            lambda gid, pale: ScalableImage(self.tile(gid, pale), gid >= FLIPPED_DIAGONALLY)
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
        self._images: dict[tuple[str, str], Image.Image | None] = {}
        self._pictures: dict[tuple[str, str, bool], ScalableImage | None] = {}
        self._cuts: dict[int, list[Cut]] = {}
        self._decoding: Thread | None = None

    @cached_property
    def secret_tiles(self) -> list[int]:
        return [s.firstgid + t.id for s in self.tiled.tilesets for t in s.tiles.values() if is_secret(t)]

    def decode_sheets(self) -> None:
        """Those that the tile layers use, but for the large ones, which `ready` sees to."""
        used = (gid for layer in self.tiled.layers if layer.visible for gid in used_tiles(layer.gids)[0] if gid)
        for tileset in map(self.tiled.tileset_of, used):
            if tileset and not self._is_large(tileset.image):
                self._image(tileset.image, tileset.transparentcolor)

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
            image = self._decoded(name, clear)
            self._pictures[key] = ScalableImage(paled(image) if pale else image) if image else None
        return self._pictures[key]

    def tile(self, gid: int, pale: bool) -> Image.Image:
        """With its flips, and `pale` for a tinted layer. One that cannot be found is a placeholder."""
        image, flags = self._unflipped(gid & TILE_BITS), decode_gid(gid)[1]
        for flipped, flip in (
            (flags.flipped_diagonally, Image.Transpose.TRANSPOSE),
            (flags.flipped_horizontally, Image.Transpose.FLIP_LEFT_RIGHT),
            (flags.flipped_vertically, Image.Transpose.FLIP_TOP_BOTTOM),
        ):
            if flipped:
                image = image.transpose(flip)
        return paled(image) if pale else image

    def frame(self, gid: int, now: float) -> tuple[int, float]:
        """What a tile shows at this moment, and until when."""
        frames, ends = self.animations.get(gid & TILE_BITS, ([gid & TILE_BITS], [0]))
        if not ends[-1]:
            return gid & ~TILE_BITS | frames[0], inf
        loops, moment = divmod(now * 1000 + 1e-3, ends[-1])
        index = bisect_right(ends, moment)
        return gid & ~TILE_BITS | frames[index], (loops * ends[-1] + ends[index]) / 1000

    def _unflipped(self, gid: int) -> Image.Image:
        tileset, tile = self.tiled.tileset_of(gid), self.tiled.tile(gid)
        if tileset and tile and tile.image:
            if image := self._image(tile.image, ""):
                right, bottom = (
                    min(tile.x + (tile.width or inf), image.width),
                    min(tile.y + (tile.height or inf), image.height),
                )
                if tile.x < right and tile.y < bottom:
                    return image.crop((tile.x, tile.y, right, bottom))
        elif tileset and (sheet := self._image(tileset.image, tileset.transparentcolor)):
            if tileset.firstgid not in self._cuts:
                self._cuts[tileset.firstgid] = _cut(tileset, sheet.size)
            if gid - tileset.firstgid < len(cuts := self._cuts[tileset.firstgid]):
                x, y, width, height = cuts[gid - tileset.firstgid]
                return sheet.crop((x, y, x + width, y + height))
        return placeholder(self.tiled.tile_size(gid))

    def _image(self, name: str, clear: str) -> Image.Image | None:
        if (name, clear) not in self._images:
            self._images[name, clear] = self._decoded(name, clear)
        return self._images[name, clear]

    def _decoded(self, name: str, clear: str) -> Image.Image | None:
        """`clear` is the colour that stands for transparency, if any."""
        if not (found := self.tiled.images.get(name)):
            return None
        try:
            image = self._draw_map(found.map) if found.map else decode(found.data)
        except BadInput:
            return None
        if not clear:
            return image
        pixels = np.array(image.convert("RGBA"))
        pixels[(pixels == (*rgba(clear)[:3], 255)).all(axis=2)] = 0
        return Image.fromarray(pixels)

    def _is_large(self, name: str) -> bool:
        return name in self.tiled.images and np.prod(self.tiled.images[name].size).item() > _SLOW_PIXELS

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


def placeholder(size: tuple[int, int]) -> Image.Image:
    """A crossed box, which nobody will take for art."""
    width, height = (min(max(side, 1), 512) for side in size)
    image = Image.new("RGBA", (width, height), (214, 96, 190, 130))
    pen = ImageDraw.Draw(image)
    corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
    pen.line([corners[index] for index in (0, 1, 2, 3, 0, 2, 1, 3)], (96, 16, 84, 255), 1 + min(size) // 64)
    return image


def _cut(tileset: Tileset, size: tuple[int, int]) -> list[Cut]:
    """Where each tile is in its image. pytmx gets the bare facts of one tileset, which it cannot misread."""
    columns, rows = tileset.grid(size)
    if not columns * rows:
        return []
    root = Element("map", width=str(columns * rows), height="1")
    facts = {key: str(getattr(tileset, key)) for key in ("tilewidth", "tileheight", "margin", "spacing")}
    # pytmx adds the margin to the image's size, and would cut past the edge.
    width, height = (str(side - tileset.margin) for side in size)
    SubElement(SubElement(root, "tileset", facts, firstgid="1"), "image", source="-", width=width, height=height)
    stub = SubElement(root, "layer", name="stub", width=str(columns * rows), height="1")
    SubElement(stub, "data", encoding="csv").text = ",".join(map(str, range(1, columns * rows + 1)))

    def loader(*_: object, **__: object) -> Callable[[Cut, object], Cut]:
        return lambda cut, flips: cut

    cutter = pytmx.TiledMap(image_loader=loader)
    cutter.filename = "-"
    cutter.parse_xml(root)
    return list(cutter.images[1:])
