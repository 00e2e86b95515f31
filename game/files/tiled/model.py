"""A Tiled map once it is read. Field names are those of Tiled's JSON format, and positions are in pixels.

Groups are flattened into their layers, templates are merged into their objects, and each file's name is
relative to the map.
"""

from bisect import bisect_right
from collections.abc import Iterator
from math import ceil
from operator import attrgetter
from typing import Annotated, Any, Literal

import numpy as np
from msgspec import Meta, Struct, field
from numpy.typing import NDArray

from rules.base.limits import IMAGE_SIDE

FLIPPED_HORIZONTALLY, FLIPPED_VERTICALLY = 1 << 31, 1 << 30
FLIPPED_DIAGONALLY = 1 << 29  # the lowest of the three flips
TILE_BITS = (1 << 28) - 1  # the bit above these turns hexagons, and means nothing here
_FIRST_GID = attrgetter("firstgid")

MAP_SUFFIXES = (".tmx", ".tmj", ".json")

Gids = NDArray[np.uint32]
Properties = dict[str, Any]
Position = Annotated[float, Meta(ge=-1e8, le=1e8)]
Id = Annotated[int, Meta(ge=0, le=TILE_BITS)]
Length = Annotated[int, Meta(ge=0, le=IMAGE_SIDE)]
TileSide = Annotated[int, Meta(ge=1, le=IMAGE_SIDE)]
Opacity = Annotated[float, Meta(ge=0, le=1)]
Colour = Annotated[str, Meta(pattern="^(#?([0-9a-fA-F]{6}|[0-9a-fA-F]{8}))?$")]


class Reference(int):
    """A property that points at an object, by its id. 0 points at none."""


class HasProperties(Struct, kw_only=True):
    """Anything that Tiled lets its user give a class and properties."""

    class_: str = field(name="class", default="")
    properties: Properties = {}


class PixelPoint(Struct):
    x: Position = 0
    y: Position = 0


class Text(Struct):
    text: str = ""
    pixelsize: Annotated[int, Meta(ge=1, le=2000)] = 16
    wrap: bool = False
    color: Colour = "#000000"
    bold: bool = False
    italic: bool = False
    underline: bool = False
    strikeout: bool = False
    halign: Literal["left", "center", "right", "justify"] = "left"
    valign: Literal["top", "center", "bottom"] = "top"


class Object(HasProperties):
    id: int = 0
    name: str = ""
    x: Position = 0
    y: Position = 0
    width: Position = 0
    height: Position = 0
    rotation: Position = 0  # degrees, clockwise about (x, y)
    opacity: Opacity = 1
    visible: bool = True
    gid: Annotated[int, Meta(ge=0, lt=1 << 32)] = 0
    point: bool = False
    ellipse: bool = False
    capsule: bool = False
    polygon: list[PixelPoint] = []
    polyline: list[PixelPoint] = []
    text: Text | None = None


class AnimationFrame(Struct):
    tileid: Id
    duration: Annotated[int, Meta(ge=0, le=1 << 31)]


class Tile(HasProperties):
    id: Id = 0
    image: str = ""  # in a collection of images; x, y, width and height may pick out a part of it
    imagewidth: Length = 0
    imageheight: Length = 0
    x: Length = 0
    y: Length = 0
    width: Length = 0
    height: Length = 0
    animation: list[AnimationFrame] = []


class Tileset(HasProperties):
    tilewidth: Length
    tileheight: Length
    firstgid: Id = 1
    source: str = ""  # its own file, if it has one
    name: str = ""
    margin: Length = 0
    spacing: Length = 0
    image: str = ""
    transparentcolor: Colour = ""
    tileoffset: PixelPoint = field(default_factory=PixelPoint)
    objectalignment: str = "unspecified"
    tilerendersize: Literal["tile", "grid"] = "tile"
    fillmode: Literal["stretch", "preserve-aspect-fit"] = "stretch"
    tiles: dict[int, Tile] = {}

    def grid(self, size: tuple[int, int]) -> tuple[int, int]:
        """The columns and rows of tiles in an image of this size."""
        width, height = (max(0, side - self.margin + self.spacing) for side in size)
        return width // (self.tilewidth + self.spacing), height // (self.tileheight + self.spacing)


class Layer(HasProperties):
    """Its opacity, visibility, offset and tint include those of the groups that it is in."""

    type: Literal["tilelayer", "objectgroup", "imagelayer", "group"]
    id: int = 0
    name: str = ""
    visible: bool = True
    opacity: Opacity = 1
    offsetx: Position = 0
    offsety: Position = 0
    tintcolor: Colour = ""
    mode: str = "normal"  # how it blends with what is under it
    group: "Layer | None" = None

    gids: Gids = field(default_factory=lambda: np.zeros((0, 0), np.uint32))  # indexed [y, x]
    startx: int = 0  # the column and row of gids[0, 0]
    starty: int = 0

    objects: list[Object] = []
    draworder: Literal["topdown", "index"] = "topdown"

    image: str = ""
    imagewidth: Length = 0
    imageheight: Length = 0
    transparentcolor: Colour = ""
    repeatx: bool = False
    repeaty: bool = False

    def lineage(self) -> Iterator["Layer"]:
        """This layer, then the groups round it from the inside out."""
        layer: Layer | None = self
        while layer:
            yield layer
            layer = layer.group


class ImageFile(Struct, frozen=True):
    data: bytes
    size: tuple[int, int]
    map: "TiledMap | None" = None  # Tiled lets another map stand for a picture


class TiledMap(HasProperties):
    width: int
    height: int
    tilewidth: TileSide
    tileheight: TileSide
    orientation: str = "orthogonal"
    renderorder: Literal["right-down", "right-up", "left-down", "left-up"] = "right-down"
    backgroundcolor: Colour = ""
    infinite: bool = False
    startx: int = 0  # an infinite map is as large as its tiles, and begins at the first of them
    starty: int = 0
    tilesets: list[Tileset] = []
    layers: list[Layer] = []
    images: dict[str, ImageFile] = {}
    missing: dict[str, str] = {}  # images that could not be read, and why
    sieges: bool = True  # false for a save whose map is read without gates, battlements and stairs

    def corner_of(self, layer: Layer) -> tuple[int, int]:
        """The column and row of the map whose centre a tile layer's first cell covers."""
        left = layer.startx - self.startx + ceil(layer.offsetx / self.tilewidth - 0.5)
        return left, layer.starty - self.starty + ceil(layer.offsety / self.tileheight - 0.5)

    def tileset_of(self, gid: int) -> Tileset | None:
        index = bisect_right(self.tilesets, gid & TILE_BITS, key=_FIRST_GID)
        return self.tilesets[index - 1] if index and gid & TILE_BITS else None

    def tile(self, gid: int) -> Tile | None:
        """What its tileset says of a tile, if anything."""
        tileset = self.tileset_of(gid)
        return tileset.tiles.get((gid & TILE_BITS) - tileset.firstgid) if tileset else None

    def tile_size(self, gid: int) -> tuple[int, int]:
        tileset, tile = self.tileset_of(gid), self.tile(gid)
        if tile and tile.image:
            image = self.images.get(tile.image)
            width, height = image.size if image else (tile.imagewidth, tile.imageheight)
            width, height = tile.width or width, tile.height or height
        else:
            width, height = (tileset.tilewidth, tileset.tileheight) if tileset else (0, 0)
        return width or self.tilewidth, height or self.tileheight


def rgba(colour: str) -> tuple[int, int, int, int]:
    """From Tiled's #RRGGBB or #AARRGGBB. No colour at all is white, which tints nothing."""
    alpha, red, green, blue = bytes.fromhex(colour.lstrip("#").rjust(8, "f"))
    return red, green, blue, alpha
