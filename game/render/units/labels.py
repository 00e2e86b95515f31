"""Name, Size and Magnitude, the same size at any zoom, and never one label on another.

Where there is no room for all of them, some shrink to the Size alone, and then go.
"""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from math import hypot
from typing import NamedTuple

import pygame
from pygame import Rect, Surface

from game.render import text
from game.render.cache import kept
from game.render.pens import NIGHT, plate
from game.render.theme import CONTROL, DANGER, GOLD, GOOD, INK, MUTED, SECRET, WARNING, Colour
from game.render.units.tokens import emblem, emblem_width
from rules.model.sheet import Meter, rough
from rules.views.view import Piece

_FEW = 40  # so few that a label may stand well away, on a thread
_THRONG = 400  # so many that only Sizes are tried
_AROUND = sorted(  # in labels' widths and heights, nearest first
    ((x / 3, y / 2) for x in range(-6, 7) for y in range(-16, 17)),
    key=lambda way: hypot(3.5 * way[0], way[1]),
)
_ROUT: Colour = (104, 18, 24)
_CONDITION = {"fresh": GOOD, "worn": GOLD, "battered": DANGER}


class Label(NamedTuple):
    picture: Surface
    rect: Rect
    whole: bool


def lay_out(
    pieces: Sequence[tuple[Piece, Rect]], within: Rect, zoom: float, turn: str | None = None
) -> dict[str, Label]:
    """Each piece comes with its box, in pixels. No label covers a token, nor a group if it can help it."""
    taken = [box for piece, box in pieces if not piece.group]
    groups = [box for piece, box in pieces if piece.group]
    few = len(pieces) <= _FEW
    labels, zoom = {}, zoom if few else max(0.9, zoom * 0.8)
    by_rank = sorted(pieces, key=lambda each: (not each[0].group, -len(each[0].squares)))
    for piece, box in by_rank if len(pieces) <= _THRONG else ():
        places = (place.clamp(within) for place in _places(box, _size(piece, zoom), piece.group, few))
        if place := _nearest((place for place in places if place.collidelist(taken) < 0), box, groups, few):
            labels[piece.id] = Label(label(piece, zoom, piece.id == turn), place, True)
            taken.append(place.inflate(2, 2))
    for piece, box in pieces:
        if piece.badge.size is not None and piece.id not in labels and min(box.size) >= 7 * zoom:
            picture = emblem(piece.colour, round(19 * zoom), piece.badge.size_text)
            if (place := picture.get_rect(center=box.center)).collidelist(taken) < 0:
                labels[piece.id] = Label(picture, place, False)
                taken.append(place)
    return labels


def _nearest(places: Iterator[Rect], box: Rect, groups: list[Rect], insist: bool) -> Rect | None:
    """That covers no group, but for the edge of its own or a little of one that the unit stands in.

    To `insist` is to cover one, rather than go far or without.
    """
    first = None
    for place in islice(places, 40):
        covered = (groups[number] for number in place.inflate(-6, -6).collidelistall(groups))
        if all(each == box or (each.contains(box) and each.height > 4 * place.height) for each in covered):
            return place
        first = first or place
    return first if insist else None


def _places(box: Rect, size: tuple[int, int], group: bool, few: bool) -> Iterator[Rect]:
    width, height = size
    lap = min(height // 2, box.height // 6) if group else 0
    middle, below, above = box.centerx - width // 2, box.bottom - lap, box.top - height + lap
    for y in (below, above):
        for x in (middle, box.left, box.right - width) if few else (middle,):
            yield Rect(x, y, width, height)
    for x in (box.right - lap, box.left - width + lap):
        yield Rect(x, box.centery - height // 2, width, height)
    if group and box.width > width / 2 and box.height > height * 2:
        yield Rect(middle, box.centery - height // 2, width, height)
    for across, down in _AROUND if few else ():
        place = Rect(middle + across * width, box.centery - height // 2 + down * (height + 3), width, height)
        if not place.colliderect(box):
            yield place


def _tags(piece: Piece) -> tuple[str, Colour]:
    """The line beneath its name, in the colour of what matters most."""
    badge = piece.badge
    secrecy = "hidden" if piece.hidden else "in fog" if piece.unseen else ""
    state = "" if piece.state == "fighting" else piece.state
    condition = badge.rough if not badge.meter and (piece.group or badge.rough != "fresh") else ""
    words = " · ".join(dict.fromkeys(filter(None, (secrecy, state, condition, *badge.tags))))
    if secrecy:
        return words, SECRET
    return words, WARNING if state or badge.tags else _CONDITION.get(badge.rough, MUTED)


def _meter(piece: Piece) -> Meter | None:
    """An individual's shows only once it is hurt."""
    meter = piece.badge.meter
    return meter if meter and (piece.group or meter.left < meter.full) else None


@lru_cache(maxsize=4096)
def _size(piece: Piece, zoom: float) -> tuple[int, int]:
    tags, meter = _tags(piece)[0], _meter(piece)
    width = max(
        text.measure(piece.name, round(13 * zoom), "bold"),
        text.measure(tags, round(11 * zoom), "bold"),
        62 * zoom if meter else 0,
    )
    height = 20 + 11 * bool(meter) + 12 * bool(tags)
    return round(min(width, 170 * zoom) + 12 * zoom) + _badge_width(piece, zoom), round(height * zoom)


def _badge_width(piece: Piece, zoom: float) -> int:
    size = piece.badge.size
    return round(3 * zoom) if size is None else emblem_width(round(26 * zoom), piece.badge.size_text)


@kept(24)
def label(piece: Piece, zoom: float, acting: bool) -> Surface:
    (width, height), (tags, colour), meter = _size(piece, zoom), _tags(piece), _meter(piece)
    picture = Surface((width, height), pygame.SRCALPHA)
    inset = 0 if piece.badge.size is None else round(13 * zoom)
    routing = piece.state == "routing"
    edge = round(1.6 * zoom) if acting or routing else 0
    if edge:
        rim = plate((width - inset, height), (*(DANGER if routing else GOLD), 255), round(6 * zoom))
        picture.blit(rim, (inset, 0))
    back = (*_ROUT, 255) if routing else (*NIGHT, 255 if edge else 228)
    inner = plate((width - inset - 2 * edge, height - 2 * edge), back, round(6 * zoom) - edge)
    picture.blit(inner, (inset + edge, edge))
    if piece.badge.size is not None:
        badge = emblem(piece.colour, min(height, round(26 * zoom)), piece.badge.size_text)
        picture.blit(badge, badge.get_rect(midleft=(0, height // 2)))
    left, y = _badge_width(piece, zoom) + round(4 * zoom), 17 * zoom
    room = width - left - round(6 * zoom)
    picture.blit(text.render(piece.name, round(13 * zoom), INK, "bold", room), (left, round(zoom)))
    if meter:
        _draw_meter(picture, Rect(left, y + 3 * zoom, room, 5 * zoom), meter, zoom)
        y += 11 * zoom
    if tags:
        picture.blit(text.render(tags, round(11 * zoom), colour, "bold", room), (left, y - zoom))
    return picture


def _draw_meter(picture: Surface, bar: Rect, meter: Meter, zoom: float) -> None:
    colour = _CONDITION[rough(meter)]
    number = text.render(str(meter.left), round(11 * zoom), colour, "bold")
    picture.blit(number, number.get_rect(midright=bar.midright))
    bar.width -= number.width + round(3 * zoom)
    picture.fill(CONTROL, bar)
    full = max(1, meter.full)
    picture.fill(colour, (bar.topleft, (round(bar.width * min(1, max(0, meter.left) / full)), bar.height)))
    for box in range(1, full if bar.width >= 3 * full else 0):
        picture.fill(NIGHT, (bar.left + round(bar.width * box / full), bar.top, 1, bar.height))
