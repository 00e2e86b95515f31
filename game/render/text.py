"""All text is drawn through here, so that a name in any common script shows as itself.

    surface.blit(text.render("Third Dragon", 16, theme.INK, "bold", width=120), (x, y))

Sizes and widths are in pixels. The surfaces are cached and shared: copy one before changing it.
"""

import re
import unicodedata
from bisect import bisect_right
from functools import cache, lru_cache
from importlib.util import find_spec
from itertools import groupby
from math import ceil
from pathlib import Path
from typing import Literal

import pygame
import pygame.freetype

from game.render.theme import INK, Colour

Weight = Literal["regular", "bold", "title"]

LONGEST_LINE = 600  # characters: more than any screen shows
# Scripts whose letters join or change places, by their Unicode names. The first two run from right to left.
_SHAPED = {"ARABIC": "Arab", "HEBREW": "Hebr", "DEVANAGARI": "Deva", "THAI": "Thai"}
_LEFTWARD = ("Arab", "Hebr")
_NOTO = ("", "Arabic", "Hebrew", "Georgian", "Devanagari", "Thai")


@cache
def font_files(weight: Weight = "regular") -> tuple[Path, ...]:
    """The faces to try for a character, best first."""
    if weight == "title":
        return (_main_face(weight), *font_files("bold"))
    noto = (_package("manimgx_fonts") / f"NotoSans{script}[wght].ttf" for script in _NOTO)
    return (_main_face(weight), *noto, _package("noto_cjk_sans_jp_regular") / "NotoSansCJKjp-Regular.otf")


@cache
def _main_face(weight: Weight) -> Path:
    if weight == "title":
        return _package("fontpkg_spectral") / "files" / "Spectral-Bold.ttf"
    return _package("fontpkg_atkinson_hyperlegible") / "files" / f"AtkinsonHyperlegible-{weight.title()}.ttf"


@lru_cache(maxsize=96)
def thickening(face: Path, size: float, weight: Weight) -> float:
    """How much to widen strokes, for the fallback faces have no bold. SDL's own clogs Chinese."""
    return 0 if weight == "regular" or face.stem.endswith("-Bold") else size / 28


@lru_cache(maxsize=4096)
def runs(text: str, weight: Weight = "regular") -> tuple[tuple[Path, str], ...]:
    """One line of text from left to right, cut wherever it needs another face."""
    if text.replace("·", "").isascii():  # as most is, and then no other face need be opened
        return ((_main_face(weight), clean(text)),) if text else ()
    found = []
    for face, characters in groupby(_as_seen(clean(text)), lambda character: _face_for(character, weight)):
        run = "".join(characters)
        found.append((face, _as_read(run) if shaping(run) in _LEFTWARD else run))
    return tuple(found)


def _as_read(seen: str) -> str:
    """A word is shaped from its right end. Vowel marks still follow their letters."""
    letters = [""]
    for character in seen:
        letters.append((letters.pop() if unicodedata.category(character) == "Mn" else "") + character)
    return "".join(reversed(letters))


def _as_seen(line: str) -> str:
    """Its characters from left to right. A name takes the direction of its first letter, and a sentence is English."""
    if line.isascii() or not any(unicodedata.bidirectional(character) in ("R", "AL") for character in line):
        return line
    from bidi import get_display

    parts = re.split(r"( · |: )", line)
    return "".join(str(get_display(part, base_dir="L" if re.search(r" [a-z]{2}", part) else None)) for part in parts)


def shaping(run: str) -> str:
    """The script of a run, if it cannot be drawn a letter at a time."""
    names = () if run.isascii() else (unicodedata.name(letter, "").partition(" ")[0] for letter in run)
    return next((_SHAPED[name] for name in names if name in _SHAPED), "")


def clean(text: str) -> str:
    """One printable line: control characters become spaces, and invisible ones go."""
    text = unicodedata.normalize("NFC", text[:LONGEST_LINE])
    if text.isprintable():
        return text
    kept = (c for c in text if unicodedata.category(c) not in ("Cf", "Cs"))
    return "".join(c if c.isprintable() else " " for c in kept)


def line_height(size: int) -> int:
    """The height of every surface that `render` gives at this size."""
    return round(size * 1.3)


@lru_cache(maxsize=8192)
def measure(text: str, size: int, weight: Weight = "regular") -> int:
    return sum(_font(face, size, shaping(run)).size(run)[0] for face, run in runs(text, weight))


@lru_cache(maxsize=2048)
def render(
    text: str, size: int, colour: Colour = INK, weight: Weight = "regular", width: int | None = None
) -> pygame.Surface:
    """One line, on a clear ground. If it is wider than `width` it ends in an ellipsis."""
    if width is not None:
        text = shorten(text, size, width, weight)
    line = pygame.Surface((measure(text, size, weight), line_height(size)), pygame.SRCALPHA)
    x, baseline = 0, round(size * 0.99)
    for face, run in runs(text, weight):
        font = _font(face, size, shaping(run))
        if advance := font.size(run)[0]:
            letters = font.render(run, True, colour)
            for shift in range(1 + ceil(thickening(face, size, weight))):
                line.blit(letters, (x + shift, baseline - font.get_ascent()))
            x += advance
    return line


def shorten(text: str, size: int, width: int, weight: Weight = "regular") -> str:
    if measure(text, size, weight) <= width:
        return text
    text = clean(text)
    return text[: _fitting(text, size, width - measure("…", size, weight), weight)].rstrip() + "…"


@lru_cache(maxsize=2048)
def wrap(text: str, size: int, width: int, weight: Weight = "regular") -> tuple[str, ...]:
    """Lines no wider than `width`, broken at spaces where there are any."""
    lines = []
    for paragraph in text.splitlines() or [""]:
        rest = paragraph
        while measure(rest[:LONGEST_LINE], size, weight) > width and len(rest) > 1:
            end = max(1, _fitting(rest[:LONGEST_LINE], size, width, weight))
            space = rest.rfind(" ", 1, end + 1)
            end = space if space > 0 else end
            lines.append(rest[:end].rstrip())
            rest = rest[end:].lstrip()
        if rest or not paragraph:
            lines.append(rest)
    return tuple(lines)


def at_most(lines: tuple[str, ...], most: int) -> tuple[str, ...]:
    """The last takes all that is left, so that it ends in an ellipsis when it is drawn."""
    return (*lines[: most - 1], " ".join(lines[most - 1 :])) if len(lines) > most else lines


def _fitting(text: str, size: int, width: int, weight: Weight) -> int:
    """How many of the first characters fit."""
    return bisect_right(range(1, len(text) + 1), width, key=lambda end: measure(text[:end], size, weight))


@cache
def _package(name: str) -> Path:
    """An installed package's folder, without the cost of importing it."""
    spec = find_spec(name)
    assert spec and spec.origin, f"{name} is not installed"
    return Path(spec.origin).parent


@lru_cache(maxsize=8192)
def _face_for(character: str, weight: Weight) -> Path:
    faces = font_files(weight)
    if character.isascii():
        return faces[0]
    return next((face for face in faces if _glyphs(face).get_metrics(character)[0]), faces[0])


@cache
def _glyphs(face: Path) -> pygame.freetype.Font:
    """Only freetype says that a glyph is missing; only pygame.font shapes and kerns well."""
    pygame.freetype.init()
    return pygame.freetype.Font(face, 12)


@lru_cache(maxsize=96)
def _font(face: Path, size: int, script: str) -> pygame.font.Font:
    pygame.font.init()
    font = pygame.font.Font(face, max(1, size))
    if script:
        font.set_script(script)
    if script in _LEFTWARD:
        font.set_direction(pygame.DIRECTION_RTL)
    return font
