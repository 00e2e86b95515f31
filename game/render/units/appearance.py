"""All that decides how a unit is drawn. It comes from a view alone, so it can hold no secret."""

from functools import lru_cache
from typing import Literal, NamedTuple

import numpy as np

from game.render.theme import Colour
from game.render.units.sprites import Pose
from rules.field.squares import Square
from rules.model.sides import Heraldry
from rules.views.view import Piece, View

FigureMode = Literal["upright", "overhead", "symbols"]

_CROWDING = {"tight": 1, "normal": 0, "open": -1, "dispersed": -2}
_STRENGTH = {"fresh": 1, "worn": 0.75}  # all that an enemy can tell; any other word means half
_ROWS = 32  # of a table of distances at a time, few enough to stay in the processor's cache
_FILES = (22, 56, 100, 160)  # points a square at which it holds one more file of soldiers


class TroopStyle(NamedTuple):
    """How a screen draws every unit."""

    mode: FigureMode
    files: int  # of soldiers across a square
    high_contrast: bool


class Appearance(NamedTuple):
    style: TroopStyle
    heraldry: Heraldry
    figure: str
    ranks: int  # 0 a mob, 1 in ranks, 2 in perfect ranks
    crowding: int
    strength: float  # the share of its figures that still stand
    facing: Square
    west: bool  # upright figures face only east or west
    state: str
    veiled: bool
    pose: Pose = "stand"
    ring: Colour | None = None  # of its outline, while it is lit
    aboard: tuple[str, ...] = ()  # the figures of the groups that a ship carries


def style_at(scale: float, zoom: float, high_contrast: bool = False, overhead: bool = False) -> TroopStyle:
    """Figures are fewer and larger than life from far off, so that they never turn to noise."""
    points = scale / max(1, zoom * 0.62)
    mode: FigureMode = "symbols" if points < 15 else "overhead" if overhead else "upright"
    return TroopStyle(mode, 1 + sum(points >= least for least in _FILES), high_contrast)


def appearance_of(view: View, piece: Piece, style: TroopStyle) -> Appearance:
    broken, (dx, dy) = piece.state != "fighting", enemy_offsets(view).get(piece.id, piece.facing)
    if broken:
        dx, dy = -dx, -dy
    facing = (1 if dx > 0 else -1, 0) if abs(dx) >= abs(dy) else (0, 1 if dy > 0 else -1)
    return Appearance(
        style,
        piece.heraldry,
        piece.badge.figure,
        0 if broken else piece.badge.ranks,
        _CROWDING[piece.spacing],
        _strength(piece),
        facing,
        (dx or piece.facing[0]) < 0,
        piece.state,
        piece.hidden or piece.unseen,
        aboard=_passengers(view, piece) if piece.travel == "sail" else (),
    )


def _passengers(view: View, ship: Piece) -> tuple[str, ...]:
    return tuple(each.badge.figure for each in view.pieces.values() if each.group and each.attached == ship.id)


def _strength(piece: Piece) -> float:
    meter = piece.badge.meter
    if not meter or piece.state != "fighting":
        return _STRENGTH.get(piece.badge.rough, 0.55)
    return 0.4 + 0.6 * round(8 * min(1, max(0, meter.left) / max(1, meter.full))) / 8


@lru_cache(maxsize=4)
def enemy_offsets(view: View) -> dict[str, Square]:
    """From each unit to the nearest enemy that it knows of, and that has not fled."""
    offsets: dict[str, Square] = {}
    for side in view.heraldry:
        ours = [piece for piece in view.pieces.values() if piece.side == side]
        theirs = [p.at for p in view.pieces.values() if p.side != side and not p.hidden and p.state != "fleeing"]
        if ours and theirs:
            # The squared distance, less a part that is the same along each row. It is exact in 32 bits.
            here, there = np.array([piece.at for piece in ours], np.float32), np.array(theirs, np.float32)
            across, lengths = -2 * there.T, (there**2).sum(1)
            places = [(here[row : row + _ROWS] @ across + lengths).argmin(1) for row in range(0, len(here), _ROWS)]
            nearest = (there[np.concatenate(places)] - here).astype(int).tolist()
            offsets |= {piece.id: (x, y) for piece, (x, y) in zip(ours, nearest, strict=True) if x or y}
    return offsets
