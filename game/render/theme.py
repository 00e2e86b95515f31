"""Wartable's colours and type sizes. Sizes are in points: a pixel on a small laptop, more on a big screen."""

from rules.model.sides import Heraldry, SideColour

Colour = tuple[int, int, int]

BACKDROP: Colour = (13, 14, 18)  # beyond the edge of the map
PANEL: Colour = (21, 22, 28)
CARD: Colour = (35, 37, 47)
CONTROL: Colour = (52, 55, 69)
LINE: Colour = (66, 69, 84)

INK: Colour = (242, 239, 231)
MUTED: Colour = (162, 165, 178)
FAINT: Colour = (108, 111, 126)
DARK_INK: Colour = (24, 22, 16)  # on gold, and on other light colours

GOLD: Colour = (255, 212, 94)  # whose turn it is, and the thing to press next
GOOD: Colour = (146, 216, 124)
WARNING: Colour = (255, 168, 76)
DANGER: Colour = (255, 98, 88)
DAMAGE: Colour = (235, 123, 76)
SECRET: Colour = (190, 160, 255)  # what the players cannot see

# Of the first eight, neighbours differ in lightness as well as in hue, and no pair is a red and a green.
SIDES: dict[SideColour, Colour] = {
    "blue": (38, 104, 214),
    "orange": (230, 100, 30),
    "yellow": (236, 218, 96),
    "purple": (112, 56, 156),
    "sky": (126, 206, 222),
    "black": (58, 58, 64),
    "pink": (232, 160, 196),
    "teal": (16, 122, 108),
    "red": (196, 34, 44),
    "green": (44, 140, 52),
    "white": (236, 234, 226),
    "brown": (124, 80, 46),
}

SMALL = 12
BODY = 14
LARGE = 16
HEADING = 20


def side_colour(heraldry: Heraldry) -> Colour:
    return SIDES[heraldry.colour]


def mix(colour: Colour, other: Colour, share: float) -> Colour:
    """`colour` with this share of `other` in it."""
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(colour, other, strict=True))
    return red, green, blue


def ink_on(colour: Colour) -> Colour:
    """The text colour that reads best on this one."""
    red, green, blue = colour
    return DARK_INK if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else INK


def ui_scale(size: tuple[int, int]) -> float:
    """Pixels a point for a window of this size: 1 at 1366 x 768, 1.25 at 1080p, 2.5 at 4K."""
    fit = min(size[0] / 1536, size[1] / 864)
    return max(1.0, round(fit * 8) / 8)
