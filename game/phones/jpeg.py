"""Encodes a run of pictures of one size, working only on the bands of rows that have changed since the last.

With a restart marker after each band, a JPEG's bands do not depend on each other.
"""

import re
from io import BytesIO

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from pygame import Surface

QUALITY = 80
BAND = 16  # rows
_START_OF_SCAN, _SCAN_HEADER, _END = b"\xff\xda", 14, b"\xff\xd9"
_RESTART = re.compile(rb"\xff[\xd0-\xd7]")


class JpegEncoder:
    def __init__(self) -> None:
        self._last: NDArray[np.uint32] | None = None
        self._header = b""
        self._bands: dict[int, bytes] = {}

    def encode(self, surface: Surface) -> bytes:
        """The same bytes whatever came before. It keeps the surface, which must not be drawn on again."""
        pixels, height = np.asarray(surface.get_view("2")).T, surface.height
        if self._last is None:
            self._header, bands = _encode(pixels)
            self._bands = dict(enumerate(bands))
        elif changed := np.unique(np.flatnonzero((pixels != self._last).any(axis=1)) // BAND).tolist():
            rows = np.isin(np.arange(height) // BAND, changed)
            self._bands.update(zip(changed, _encode(pixels[rows])[1], strict=True))
        self._last = pixels
        scan = b"".join(band + bytes((0xFF, 0xD0 + number % 8)) for number, band in self._bands.items())
        return self._header + scan[:-2] + _END


def _encode(pixels: NDArray[np.uint32]) -> tuple[bytes, list[bytes]]:
    """The header, and each band."""
    height, width = pixels.shape
    image = Image.frombytes("RGB", (width, height), np.ascontiguousarray(pixels), "raw", "BGRX")
    image.save(file := BytesIO(), "JPEG", quality=QUALITY, subsampling="4:2:0", restart_marker_rows=1)
    data = file.getvalue()
    start = data.index(_START_OF_SCAN) + _SCAN_HEADER
    return data[:start], _RESTART.split(data[start : -len(_END)])
