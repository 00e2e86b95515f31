"""Range bands. Close is contact, and each band beyond it is `per_band` squares deep."""

from math import ceil, inf
from typing import Literal, get_args

from rules.field.squares import CONTACT

Band = Literal["close", "short", "medium", "long", "extreme"]

BANDS: tuple[Band, ...] = get_args(Band)


def band_at(distance: float, per_band: float = 2) -> Band:
    return BANDS[min(max(ceil((distance - CONTACT) / per_band), 0), len(BANDS) - 1)]


def band_limit(band: Band, per_band: float = 2) -> float:
    """The greatest distance that is still in this band."""
    return inf if band == "extreme" else CONTACT + BANDS.index(band) * per_band
