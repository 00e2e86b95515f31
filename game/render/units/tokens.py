"""Each side's emblem, which has a shape of its own as well as a colour, and the tokens of individuals."""

from base64 import b64decode
from collections import defaultdict
from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil, cos, pi, sin, sqrt

import pygame
from pygame import FRect, Surface

from game.files.folders import ASSETS
from game.files.images import decode, image_size
from game.render import text
from game.render.cache import picture_cache
from game.render.camera import Point
from game.render.images import as_surface, load_asset
from game.render.pens import NIGHT, WHITE
from game.render.theme import SECRET, WARNING, Colour, ink_on, side_colour
from rules.base.errors import BadInput
from rules.field.squares import Square
from rules.model.sides import Emblem, Heraldry
from rules.views.view import Piece

_MASTER = 256
_LARGEST_PORTRAIT = 1024  # pixels a side


def _ring(corners: int, turn: float = 0, dent: float = 1) -> list[Point]:
    reaches = [(dent if n % 2 else 1, 2 * pi * (n + turn) / corners) for n in range(corners)]
    return [(reach * sin(angle), -reach * cos(angle)) for reach, angle in reaches]


_DIAMOND: list[Point] = [  # with blunt points
    (x, y) for a, b in ((0, -1), (1, 0), (0, 1), (-1, 0)) for x, y in ((a + b / 6, b - a / 6), (a - b / 6, b + a / 6))
]
_SHAPES: tuple[list[Point], ...] = (
    [(0.94 * x, 0.94 * y) for x, y in _ring(64)],
    _DIAMOND,
    [(-0.84, -0.84), (0.84, -0.84), (0.84, 0.84), (-0.84, 0.84)],
    [(-0.84, -0.88), (0.84, -0.88), (0.84, 0.2), (0.55, 0.68), (0, 1), (-0.55, 0.68), (-0.84, 0.2)],
    _ring(6),
    _ring(16, dent=0.78),
    _ring(5),
    [(-0.55, -0.8), (0.55, -0.8), (1, 0.8), (-1, 0.8)],
)


def shape_corners(heraldry: Heraldry) -> list[Point]:
    """From -1 to 1."""
    return _SHAPES[heraldry.shape % len(_SHAPES)]


def _shape(surface: Surface, heraldry: Heraldry, colour: Colour, share: float) -> None:
    half = _MASTER / 2
    corners = [(half + x * half * share, half + y * half * share) for x, y in shape_corners(heraldry)]
    pygame.draw.polygon(surface, colour, corners)


@lru_cache(maxsize=64)
def _master(heraldry: Heraldry, rim: Colour, portrait: str) -> Surface:
    picture = Surface((_MASTER, _MASTER), pygame.SRCALPHA)
    for colour, share in ((NIGHT, 1), (rim, 0.92), (side_colour(heraldry), 0.8)):
        _shape(picture, heraldry, colour, share)
    if face := _face(portrait):
        window = Surface(picture.size, pygame.SRCALPHA)
        _shape(window, heraldry, WHITE, 0.69)
        window.blit(face, face.get_rect(center=window.get_rect().center), None, pygame.BLEND_RGBA_MULT)
        picture.blit(window)
    return picture


@lru_cache(maxsize=64)
def _face(portrait: str) -> Surface | None:
    """None for what is not a small picture, and then the token shows an initial."""
    try:
        if not portrait or max(image_size(data := b64decode(portrait))) > _LARGEST_PORTRAIT:
            return None
        image = decode(data).convert("RGBA")
    except (ValueError, BadInput):
        return None
    return pygame.transform.smoothscale(as_surface(image), (round(_MASTER * 0.7),) * 2)


@picture_cache(8)
def _blank(heraldry: Heraldry, size: tuple[int, int], rim: Colour, portrait: str) -> Surface:
    return pygame.transform.smoothscale(_master(heraldry, rim, portrait), size)


def emblem_width(size: int, words: str) -> int:
    """It is stretched to hold a long number."""
    return size if len(words) < 3 else round(size * (0.6 + 0.3 * len(words)))


def emblem(heraldry: Heraldry, size: int, words: str = "", rim: Colour = WHITE, portrait: str = "") -> Surface:
    """A side's shape and colour, with a number, an initial, a portrait or else its emblem on it."""
    return _emblem(heraldry, size, words, rim, portrait)


@picture_cache(16)
def _emblem(heraldry: Heraldry, size: int, words: str, rim: Colour, portrait: str) -> Surface:
    portrait = portrait if _face(portrait) else ""
    picture = _blank(heraldry, (emblem_width(size, words), size), rim, portrait).copy()
    if words and size >= 12 and not portrait:
        weight: text.Weight = "title" if words.isalpha() else "bold"
        share = 0.54 if len(words) == 1 else 0.44
        letters = text.render(words, round(size * share), ink_on(side_colour(heraldry)), weight)
        picture.blit(letters, letters.get_rect(center=picture.get_rect().center))
    elif size >= 16 and not portrait:
        sign = emblem_sign(heraldry.emblem, size - 2 * round(size * 0.24), ink_on(side_colour(heraldry)))
        picture.blit(sign, sign.get_rect(center=picture.get_rect().center))
    return picture


def token(piece: Piece, size: int, ring: Colour | None = None) -> Surface:
    veiled = piece.hidden or piece.unseen
    rim = SECRET if veiled else WHITE if piece.state == "fighting" else WARNING
    initial = next((letter for letter in text.clean(piece.name) if letter.isalnum()), "?").upper()[0]
    picture = emblem(piece.heraldry, size, initial, ring or rim, piece.portrait)
    if veiled or piece.state == "fleeing":
        picture = picture.copy()
        picture.set_alpha(175)
    return picture


@picture_cache(4)
def base(heraldry: Heraldry, width: int, rim: Colour) -> Surface:
    """Its side's shape, lying on the ground."""
    return pygame.transform.smoothscale(_master(heraldry, rim, ""), (width, round(width * 0.46)))


def has_face(portrait: str) -> bool:
    return _face(portrait) is not None


@picture_cache(2)
def emblem_sign(name: Emblem, size: int, ink: Colour) -> Surface:
    """The emblem alone, on a clear ground."""
    picture = pygame.transform.smoothscale(_sign(name), (size, size))
    picture.fill(ink, special_flags=pygame.BLEND_RGB_MULT)
    return picture


@cache
def _sign(name: Emblem) -> Surface:
    return load_asset(ASSETS / "emblems" / f"{name}.png")


def seats(pieces: Iterable[Piece]) -> dict[str, FRect]:
    """Where each token sits, in squares. Those that share a square are smaller, and side by side."""
    sharing: dict[Square, list[Piece]] = defaultdict(list)
    for piece in pieces:
        if not piece.group:
            sharing[piece.squares[0]].append(piece)
    places = {}
    for (x, y), together in sharing.items():
        across = ceil(sqrt(len(together)))
        size = 1.2 / across if across > 1 else 0.74 if together[0].attached else 0.86
        for number, piece in enumerate(together):
            row, column = (number, number) if len(together) == 2 else divmod(number, across)
            places[piece.id] = FRect(0, 0, size, size).move_to(
                center=(x + (column + 0.5) / across, y + (row + 0.5) / across)
            )
    return places
