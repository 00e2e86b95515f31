"""A tile layer's cells, from any of Tiled's encodings to one array."""

import zlib
from binascii import a2b_base64
from collections.abc import Callable
from typing import Annotated, Literal, TypeVar

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.files.tiled.model import TILE_BITS, Gids
from rules.errors import BadInput
from rules.limits import MAP_SIDE

Count = Annotated[int, Meta(ge=0)]
Offset = Annotated[int, Meta(ge=-(1 << 24), le=1 << 24)]
Box = tuple[int, int, int, int]  # left, top, right, bottom
N = TypeVar("N", bound=np.generic)


class Chunk(Struct):
    x: Offset = 0
    y: Offset = 0
    width: Count = 0
    height: Count = 0
    data: str | list[Annotated[int, Meta(ge=0, lt=1 << 32)]] | None = None


class Cells(Chunk):
    """One chunk for a map of fixed size, or many for an infinite one."""

    encoding: Literal["csv", "base64"] = "csv"
    compression: Literal["", "zlib", "gzip", "zstd"] = ""
    chunks: list[Chunk] = []

    @property
    def box(self) -> Box:
        return union([(c.x, c.y, c.x + c.width, c.y + c.height) for c in self.chunks or [self]])

    def decode(self) -> Gids:
        if not self.chunks:
            return self._decode(self)
        left, top, right, bottom = self.box
        gids = np.zeros((bottom - top, right - left), np.uint32)
        if sum(chunk.width * chunk.height for chunk in self.chunks) > gids.size:
            raise BadInput("its chunks lie on top of each other")
        for chunk in self.chunks:
            x, y = chunk.x - left, chunk.y - top
            gids[y : y + chunk.height, x : x + chunk.width] = self._decode(chunk)
        return gids

    def _decode(self, chunk: Chunk) -> Gids:
        count = chunk.width * chunk.height
        if chunk.data is None:
            raise BadInput("it has no tile data")
        if isinstance(chunk.data, list):
            gids = np.array(chunk.data, np.uint32)
        elif self.encoding == "csv":
            gids = _from_csv(chunk.data)
        else:
            gids = _from_base64(chunk.data, self.compression, count)
        if len(gids) != count:
            found = "more" if len(gids) > count else f"{len(gids):,}"
            raise BadInput(f"{chunk.width} x {chunk.height} is {count:,} tiles, but its data holds {found}")
        return gids.reshape(chunk.height, chunk.width)


def union(boxes: list[Box]) -> Box:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def check_size(width: int, height: int, what: str = "tiles") -> None:
    if max(width, height) > MAP_SIDE:
        raise BadInput(f"it is {width:,} x {height:,} {what}, past the limit of {MAP_SIDE:,} a side")


def _from_csv(text: str) -> Gids:
    try:
        numbers = np.fromstring(text.strip(), np.int64, sep=",")
    except ValueError:
        raise BadInput("its tile data holds something other than numbers and commas") from None
    return numbers.astype(np.uint32)


def _from_base64(text: str, compression: str, count: int) -> Gids:
    most = 4 * count + 4  # enough to tell that there is too much, without inflating all of it
    try:
        data = a2b_base64(text)
        if compression == "zstd":
            data = _from_zstd(data, most)
        elif compression:
            data = zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(data, most)
        return np.frombuffer(data, "<u4").astype(np.uint32)
    except (ValueError, zlib.error):
        raise BadInput(f"its {compression or 'base64'} tile data is damaged") from None


def _from_zstd(data: bytes, most: int) -> bytes:
    import zstandard

    try:
        return zstandard.ZstdDecompressor().stream_reader(data).read(most)
    except zstandard.ZstdError as error:
        raise ValueError from error


def numbered(gids: Gids) -> tuple[list[int], Callable[[NDArray[N]], NDArray[N]]]:
    """The different tiles among `gids`, without their flips, and a way to spread a value for each over them."""
    tiles = gids & np.uint32(TILE_BITS)
    if (highest := int(tiles.max(initial=0))) > 1 << 20:
        used, places = np.unique(tiles, return_inverse=True)
        return used.tolist(), lambda values: values[places]
    indexes = tiles.astype(np.intp)
    seen = np.zeros(highest + 1, np.bool_)
    seen[indexes] = True
    return np.flatnonzero(seen).tolist(), lambda values: values[np.cumsum(seen) - 1].take(indexes)
