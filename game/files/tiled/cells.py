"""A tile layer's cells, from any of Tiled's encodings to one array."""

import sys
import zlib
from binascii import a2b_base64
from collections.abc import Callable
from io import BytesIO
from typing import Annotated, Literal, TypeVar

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from game.files.tiled.model import TILE_BITS, Gids
from rules.base.errors import BadInput
from rules.base.limits import MAP_SIDE

Count = Annotated[int, Meta(ge=0)]
Offset = Annotated[int, Meta(ge=-(1 << 24), le=1 << 24)]
CellBounds = tuple[int, int, int, int]  # left, top, right, bottom
N = TypeVar("N", bound=np.generic)

_BLOCK = 1 << 17  # bytes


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
    def box(self) -> CellBounds:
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
            gids = _from_csv(chunk.data, count)
        else:
            gids = _from_base64(chunk.data, self.compression, count)
        if len(gids) != count:
            found = "more" if len(gids) > count else f"{len(gids):,}"
            raise BadInput(f"{chunk.width} x {chunk.height} is {count:,} tiles, but its data holds {found}")
        return gids.reshape(chunk.height, chunk.width)


def union(boxes: list[CellBounds]) -> CellBounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def filled_box(gids: Gids, left: int, top: int) -> CellBounds:
    """The box round the cells that are not empty, where the first cell is at `left` and `top`."""
    columns = np.flatnonzero(gids.any(axis=0)) + left
    rows = np.flatnonzero(gids.any(axis=1)) + top
    return int(columns[0]), int(rows[0]), int(columns[-1]) + 1, int(rows[-1]) + 1


def check_size(width: int, height: int, what: str = "tiles") -> None:
    if max(width, height) > MAP_SIDE:
        raise BadInput(f"it is {width:,} x {height:,} {what}, past the limit of {MAP_SIDE:,} a side")


def _from_csv(text: str, count: int) -> Gids:
    gids, filled, start = np.empty(count + 1, np.uint32), 0, 0
    while start < len(text) and filled <= count:
        end = text.find(",", start + _BLOCK) + 1 or len(text)
        try:
            numbers = np.fromstring(text[start:end].strip(), np.int64, sep=",")[: len(gids) - filled]
        except ValueError:
            raise BadInput("its tile data holds something other than numbers and commas") from None
        if (numbers >> 32).any():
            raise BadInput("its tile data holds a number that is negative, too large or left out")
        gids[filled : filled + len(numbers)] = numbers
        filled, start = filled + len(numbers), end
    return gids[:filled]


def _from_base64(text: str, compression: str, count: int) -> Gids:
    gids = np.empty(count + 1, "<u4")  # one over: enough to tell that there is too much, without inflating it
    room, filled = gids.view(np.uint8).data, 0
    read: Callable[[int], bytes]
    damage: tuple[type[Exception], ...] = ValueError, OSError, EOFError, zlib.error
    try:
        data = a2b_base64(text)
        if compression == "zstd":
            if sys.version_info >= (3, 14):
                from compression import zstd
            else:
                from backports import zstd
            read, damage = zstd.ZstdFile(BytesIO(data)).read, (*damage, zstd.ZstdError)
        else:
            read = _inflater(data) if compression else BytesIO(data).read
        while filled < len(room) and (block := read(min(len(room) - filled, _BLOCK))):
            room[filled : filled + len(block)] = block
            filled += len(block)
    except damage:
        raise BadInput(f"its {compression or 'base64'} tile data is damaged") from None
    return gids[: filled // 4]


def _inflater(data: bytes) -> Callable[[int], bytes]:
    stream, pending = zlib.decompressobj(zlib.MAX_WBITS | 32), [data]  # zlib or gzip
    return lambda most: stream.decompress(pending.pop() if pending else stream.unconsumed_tail, most)


def row_slices(gids: NDArray[np.generic]) -> list[slice]:
    """Slices of a few rows each, so that temporary arrays stay small."""
    rows = max(1, _BLOCK // 4 // max(gids.shape[1], 1))
    return [slice(top, top + rows) for top in range(0, len(gids), rows)]


def used_tiles(gids: Gids) -> tuple[list[int], Callable[[NDArray[N]], NDArray[N]]]:
    """The distinct tiles in `gids`, without flips, and a function from a value per tile to a value per cell."""

    def tiles(band: slice) -> Gids:
        return gids[band] & np.uint32(TILE_BITS) if flipped else gids[band]

    highest = int(gids.max(initial=0))
    if flipped := highest > TILE_BITS:
        highest = max(int(tiles(band).max()) for band in row_slices(gids))
    if highest > 1 << 20:
        used, places = np.unique(tiles(slice(None)), return_inverse=True)
        return used.tolist(), lambda values: values[places]
    seen = np.zeros(highest + 1, np.bool_)
    for band in row_slices(gids):
        seen[tiles(band).astype(np.intp)] = True

    def spread(values: NDArray[N]) -> NDArray[N]:
        table, result = values[np.cumsum(seen) - 1], np.empty(gids.shape, values.dtype)
        for band in row_slices(gids):
            result[band] = table.take(tiles(band))
        return result

    return np.flatnonzero(seen).tolist(), spread
