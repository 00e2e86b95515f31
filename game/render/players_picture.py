"""The players' picture: the field between the turn order and the latest rolls, to be read across a room."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import islice

from pygame import Rect, Surface

from game.render import text
from game.render.camera import Camera, Size
from game.render.overlays.planning import Overlays
from game.render.pens import WHITE, plate
from game.render.scene import NOTHING, Scene
from game.render.theme import CARD, DARK_INK, FAINT, GOLD, INK, MUTED, PANEL, Colour
from game.render.units.tokens import emblem
from rules.base.dice import Roll
from rules.field.squares import bounds, middle
from rules.model.battle import Battle
from rules.model.log import LogLine
from rules.model.sheet import TurnSlot
from rules.views.view import View, public_lines

NEWS = 3  # lines of the log at a time
_TOP, _BOTTOM = 84, 124  # the bars, on a screen 1080 high
_MARGIN = _STRIDE = 2  # squares
_NEAREST = 10  # squares high, so that a last few units do not fill the screen
_WIDEST = 64  # squares across which the action is still worth framing whole


def _unit(size: Size) -> float:
    return min(size) / 1080


def lettering_zoom(size: Size) -> float:
    return max(1, round(_unit(size) * 1.75 * 8) / 8)


def field_area(size: Size) -> tuple[int, int, int, int]:
    top, bottom = round(_TOP * _unit(size)), round(_BOTTOM * _unit(size))
    return 0, top, size[0], max(1, size[1] - top - bottom)


def framing(view: View, size: Size) -> Camera:
    """Round all that the players can see or, if that is too wide, round whoever acts.

    Its edges move in strides, so that most moves leave it where it is.
    """
    squares = [square for piece in view.pieces.values() for square in piece.squares]
    for zone in view.zones.values():
        left, top, right, bottom = bounds(zone)
        squares += [(left, top), (right, bottom)]
    left, top, right, bottom = bounds(squares) if squares else (0, 0, *view.size)
    if view.turn and max(right - left, 2 * (bottom - top)) > _WIDEST:
        x, y = middle(view.pieces[view.turn].squares)
        left, top, right, bottom = max(left, x - 16), max(top, y - 6), min(right, x + 16), min(bottom, y + 6)
    left, top = ((edge - _MARGIN) // _STRIDE * _STRIDE for edge in (left, top))
    right, bottom = ((edge + _MARGIN) // _STRIDE * _STRIDE + _STRIDE for edge in (right, bottom))
    box = Rect(left, top, right - left, max(_NEAREST, bottom - top))
    box = box.move_to(centery=(top + bottom) // 2).clip(0, 0, *view.size)
    camera = Camera.fitting(field_area(size), (box.x, box.y, box.width, box.height))
    return camera.kept_on(view.size)


def news_of(battle: Battle, lines: Iterable[LogLine], withheld: int = 0) -> tuple[LogLine, ...]:
    """The latest public lines, oldest first, from a log that is latest first. A roll outstays a few moves."""
    recent = list(islice(public_lines(battle, lines), withheld, withheld + 3 * NEWS))
    roll = next((number for number, line in enumerate(recent) if line.rolls), 0)
    del recent[NEWS - 1 : roll]
    return tuple(recent[:NEWS])[::-1]


def draw_players(
    surface: Surface,
    scene: Scene,
    camera: Camera,
    view: View,
    news: tuple[LogLine, ...] = (),
    overlays: Overlays = NOTHING,
    now: float = 0,
    grid: bool = True,
    exact: bool = False,
    again: bool = False,
) -> float | None:
    """The camera's area is `field_area`. Gives the time of the next draw, as `Scene.draw` does."""
    assert view.players, "the Storyteller's view has secrets in it"
    size, area = surface.size, camera.rect
    due = scene.draw(surface, camera, view, overlays, now, grid, lettering_zoom(size), exact, again)
    if again:
        return due
    surface.blit(_turn_bar(view, (size[0], area.top), _unit(size), scene.stark))
    news_bar = _news_bar(news, (size[0], size[1] - area.bottom), _unit(size), scene.stark)
    surface.blit(news_bar, area.bottomleft)
    return due


def _bar(size: Size, stark: bool) -> Surface:
    bar = Surface(size, 0, 32)
    bar.fill((0, 0, 0) if stark else PANEL)
    return bar


def _put(bar: Surface, picture: Surface, x: float, y: float) -> int:
    """By the middle of its left edge. Gives its right edge."""
    return bar.blit(picture, picture.get_rect(midleft=(x, y))).right


@lru_cache(maxsize=2)
def _turn_bar(view: View, size: Size, unit: float, stark: bool) -> Surface:
    """Whoever acts, then those still to act, then those who have."""
    bar, y = _bar(size, stark), size[1] / 2
    x = _put(bar, text.render(view.clock, round(40 * unit), WHITE, "title"), 24 * unit, y) + 28 * unit
    if outcome := view.outcome:
        headline = text.render(outcome.headline, round(48 * unit), GOLD, "title", size[0] // 2)
        x = _put(bar, headline, x, y) + 28 * unit
    slots = sorted(view.order, key=lambda slot: (slot.unit != view.turn, slot.acted))
    for number, slot in enumerate(slots):
        chip = _chip(view, slot, unit, stark)
        if number and x + chip.width + 90 * unit * (number + 1 < len(slots)) > size[0]:
            more = text.render(f"+{len(slots) - number}", round(30 * unit), MUTED, "bold")
            _put(bar, more, x + 6 * unit, y)
            break
        x = _put(bar, chip, x, y) + 10 * unit
    return bar


def _chip(view: View, slot: TurnSlot, unit: float, stark: bool) -> Surface:
    piece, acting = view.pieces[slot.unit], slot.unit == view.turn
    ink: Colour = DARK_INK if acting else (MUTED if stark else FAINT) if slot.acted else WHITE
    name = text.render(
        piece.name, round((38 if acting else 30) * unit), ink, "bold", round((460 if acting else 280) * unit)
    )
    ours = piece.side in view.ours
    badge = emblem(piece.heraldry, round((54 if ours else 40) * unit), str(slot.number) if ours else "")
    size = badge.width + name.width + round(34 * unit), round((66 if acting else 58) * unit)
    chip = plate(size, (*(GOLD if acting else CARD), 255), round(12 * unit)).copy()
    _put(chip, name, _put(chip, badge, 8 * unit, size[1] / 2) + 10 * unit, size[1] / 2)
    return chip


@lru_cache(maxsize=2)
def _news_bar(news: tuple[LogLine, ...], size: Size, unit: float, stark: bool) -> Surface:
    bar, gap = _bar(size, stark), round(10 * unit)
    columns = NEWS if size[0] > 1500 * unit else 2
    width = (size[0] - gap) // columns
    for number, line in enumerate(news[-columns:]):
        card = Rect(gap + number * width, gap, width - gap, size[1] - 2 * gap)
        latest = line is news[-1]
        bar.blit(plate(card.size, (*CARD, 255 if latest else 130), round(12 * unit)), card)
        card.inflate_ip(-3 * gap, 0)
        for roll in line.rolls[::-1][:3]:
            card.width -= _draw_roll(bar, card, roll, unit) + gap
        _draw_words(bar, card, line.text, unit, WHITE if latest or stark else MUTED)
    return bar


def _draw_roll(bar: Surface, card: Rect, roll: Roll, unit: float) -> int:
    """At the card's right. Gives its width."""
    result = text.render(f"{roll.result:+}" if roll.die == "fate" else str(roll.result), round(58 * unit), GOLD, "bold")
    size, room = round(22 * unit), round(130 * unit)
    what = re.split(" (?:to|on|against|for) ", roll.label)[0]  # the line itself names the target
    what = what if text.measure(what, size) <= room else what.rpartition(" ")[2]
    what = "damage roll" if what == "damage" else what.lower()  # the line tells the damage done
    name = text.render(what, size, INK, "regular", room)
    width = max(result.width, name.width)
    bar.blit(result, result.get_rect(center=(card.right - width / 2, card.top + 38 * unit)))
    bar.blit(name, name.get_rect(center=(card.right - width / 2, card.bottom - 20 * unit)))
    return width


def _draw_words(bar: Surface, card: Rect, words: str, unit: float, ink: Colour) -> None:
    """As large as will fit."""
    width = max(card.width, round(60 * unit))
    for points, most in ((34, 2), (30, 2), (25, 3)):
        size = max(1, round(points * unit))
        parted = [line for part in words.split(": ", 1) for line in text.wrap(part, size, width, "bold")]
        lines = tuple(parted if len(parted) <= most else text.wrap(words, size, width, "bold"))
        if len(lines) <= most:
            break
    lines = text.at_most(lines, most)
    for number, line in enumerate(lines):
        y = card.centery + (number - (len(lines) - 1) / 2) * size * 1.2
        _put(bar, text.render(line, size, ink, "bold", width), card.left, y)
