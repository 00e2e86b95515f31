"""Finds the square grid that is drawn on a picture: `find_grid(image)`."""

import numpy as np
from msgspec import Struct
from numpy.typing import NDArray
from PIL import Image

EdgeProfile = NDArray[np.float64]

_SMALLEST = 10  # pixels a cell: JPEG's own blocks are 8
_FEWEST = 4  # cells along the shorter side
_STRIPS = 256
_CANDIDATES = 6
_BOLDEST = 12  # shades of grey: a limit keeps a bold wall from outvoting faint lines
_FAINTEST = 3.0  # shades by which the average line stands out, across and down. A repeating texture is fainter


class Grid(Struct, frozen=True):
    cell: float  # pixels
    offset: tuple[float, float] = (0, 0)  # the pixel at the top left corner of the first cell

    def near_the_corner(self) -> "Grid":
        """The same lines. Part of a cell at the left or the top is kept if it is over half, by a negative offset."""
        x, y = (round((start + self.cell / 2) % self.cell - self.cell / 2, 1) for start in self.offset)
        return Grid(self.cell, (x, y))


def find_grid(image: Image.Image) -> Grid | None:
    if min(image.size) < _SMALLEST * _FEWEST:
        return None
    across = np.asarray(image.resize((image.width, _STRIPS), Image.Resampling.BOX).convert("L"), np.int16)
    down = np.asarray(image.resize((_STRIPS, image.height), Image.Resampling.BOX).convert("L"), np.int16).T
    fits = []
    for reach in (2, 5):  # thin lines and thick ones
        profiles = [_lines(strips, reach) for strips in (across, down)]
        for rough in _periods(profiles):
            step = rough / max(image.size) / 2  # so that the last line is within half a pixel
            for cell in np.arange(rough - 1, rough + 1, step).tolist():
                folds = [_fold(profile, cell) for profile in profiles]
                for sign in (1, -1):  # dark lines and pale ones
                    if (shades := min((sign * fold).max() for fold in folds)) >= _FAINTEST:
                        # Every other line is as dark as every line, and half as much evidence.
                        fits.append((shades / cell**0.5, cell, reach, sign))
    if not fits:
        return None
    _, cell, reach, sign = max(fits)
    return _refined([sign * _lines(strips, reach) for strips in (across, down)], cell).near_the_corner()


def _lines(strips: NDArray[np.int16], reach: int) -> EdgeProfile:
    """For each column, how steadily it is darker than those on both sides."""
    padded = np.pad(strips, ((0, 0), (reach, reach)), "edge")
    left, right = padded[:, : -2 * reach] - strips, padded[:, 2 * reach :] - strips
    # The edge of a wood is darker than one side only.
    ridge = np.clip(np.minimum(left, right), 0, _BOLDEST) + np.clip(np.maximum(left, right), -_BOLDEST, 0)
    return np.asarray(ridge.mean(axis=0) - np.median(ridge.mean(axis=0)))


def _periods(profiles: list[EdgeProfile]) -> list[int]:
    """The whole numbers of pixels after which they best repeat."""
    longest = min(map(len, profiles)) // _FEWEST
    echoes = [np.fft.irfft(np.abs(np.fft.rfft(each - each.mean(), 2 * len(each))) ** 2) for each in profiles]
    echoes = [each[: longest + 2] for each in echoes]
    echo = np.convolve(np.sum(echoes, axis=0), [0.5, 1, 0.5], "same")
    peaks = [lag for lag in range(_SMALLEST, longest + 1) if echo[lag - 1] <= echo[lag] > echo[lag + 1]]
    best = sorted(peaks, key=lambda lag: -echo[lag])[:_CANDIDATES]
    return sorted({*best, *(round(lag / parts) for lag in best[:1] for parts in (2, 3, 4) if lag >= parts * _SMALLEST)})


def _fold(profile: EdgeProfile, cell: float) -> EdgeProfile:
    """For each place in a cell, its average over all the cells."""
    places = (np.arange(len(profile)) % cell * (round(cell) / cell)).astype(np.intp)
    return np.asarray(np.bincount(places, profile) / np.maximum(np.bincount(places), 1))


def _refined(profiles: list[EdgeProfile], cell: float) -> Grid:
    """Fits one size of cell and two offsets to the middle of every line, by least squares."""
    rows, middles = [], []
    for axis, profile in enumerate(profiles):
        first = _fold(profile, cell).argmax() * cell / round(cell)
        for number, place in enumerate(np.arange(first, len(profile), cell)):
            near = np.arange(round(place) - 4, round(place) + 5)
            if near[0] >= 0 and near[-1] < len(profile) and profile[near].max() > 0:
                weights = np.maximum(profile[near] - profile[near].max() / 2, 0)
                rows.append(np.array([number, axis == 0, axis == 1]) * weights.max())
                middles.append(np.average(near + 0.5, weights=weights) * weights.max())
    size, x, y = np.linalg.lstsq(np.array(rows), np.array(middles))[0].tolist()
    return Grid(round(size, 3), (x, y))
