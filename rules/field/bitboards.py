"""Sets of squares as the bits of one integer, so that a whole front of them moves in one operation.

A `Frame` is the part of the map that a board covers. Each row ends in a spare bit that is never set,
which keeps a step sideways from wrapping round to the next row.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache, reduce
from itertools import product, repeat
from operator import or_

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray

from rules.field.field import Field
from rules.field.formation import ALONE, Formation, offsets
from rules.field.squares import Bounds, Footprint, Square, boxes, columns_within

Board = int

SMALL = 80 * 80  # a map up to this area is always taken whole: cutting it would cost more than it saves
KEPT = 4 * SMALL  # boards up to this area are cached
SNAP = 16  # frames on larger maps fall on this grid, so that nearby questions share one


class Frame(Struct, frozen=True, cache_hash=True):
    left: int
    top: int
    width: int
    height: int
    stride: int
    area: int

    @staticmethod
    @lru_cache(1024)
    def of(box: Bounds) -> "Frame":
        left, top, right, bottom = box
        width, height = right - left + 1, bottom - top + 1
        return Frame(left, top, width, height, width + 1, width * height)

    @staticmethod
    def around(field: Field, box: Bounds, margin: int) -> "Frame":
        """At least this box and its margin, as far as they are on the map."""
        width, height = field.width, field.height
        if width * height <= SMALL:
            return Frame.of((0, 0, width - 1, height - 1))
        (left, top, right, bottom), margin = box, max(margin, SNAP)
        left, top = max(left - margin, 0) // SNAP * SNAP, max(top - margin, 0) // SNAP * SNAP
        right, bottom = (right + margin) // SNAP * SNAP + SNAP, (bottom + margin) // SNAP * SNAP + SNAP
        return Frame.of((left, top, min(right, width) - 1, min(bottom, height) - 1))

    @property
    def window(self) -> tuple[slice, slice]:
        """Where it lies in an array of the whole map."""
        return slice(self.top, self.top + self.height), slice(self.left, self.left + self.width)

    def place(self, square: Square) -> int:
        """The index of the square's bit."""
        return (square[1] - self.top) * self.stride + square[0] - self.left

    def square(self, index: int) -> Square:
        y, x = divmod(index, self.stride)
        return x + self.left, y + self.top

    def clamp(self, square: Square) -> Square:
        """The nearest square that is in the frame."""
        right, bottom = self.left + self.width - 1, self.top + self.height - 1
        return min(max(square[0], self.left), right), min(max(square[1], self.top), bottom)

    def bit(self, square: Square) -> Board:
        """A board of that one square, or an empty one if it is outside the frame."""
        x, y = square[0] - self.left, square[1] - self.top
        return 1 << y * self.stride + x if 0 <= x < self.width and 0 <= y < self.height else 0

    def squares(self, board: Board) -> Iterator[Square]:
        while board:
            index = board.bit_length() - 1
            board ^= 1 << index
            yield self.square(index)

    def pack(self, marks: NDArray[np.bool_]) -> Board:
        rows = np.zeros((self.height, self.stride), np.bool_)
        rows[:, :-1] = marks
        return int.from_bytes(np.packbits(rows, bitorder="little").tobytes(), "little")

    def unpack(self, board: Board) -> NDArray[np.bool_]:
        """One flag for each index, the spare bits included."""
        size = self.height * self.stride
        packed = np.frombuffer(board.to_bytes(size // 8 + 1, "little"), np.uint8)
        return np.unpackbits(packed, count=size, bitorder="little").view(np.bool_)


def board_of(
    frame: Frame, footprint: Footprint | frozenset[Square], limit: float = 0, formation: Formation = ALONE
) -> Board:
    """The centres at which a formation is within a distance of the footprint. By default, its own squares."""
    return (_remembered if frame.area <= KEPT else _drawn)(frame, footprint, limit, formation)


def board_of_all(frame: Frame, footprints: Iterable[Footprint]) -> Board:
    """The squares of all these footprints."""
    return reduce(or_, map(_own_squares if frame.area <= KEPT else board_of, repeat(frame), footprints), 0)


@lru_cache(8192)
def _own_squares(frame: Frame, footprint: Footprint) -> Board:
    return _drawn(frame, footprint, 0, ALONE)


def _drawn(frame: Frame, footprint: Footprint | frozenset[Square], limit: float, formation: Formation) -> Board:
    limit = min(limit, frame.width + frame.height)
    board, rows = 0, int(limit)
    for theirs, ours in product(boxes(footprint), boxes(offsets(formation))):
        left, right = theirs[0] - ours[2] - frame.left, theirs[2] - ours[0] - frame.left
        top, bottom = theirs[1] - ours[3] - frame.top, theirs[3] - ours[1] - frame.top
        if left - limit < frame.width and right + limit >= 0 <= bottom + limit and top - limit < frame.height:
            # Clear of both sides of the frame, one stamp serves wherever the box is.
            across = left - rows if rows <= left and right + rows < frame.width else 0
            stamp = _stamp(frame.width, left - across, right - across, bottom - top, limit)
            shift = (top - rows) * frame.stride + across
            board |= stamp << shift if shift > 0 else stamp >> -shift
    size = frame.height * frame.stride
    return board & (1 << size) - 1 if board.bit_length() > size else board


@lru_cache(4096)
def _stamp(width: int, left: int, right: int, bottom: int, limit: float) -> Board:
    """A box and all within a distance of it, cut to a frame's width, with its first row at the top."""
    board, rows = 0, int(limit)
    for y in range(-rows, bottom + rows + 1):
        spare = columns_within(-y if y < 0 else y - bottom if y > bottom else 0, limit)
        first, last = left - spare if left > spare else 0, right + spare if right + spare < width else width - 1
        if first <= last:
            board |= (2 << last - first) - 1 << (y + rows) * (width + 1) + first
    return board


_remembered = lru_cache(8192)(_drawn)


def reframed(board: Board, old: Frame, new: Frame) -> Board:
    """The same squares in another frame, as far as they are in it."""
    if old == new or not board:
        return board
    left, right = max(old.left, new.left), min(old.left + old.width, new.left + new.width)
    top = max(new.top - old.top, ((board & -board).bit_length() - 1) // old.stride)
    bottom = min(new.top + new.height - old.top, (board.bit_length() - 1) // old.stride + 1)
    row, moved = (1 << max(right - left, 0)) - 1, 0
    board >>= top * old.stride + left - old.left
    for y in range(bottom - top):
        moved |= (board >> y * old.stride & row) << y * new.stride
    return moved << (old.top + top - new.top) * new.stride + left - new.left


def fitting_centres(board: Board, formation: Formation, stride: int) -> Board:
    """The centres at which every square of the formation is on the board."""
    if formation.count == 1:
        return board
    rows, rest = divmod(formation.count, formation.width)
    corners = _runs(_runs(board, formation.width, 1), rows, stride)
    if rest:
        corners &= _runs(board, rest, 1) >> rows * stride
    column, row = formation.centre
    return corners << row * stride + column


def _runs(board: Board, length: int, step: int) -> Board:
    """The squares that begin an unbroken run of this length."""
    done = 1
    while done < length:
        more = min(done, length - done)
        board &= board >> more * step
        done += more
    return board


def connected_to(seed: Board, board: Board, stride: int, diagonally: bool = False) -> Board:
    """The part of a board that connects to the seed."""
    while True:
        wide = seed | seed << 1 | seed >> 1
        tall = wide if diagonally else seed
        grown = (wide | tall << stride | tall >> stride) & board
        if grown == seed:
            return seed
        seed = grown
