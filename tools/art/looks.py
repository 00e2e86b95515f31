"""The colours of each look."""

from msgspec import Struct

Colour = tuple[float, float, float]


def rgb(code: int) -> Colour:
    return code >> 16, code >> 8 & 255, code & 255


def mixed(colour: Colour, other: Colour, part: float) -> Colour:
    red, green, blue = (own + (far - own) * part for own, far in zip(colour, other, strict=True))
    return red, green, blue


def shade(colour: Colour, light: float) -> Colour:
    """Lit toward warm white above 0, and shaded toward a cool dark below it."""
    return mixed(colour, (255, 250, 215) if light > 0 else (14, 20, 34), abs(light))


class LookColours(Struct, frozen=True):
    name: str
    ground: Colour
    meadow: Colour
    highland: Colour
    shadow: Colour
    contour: Colour
    earth: Colour
    track: Colour
    shore: Colour
    shallows: Colour
    deep: Colour
    bog: Colour
    rock: Colour
    stone: Colour
    crop: Colour
    leaves: tuple[Colour, ...]
    roofs: tuple[Colour, ...]


TIMBER = rgb(0x9A6C3E)
CANVAS = rgb(0xE9DFC4)
SNOW = rgb(0xF4F8FC)

TEMPERATE = LookColours(
    "temperate",
    ground=rgb(0x909F5E), meadow=rgb(0x668C48), highland=rgb(0xDCD284), shadow=rgb(0x1C2A1E),
    contour=rgb(0x4C4A28),
    earth=rgb(0x8C7650), track=rgb(0xCDB482), shore=rgb(0xD3C596), shallows=rgb(0x7AA9A8), deep=rgb(0x3D708F),
    bog=rgb(0x587249), rock=rgb(0x8F8B80), stone=rgb(0xB4AE9E), crop=rgb(0xC0B062),
    leaves=(rgb(0x46703C), rgb(0x52793E), rgb(0x3C6640), rgb(0x60843E), rgb(0x748A42)),
    roofs=(rgb(0xA0614A), rgb(0x8C5645), rgb(0xAA7654), rgb(0x66717F), rgb(0xA88A55)),
)  # fmt: skip
DESERT = LookColours(
    "desert",
    ground=rgb(0xDCC08A), meadow=rgb(0xC79E64), highland=rgb(0xFBE8BC), shadow=rgb(0x4E2C1C),
    contour=rgb(0x80522E),
    earth=rgb(0xA67A4E), track=rgb(0xB58F62), shore=rgb(0xA9AC6C), shallows=rgb(0x83C4B6), deep=rgb(0x2F8699),
    bog=rgb(0x8A9560), rock=rgb(0xB27A54), stone=rgb(0xD6BC92), crop=rgb(0x93A452),
    leaves=(rgb(0x52833F), rgb(0x649142), rgb(0x467644), rgb(0x7A9A44), rgb(0x8C9C4A)),
    roofs=(rgb(0xE8D7B2), rgb(0xD2AC7C), rgb(0xF0E6D0), rgb(0xC08A5E), rgb(0x5F9AA0)),
)  # fmt: skip
WINTER = LookColours(
    "snow",
    ground=rgb(0xD9E2EA), meadow=rgb(0xB2C4D6), highland=rgb(0xFFFFFF), shadow=rgb(0x263A5C),
    contour=rgb(0x52688A),
    earth=rgb(0x8D8884), track=rgb(0xA89C8E), shore=rgb(0xF2F7FA), shallows=rgb(0x9CC2D2), deep=rgb(0x355F80),
    bog=rgb(0x92A39E), rock=rgb(0x757C88), stone=rgb(0x9C9FA6), crop=rgb(0xC6BFA8),
    leaves=(rgb(0x2E5748), rgb(0x37624C), rgb(0x284E48), rgb(0x426B52), rgb(0x3A5F58)),
    roofs=(rgb(0x7B5A44), rgb(0x5C6674), rgb(0x8A6248), rgb(0x6C5244), rgb(0x874C40)),
)  # fmt: skip

LOOKS = (TEMPERATE, DESERT, WINTER)
