"""Portraits. A unit holds its own as a small picture in base64, so that it is saved and copied with the unit."""

from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from typing import Any

from game.files.images import encode, in_srgb, loaded, open_image, upright
from game.files.kinds import PICTURE, expecting
from game.files.source import Source, read_file, resolve_reference
from rules.base.errors import BadInput, error_context
from rules.base.names import fold_key

SIDE = 192
MOST_PIXELS = 80_000_000


def portrait_from(path: Path) -> str:
    data = read_file(path)
    with expecting(path, PICTURE), error_context(path):
        return _portrait_of(data)


def _portrait_of(data: bytes) -> str:
    from PIL import ImageOps

    image = open_image(data)
    image.draft("RGB", (SIDE, SIDE))
    if image.width * image.height > MOST_PIXELS:
        raise BadInput(f"it is {image.width:,} x {image.height:,} pixels, too large for a portrait")
    image = upright(in_srgb(loaded(image)))
    side = min(SIDE, *image.size)
    # Faces are at the top, and the taller the picture, the more of the rest is body.
    small = ImageOps.fit(image, (side, side), centering=(0.5, 0.2 * min(1, image.width / image.height) ** 3))
    small.info.clear()
    return b64encode(encode(small, "PNG" if small.mode == "RGBA" else "JPEG", quality=88)).decode()


def portrait_named(source: Source, name: str) -> str:
    with error_context("portrait", name[:200]):
        return _portrait_of(source.read(resolve_reference("", name)))


def with_portrait(keys: dict[str, Any], read: Callable[[str], str]) -> dict[str, Any]:
    """A unit's keys, with the picture itself in place of its file's name."""
    return {
        word: read(value) if fold_key(word) == "portrait" and names_a_file(value) else value
        for word, value in keys.items()
    }


def names_a_file(portrait: object) -> bool:
    """Whether a portrait is a file name, not base64: it has a full stop, or is too short for a picture."""
    return isinstance(portrait, str) and bool(portrait.strip()) and ("." in portrait or len(portrait) < 60)
