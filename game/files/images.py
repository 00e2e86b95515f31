"""Pictures from their bytes, and back. `open_image` checks the kind and size of one without decoding it."""

import struct
from io import BytesIO
from typing import TYPE_CHECKING
from zlib import crc32

from rules.base.errors import BadInput
from rules.base.limits import IMAGE_SIDE

if TYPE_CHECKING:
    from PIL.Image import Image

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF", "AVIF")
_PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"


def paletted_size(data: bytes) -> tuple[int, int] | None:
    """Of a whole PNG with a byte for each pixel, as Wartable's tiles are. It needs no Pillow, which is slow to load."""
    header = data[16:29]
    if data.startswith(_PNG + header[:8] + b"\x08\x03\0\0\0" + crc32(b"IHDR" + header).to_bytes(4)):
        width, height = struct.unpack_from(">II", header)
        return (width, height) if width and height and data[-8:-4] == b"IEND" else None
    return None


def image_size(data: bytes) -> tuple[int, int]:
    size = paletted_size(data) or open_header(data).size
    check_image_size(*size)
    return size


def open_image(data: bytes | BytesIO) -> "Image":
    image = open_header(data)
    check_image_size(*image.size)
    return image


def open_header(data: bytes | BytesIO) -> "Image":
    """Whatever its size."""
    from PIL import Image

    Image.MAX_IMAGE_PIXELS = None  # Wartable has limits of its own
    try:
        return Image.open(BytesIO(data) if isinstance(data, bytes) else data, formats=_FORMATS)
    except (OSError, ValueError, RuntimeError, SyntaxError):
        raise BadInput("it is not a PNG, JPEG, WebP, AVIF, GIF, BMP or TIFF picture") from None


def decode(data: bytes | BytesIO) -> "Image":
    return loaded(open_image(data))


def loaded(image: "Image") -> "Image":
    """As RGB, or as RGBA if it has any transparency."""
    try:
        image.load()
        if image.mode.startswith("I"):  # sixteen bits of grey, which a plain conversion would clip
            image = image.convert("I").point(lambda grey: grey / 257).convert("L")
        if image.mode == "CMYK":
            image = in_srgb(image)
        mode = "RGBA" if image.has_transparency_data else "RGB"
        return image if image.mode == mode else image.convert(mode)
    except (OSError, ValueError, SyntaxError, EOFError, RuntimeError):
        raise BadInput("the picture is cut short or damaged") from None


def in_srgb(image: "Image") -> "Image":
    """In a screen's colours, by the profile that it carries. One that is damaged or does not fit is ignored."""
    from PIL import ImageCms

    if not (profile := image.info.get("icc_profile")):
        return image
    try:
        source = ImageCms.ImageCmsProfile(BytesIO(profile))
        if "sRGB" in ImageCms.getProfileDescription(source):
            return image
        mode = "RGBA" if image.mode == "RGBA" else "RGB"
        result = ImageCms.profileToProfile(image, source, ImageCms.createProfile("sRGB"), outputMode=mode)
    except (OSError, ImageCms.PyCMSError):
        return image
    assert result
    result.info = {key: value for key, value in image.info.items() if key != "icc_profile"}
    return result


def orientation(image: "Image") -> int:
    """How a camera says that its picture is turned, where 1 is not at all."""
    from PIL import ExifTags

    if "exif" not in image.info:  # a PNG would have to be decoded to ask
        return 1
    try:
        turned = image.getexif().get(ExifTags.Base.Orientation, 1)
    except (SyntaxError, struct.error):  # the camera's notes are garbled, but the picture is whole
        return 1
    return turned if turned in range(1, 9) else 1


def upright(image: "Image") -> "Image":
    from PIL import ImageOps

    return image if orientation(image) == 1 else ImageOps.exif_transpose(image)


def encode(image: "Image", format: str, **options: object) -> bytes:
    data = BytesIO()
    image.save(data, format, **options)
    return data.getvalue()


class ImageTooLarge(BadInput):
    """A map opens without a picture that is missing or damaged, but not with one past the limit."""


def check_image_size(width: int, height: int) -> None:
    if max(width, height) > IMAGE_SIDE:
        raise ImageTooLarge(f"it is {width:,} x {height:,} pixels, past the limit of {IMAGE_SIDE:,} a side")
