"""A unit's label: its banner, name, Magnitude and conditions, the same size at any zoom."""

from functools import lru_cache
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.render import text
from game.render.cache import picture_cache
from game.render.pens import NIGHT, WHITE, outlined, plate
from game.render.theme import DANGER, GOLD, GOOD, INK, SECRET, WARNING, Colour, mix, side_colour
from game.render.units.banners import banner, banner_width
from rules.model.sheet import Meter, rough
from rules.views.view import Piece

_CONDITION = {"fresh": GOOD, "worn": GOLD, "battered": DANGER}
_HERO: Colour = (255, 242, 190)
_MARK: Colour = (150, 232, 255)
_BANNER, _NAME, _SMALL, _NARROW, _WIDEST = 33, 13, 11, 78, 150  # points
_MOST_RIDERS = 3


class Label(NamedTuple):
    piece: Piece
    riders: tuple[Piece, ...]  # they stand among its troops, where there is no room for labels of their own
    zoom: float
    brief: bool = False  # the name alone


class _Line(NamedTuple):
    words: str
    size: int
    colour: Colour


@lru_cache(maxsize=4096)
def label_size(label: Label) -> tuple[int, int]:
    zoom, lines, meter = label.zoom, _lines(label), _meter(label)
    width = min(max(text.measure(words, size, "bold") for words, size, _ in lines), _WIDEST * zoom)
    width = max(width, 54 * zoom if meter else 0) + 4 * zoom + flag_width(label)
    height = sum(_step(line) for line in lines) + (11 * bool(meter) + 4) * zoom
    return round(width), round(max(height, _BANNER * zoom if flag_width(label) else 0))


def flag_width(label: Label) -> int:
    """0 if the label has no banner."""
    badge = label.piece.badge
    if label.brief or badge.size is None:
        return 0
    return banner_width(round(_BANNER * label.zoom), badge.size_text)


@picture_cache(24)
def label_picture(label: Label, acting: bool, mirrored: bool, high_contrast: bool) -> Surface:
    """`mirrored` puts the banner on the right."""
    piece, zoom, (width, height), flag = label.piece, label.zoom, label_size(label), flag_width(label)
    picture, room = Surface((width, height), pygame.SRCALPHA), Rect(0 if mirrored else flag, 0, width - flag, height)
    if high_contrast:
        picture.blit(plate(room.size, (0, 0, 0, 255), round(4 * zoom)), room)
    if flag:
        cloth = banner(piece.heraldry, round(_BANNER * zoom), piece.badge.size_text, GOLD if acting else WHITE)
        picture.blit(cloth, (width - flag if mirrored else 0, 0))
    align = "centerx" if not flag else "right" if mirrored else "left"

    def put(part: Surface, middle: float) -> None:
        picture.blit(part, part.get_rect(centery=middle, **{align: getattr(room, align)}))

    y = 2 * zoom
    for number, line in enumerate(_lines(label)):
        colour = GOLD if acting and not number else line.colour
        put(
            outlined(text.shorten(line.words, line.size, round(_WIDEST * zoom), "bold"), line.size, colour),
            y + _step(line) / 2,
        )
        y += _step(line)
        if not number and (meter := _meter(label)):
            put(_bar(meter, zoom), y + 5.5 * zoom)
            y += 11 * zoom
    picture.set_alpha(255, pygame.RLEACCEL)  # it is mostly clear or solid
    return picture


def _step(line: _Line) -> int:
    return round(line.size * 1.12)


def _lines(label: Label) -> list[_Line]:
    piece, zoom, small = label.piece, label.zoom, round(_SMALL * label.zoom)
    ink = INK if piece.group else mix(side_colour(piece.heraldry), WHITE, 0.78)
    if label.brief:
        named = ((piece, ink), *((rider, _HERO) for rider in label.riders[:1]))
        return [
            _Line(words, small, SECRET if each.hidden or each.unseen else colour)
            for each, colour in named
            for words in text.at_most(text.wrap(each.name, small, round(_NARROW * zoom), "bold"), 2)
        ] + _marks(piece, small, round(_NARROW * zoom))
    lines, (tags, colour) = [_Line(piece.name, round(_NAME * zoom), ink)], _tags(piece)
    if tags:
        lines.append(_Line(tags, small, colour))
    lines += _marks(piece, small, round(_WIDEST * zoom))
    for rider in label.riders[:_MOST_RIDERS]:
        words = " · ".join(filter(None, (rider.name, _tags(rider, True)[0])))
        lines.append(_Line(words, small, SECRET if rider.hidden or rider.unseen else _HERO))
        lines += _marks(rider, small, round(_WIDEST * zoom))
    if more := len(label.riders[_MOST_RIDERS:]):
        lines.append(_Line(f"and {more} more", small, _HERO))
    return lines


def _marks(piece: Piece, size: int, width: int) -> list[_Line]:
    """The Storyteller's conditions."""
    if not piece.conditions:
        return []
    wrapped = text.wrap(" · ".join(piece.conditions), size, width, "bold")
    return [_Line(words, size, _MARK) for words in text.at_most(wrapped, 2)]


def _tags(piece: Piece, meterless: bool = False) -> tuple[str, Colour]:
    """The line beneath its name, in the colour of what matters most."""
    badge = piece.badge
    secrecy = "hidden" if piece.hidden else "in fog" if piece.unseen else ""
    state = "" if piece.state == "fighting" else piece.state
    condition = badge.rough if (meterless or not badge.meter) and (piece.group or badge.rough != "fresh") else ""
    words = " · ".join(dict.fromkeys(filter(None, (secrecy, state, condition, *badge.tags))))
    if secrecy:
        return words, SECRET
    return words, DANGER if state else WARNING if badge.tags else _CONDITION.get(badge.rough, INK)


def _meter(label: Label) -> Meter | None:
    """An individual's shows only once it is hurt."""
    meter = label.piece.badge.meter
    return meter if meter and not label.brief and (label.piece.group or meter.left < meter.full) else None


@picture_cache(2)
def _bar(meter: Meter, zoom: float) -> Surface:
    colour = _CONDITION[rough(meter)]
    number = outlined(str(meter.left), round(10 * zoom), colour)
    picture = Surface((round(56 * zoom), number.height), pygame.SRCALPHA)
    picture.blit(number, (picture.width - number.width, 0))
    bar = Rect(zoom, 0, max(8 * zoom, picture.width - number.width - zoom), 7 * zoom).move_to(
        centery=number.height // 2
    )
    picture.blit(plate(bar.size, (*NIGHT, 255), bar.height // 2), bar)
    bar.inflate_ip(-2 * round(1.2 * zoom), -2 * round(1.2 * zoom))
    bar.width = round(bar.width * min(1, max(0, meter.left) / max(1, meter.full)))
    picture.blit(plate(bar.size, (*colour, 255), bar.height // 2), bar)
    return picture
