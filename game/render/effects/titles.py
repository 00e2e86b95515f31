"""The title that crosses the picture at a new round, a rout, a stratagem or victory."""

from collections.abc import Iterable

import numpy as np
import pygame
from msgspec import Struct
from pygame import Rect, Surface

from game.render import text
from game.render.cache import picture_cache
from game.render.effects.particles import faded
from game.render.pens import NIGHT, WHITE
from game.render.theme import DANGER, GOLD, INK, SECRET, Colour
from game.render.units.tokens import emblem
from rules.model.log import Cue
from rules.model.sides import Heraldry
from rules.views.view import View


class Title(Struct, frozen=True):
    words: str
    colour: Colour
    seconds: float
    note: str = ""
    heraldry: Heraldry | None = None
    size: int = 44  # points


def titles_between(before: View, after: View, cues: Iterable[Cue]) -> list[Title]:
    """In the order in which they are shown."""
    cued = (cue.text.partition("\n") for cue in cues if cue.kind == "title")
    titles = [Title(words, SECRET, 2.4, note) for words, _, note in cued]
    routed = [
        piece
        for id, piece in after.pieces.items()
        if piece.group and piece.state != "fighting" and id in before.pieces and before.pieces[id].state == "fighting"
    ]
    if routed:
        titles.append(Title("Rout!", DANGER, 1.5, ", ".join(piece.name for piece in routed), routed[0].heraldry))
    if (outcome := after.outcome) and outcome != before.outcome:
        titles.append(Title(outcome.headline, GOLD, 4, "", after.heraldry.get(outcome.winner or ""), 60))
    elif after.clock != before.clock and after.order and after.announces_clock:
        titles.append(Title(after.clock, WHITE, 1.2))
    return titles


def draw_title(surface: Surface, area: Rect, title: Title, zoom: float, share: float) -> None:
    """It opens from its middle, and fades."""
    ribbon = _ribbon(title, zoom, area.width)
    opened = min(1, share * title.seconds / 0.2)
    part = ribbon.get_rect().scale_by(1, 1 - (1 - opened) ** 3)
    place = part.move_to(center=(area.centerx, area.top + max(area.height * 0.2, ribbon.height * 0.6)))
    surface.blit(faded(ribbon, min(opened, (1 - share) * title.seconds / 0.3)), place, part)


@picture_cache(8)
def _ribbon(title: Title, zoom: float, room: int) -> Surface:
    size = max(1, round(min(title.size * zoom, room / 12)))
    heading = text.render(title.words, size, title.colour, "title", room * 3 // 4)
    note = text.render(title.note, max(1, size * 2 // 5), INK, "bold", room * 3 // 4)
    height = round(size * 1.6) + note.height * bool(title.note)
    width = min(room, max(heading.width, note.width) + 9 * size)
    ribbon, rule = Surface((width, height), pygame.SRCALPHA), max(1, size // 24)
    ribbon.fill((*title.colour, 255))
    ribbon.fill((*NIGHT, 225), (0, rule, width, height - 2 * rule))
    ends = np.clip((1 - abs(np.linspace(-1, 1, width))) * width / (6 * size), 0, 1)[:, None]
    pygame.surfarray.pixels_alpha(ribbon)[:] = pygame.surfarray.array_alpha(ribbon) * ends
    middle = width / 2 + size * 0.7 * bool(title.heraldry)
    ribbon.blit(heading, heading.get_rect(center=(middle, size * 0.8)))
    ribbon.blit(note, note.get_rect(midtop=(middle, size * 1.35)))
    if title.heraldry:
        sign = emblem(title.heraldry, round(size * 1.2))
        ribbon.blit(sign, sign.get_rect(midright=(middle - max(heading.width, note.width) / 2 - size / 4, height / 2)))
    return ribbon
