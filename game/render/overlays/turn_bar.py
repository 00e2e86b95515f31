"""The round and the turn order, on a shadow across the top of the picture."""

from functools import lru_cache

import pygame
from pygame import Surface

from game.render import text
from game.render.pens import NIGHT, WHITE, plate
from game.render.theme import DARK_INK, GOLD, MUTED, Colour
from game.render.units.tokens import emblem
from rules.model.sheet import TurnSlot
from rules.views.view import View

HEIGHT = 76  # of its lettering, on a screen 1080 high
_SHADOW = 1.6  # times that


@lru_cache(maxsize=2)
def turn_bar(view: View, width: int, unit: float, high_contrast: bool) -> Surface:
    """Whoever acts, then those still to act, then those who have."""
    bar, y = Surface((width, max(1, round(HEIGHT * unit * _SHADOW))), pygame.SRCALPHA), HEIGHT * unit / 2 + 2 * unit
    for row in range(bar.height):
        share = row / bar.height
        solid = (share * _SHADOW < 1) if high_contrast else 0.86 * (1 - share * share) ** 2
        bar.fill((*NIGHT, round(255 * solid)), (0, row, width, 1))
    x = _put(bar, text.render(view.clock, round(42 * unit), WHITE, "title"), 26 * unit, y) + 24 * unit
    if outcome := view.outcome:
        _put(bar, text.render(outcome.headline, round(48 * unit), GOLD, "title", round(max(1, width - x))), x, y)
        return bar
    slots = sorted(view.order, key=lambda slot: (slot.unit != view.turn, slot.acted))
    slots = [slot for slot in slots if slot.unit in view.pieces]
    for number, slot in enumerate(slots):
        chip = _chip(view, slot, unit)
        if number and x + chip.width + 70 * unit * (number + 1 < len(slots)) > width:
            _put(bar, text.render(f"+{len(slots) - number}", round(26 * unit), WHITE, "bold"), x + 6 * unit, y)
            break
        x = _put(bar, chip, x, y) + 4 * unit
    return bar


def _put(bar: Surface, picture: Surface, x: float, y: float) -> int:
    """By the middle of its left edge. Gives its right edge."""
    return bar.blit(picture, picture.get_rect(midleft=(x, y))).right


def _chip(view: View, slot: TurnSlot, unit: float) -> Surface:
    piece, acting = view.pieces[slot.unit], slot.unit == view.turn
    ink: Colour = DARK_INK if acting else MUTED if slot.acted else WHITE
    size, room = (round(points * unit) for points in ((34, 460) if acting else (26, 260)))
    name = text.render(piece.name, size, ink, "bold", room)
    numbered = piece.side in view.ours or not view.players
    badge = emblem(piece.heraldry, round((42 if numbered else 34) * unit), str(slot.number) if numbered else "")
    shape = badge.width + name.width + round(32 * unit), round(56 * unit)
    chip = plate(shape, (*GOLD, 255), round(12 * unit)).copy() if acting else Surface(shape, pygame.SRCALPHA)
    _put(chip, name, _put(chip, badge, 10 * unit, shape[1] / 2) + 8 * unit, shape[1] / 2)
    return chip
