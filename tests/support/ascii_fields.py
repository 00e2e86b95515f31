"""Fields drawn as small ASCII pictures.

    . open      - road      = bridge    , rough     % marsh     : ford      ; ruins     T forest
    _ trench    | palisade  ^ rampart   ~ water     ! cliff     # wall      H building  1-9 high ground
    $ battlement            / stairs    + gate

Any other character marks an open square, which `marked` finds.
"""

import numpy as np

from rules.field.field import Field
from rules.field.terrain import TERRAINS

NAMES = "open road bridge rough marsh ford ruins forest trench palisade rampart water cliff wall building"
NAMES += " battlement stairs gate"
LEGEND = dict(zip(".-=,%:;T_|^~!#H$/+", NAMES.split(), strict=True))
PALETTE = tuple(TERRAINS[name] for name in LEGEND.values())
KINDS = {sign: kind for kind, sign in enumerate(LEGEND)}


def field_of(picture, zones=()):
    rows = picture.split()
    kinds = np.array([[KINDS.get(sign, 0) for sign in row] for row in rows], np.uint8)
    heights = np.array([[int(sign) if sign.isdigit() else 0 for sign in row] for row in rows], np.int8)
    return Field(PALETTE, kinds, heights, tuple(zones))


def plain(width, height, zones=()):
    return Field(PALETTE, np.zeros((height, width), np.uint8), None, tuple(zones))


def marked(picture, signs):
    """The squares that show any of these signs, in reading order."""
    rows = picture.split()
    return tuple((x, y) for y, row in enumerate(rows) for x, sign in enumerate(row) if sign in signs)
