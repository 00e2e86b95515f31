"""Animated GIF and WebP, written a frame at a time. Pillow's own writers hold every frame until the end."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from struct import pack

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops

from game.files.images import encode

GIF_COLOURS = 255  # the next stands for a pixel that has not changed
TimedPicture = tuple[Image.Image, int]  # and its milliseconds

_BLOCK = 16  # pixels: WebP's own, so that a patch leaves no seam
_LONGEST = 4000  # milliseconds


@dataclass
class ChangedPart:
    """The part of a frame that differs from the last."""

    corner: tuple[int, int]
    picture: Image.Image
    before: Image.Image | None
    milliseconds: int


def _patches(frames: Iterable[TimedPicture]) -> Iterator[ChangedPart]:
    """A frame that changes nothing lengthens the one before."""
    last = patch = None
    for frame, milliseconds in frames:
        box = ImageChops.difference(frame, last).getbbox() if last else (0, 0, *frame.size)
        if box:
            if patch:
                yield patch
            left, top = (edge // _BLOCK * _BLOCK for edge in box[:2])
            box = left, top, *box[2:]
            patch, last = ChangedPart((left, top), frame.crop(box), last and last.crop(box), 0), frame
        assert patch
        patch.milliseconds = min(_LONGEST, patch.milliseconds + milliseconds)
    if patch:
        yield patch


def gif(frames: Iterable[TimedPicture], palette: Image.Image) -> bytes:
    parts: list[bytes] = []
    for patch in _patches(frames):
        picture = patch.picture.quantize(palette=palette, dither=Image.Dither.NONE)
        if patch.before:
            changed = np.asarray(ImageChops.difference(patch.picture, patch.before))
            same = (changed[..., 0] | changed[..., 1] | changed[..., 2]) == 0
            picture.paste(GIF_COLOURS, mask=Image.fromarray(same))
        else:
            picture.putpalette([*(palette.getpalette() or ()), *[0] * 768][:768])
            parts += GifImagePlugin.getheader(picture, info={"loop": 0, "optimize": False})[0]
        parts += GifImagePlugin.getdata(
            picture, patch.corner, duration=patch.milliseconds, transparency=GIF_COLOURS, disposal=1
        )
    return b"".join([*parts, b";"])


def webp(frames: Iterable[TimedPicture], size: tuple[int, int]) -> bytes:
    """Each patch is a still WebP, in the container of developers.google.com/speed/webp/docs/riff_container."""
    animated, opaque = b"\2\0\0\0", b"\2"
    parts = [_chunk(b"VP8X", animated + _numbers(size[0] - 1, size[1] - 1)), _chunk(b"ANIM", bytes(6))]
    for patch in _patches(frames):
        (left, top), (width, height) = patch.corner, patch.picture.size
        place = _numbers(left // 2, top // 2, width - 1, height - 1, patch.milliseconds)
        parts.append(_chunk(b"ANMF", place + opaque + encode(patch.picture, "WEBP", quality=72, method=0)[12:]))
    return _chunk(b"RIFF", b"".join([b"WEBP", *parts]))


def _numbers(*numbers: int) -> bytes:
    return b"".join(number.to_bytes(3, "little") for number in numbers)


def _chunk(name: bytes, data: bytes) -> bytes:
    return name + pack("<I", len(data)) + data + bytes(len(data) % 2)
