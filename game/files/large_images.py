"""Decodes a picture too large to hold whole, by scaling it down on the way."""

import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from math import ceil

from PIL import Image
from PIL.JpegImagePlugin import JpegImageFile

from game.files.images import check_image_size, loaded, open_header
from rules.base.errors import BadInput

MOST_PIXELS = 8192**2  # Pillow takes four bytes for each
MOST_BYTES = 880 * 2**20  # for a file and its decoding, which keeps the whole program under 1 GB
_BYTES_A_PIXEL = {"WEBP": 17, "AVIF": 17}  # while it is decoded whole. Other formats take up to 10.
_LONGEST = 65_535  # pixels a side, which is JPEG's own limit
_BAND = 2**22  # pixels at a time
_CHANNELS = {0: 1, 2: 3, 3: 1, 4: 2, 6: 4}  # by a PNG's colour type


def open_large(data: BytesIO) -> Image.Image:
    """As `open_image`, but JPEGs and most PNGs may be far larger. One that needs too much memory is refused."""
    image = open_header(data)
    jpeg, plain = isinstance(image, JpegImageFile), _is_plain_png(image, data)
    if max(image.size) > _LONGEST or not (jpeg or plain):
        check_image_size(*image.size)
    if isinstance(image, JpegImageFile) and image.info.get("progressive"):
        samples = [across * down for _, across, down, _ in image.layer]  # its decoder holds two bytes for each
        _check_memory(image, data, 2 * sum(samples) / max(samples) + 4 / _jpeg_reduction(image) ** 2)
    elif not (jpeg or plain):
        _check_memory(image, data, _BYTES_A_PIXEL.get(image.format or "", 10))
    return image


def _check_memory(image: Image.Image, data: BytesIO, bytes_a_pixel: float) -> None:
    pixels, length = image.width * image.height, len(data.getvalue())
    if length + pixels * bytes_a_pixel > MOST_BYTES:
        most = MOST_BYTES / (bytes_a_pixel + length / pixels)
        raise BadInput(
            f"it is {image.width:,} x {image.height:,} pixels, past the limit of {most // 1e6:g} million for this "
            f"kind of {image.format} file, and would need over 1 GB of memory. Make it smaller, or save it as a PNG "
            "(8 bits, not interlaced) or a JPEG (not progressive)."
        )


def reduction(size: tuple[int, int]) -> int:
    return next(n for n in (1, 2, 4, 8) if size[0] * size[1] <= MOST_PIXELS * n * n)


def decode_reduced(data: BytesIO) -> Image.Image:
    """As `decode`, but halved until it has no more than `MOST_PIXELS`."""
    image = open_large(data)
    factor = reduction(image.size)
    if factor == 1:
        return loaded(image)
    if _is_plain_png(image, data):
        return _reduced_png(image, data, factor)
    if not isinstance(image, JpegImageFile):
        return loaded(image).reduce(factor)
    factor = _jpeg_reduction(image)
    image.draft(None, (max(1, image.width // factor), max(1, image.height // factor)))
    return loaded(image)


def _jpeg_reduction(image: Image.Image) -> int:
    """The decoder of a progressive one holds the whole picture, which leaves little room."""
    crowded = image.info.get("progressive") and image.width * image.height > 3 * MOST_PIXELS
    return reduction(image.size) * (2 if crowded else 1)


def _is_plain_png(image: Image.Image, data: BytesIO) -> bool:
    """Eight bits a channel, and not interlaced."""
    return image.format == "PNG" and data.getvalue()[24] == 8 and not image.info.get("interlace")


def _reduced_png(image: Image.Image, data: BytesIO, factor: int) -> Image.Image:
    """Pillow decodes a PNG only whole, so each band of rows is given to it as a small PNG."""
    whole = data.getvalue()
    stride, rows = 1 + image.width * _CHANNELS[whole[25]], max(1, _BAND // image.width // factor) * factor
    palette = b"".join(_chunk(kind, body) for kind, body in _chunks(BytesIO(whole)) if kind in (b"PLTE", b"tRNS"))
    mode = "RGBA" if image.has_transparency_data else "RGB"
    reduced = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    reduced.info = image.info
    bands, above = _inflated(data, rows * stride), bytes(stride)  # each row is stored as a change from the last
    for top in range(0, image.height, rows):
        count, filtered = min(rows, image.height - top), next(bands, b"")
        if len(filtered) < count * stride:
            raise BadInput("the picture is cut short or damaged")
        header = _chunk(b"IHDR", whole[16:20] + struct.pack(">I", count + 1) + whole[24:29])
        pixels = _chunk(b"IDAT", zlib.compress(above + filtered, 0))
        band = open_header(BytesIO(whole[:8] + header + palette + pixels + _chunk(b"IEND", b"")))
        reduced.paste(loaded(band).crop((0, 1, band.width, count + 1)).reduce(factor), (0, top // factor))
        above = b"\0" + band.crop((0, count, band.width, count + 1)).tobytes()
    return reduced


def _inflated(data: BytesIO, length: int) -> Iterator[bytes]:
    """A PNG's rows as they are stored, so many bytes at a time. They end where it is damaged."""
    inflater, held = zlib.decompressobj(), bytearray()
    try:
        for kind, body in _chunks(data):
            while kind == b"IDAT" and (more := inflater.decompress(body, length - len(held))):
                held += more
                body = inflater.unconsumed_tail
                if len(held) == length:
                    yield bytes(held)
                    held.clear()
    except zlib.error:
        return
    yield bytes(held)


def _chunks(data: BytesIO) -> Iterator[tuple[bytes, bytes]]:
    data.seek(8)
    while len(start := data.read(8)) == 8:
        yield start[4:], data.read(int.from_bytes(start[:4]) + 4)[:-4]


def _chunk(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib.crc32(kind + body))
