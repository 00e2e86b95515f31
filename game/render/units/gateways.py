"""Gates, and narrow gaps in walls, which no label may cover."""

import numpy as np
from pygame import Rect

from game.render.regions import runs
from rules.field.field import Field
from rules.views.view import View

_WALLS = ("wall", "battlement", "palisade", "rampart")
_WIDEST = 2  # squares
_MOST = 200  # so many are a pattern in the ground, rather than ways in


def gateways(field: Field, view: View, squares: Rect) -> list[Rect]:
    """Those within a box, in squares. The players' view has none that they have yet to see."""
    box = squares.clip(0, 0, field.width, field.height)
    window = np.s_[box.top : box.bottom, box.left : box.right]
    kinds = field.kinds[window].astype(np.intp)
    walls, gates, ways = (
        np.array(marks).take(kinds)
        for marks in zip(
            *((each.name in _WALLS, each.name == "gate", each.movement == "normal") for each in field.palette),
            strict=True,
        )
    )
    if view.players and view.known:
        known = view.known.unpacked(view.size)[window]
        walls, gates, ways = walls & known, gates & known, ways & known
    ways &= ~walls
    for wall, way, gate in ((walls, ways, gates), (walls.T, ways.T, gates.T)) if walls.any() else ():
        for width in range(1, min(_WIDEST + 1, len(wall) - 1)):
            inner = [np.s_[1 + step : len(wall) - width + step] for step in range(width)]
            gap = np.logical_and.reduce([wall[: -width - 1], wall[width + 1 :], *(way[part] for part in inner)])
            for part in inner:
                gate[part] |= gap
    found = [Rect(box.x + start, box.y + row, end - start, 1) for row, start, end in runs(gates)]
    return found if len(found) <= _MOST else []
