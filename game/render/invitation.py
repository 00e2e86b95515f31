"""The QR code that invites the players' phones."""

from functools import lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface

from game.render import text
from game.render.theme import GOLD, MUTED, PANEL


@lru_cache(maxsize=4)
def qr_code(url: str, most: int) -> Surface:
    """Black on white, with its quiet border, and no more than `most` pixels wide."""
    import segno

    dark = np.array(list(segno.make_qr(url).matrix_iter(border=3)), bool).T
    small = pygame.surfarray.make_surface(np.where(dark, 0, 255)[..., None].repeat(3, 2))
    return pygame.transform.scale_by(small, max(1, most // small.width))


def draw_invitation(surface: Surface, url: str) -> None:
    unit = min(surface.size) / 1080
    code = qr_code(url, round(640 * unit))
    heading = text.render("Scan to join the battle", round(56 * unit), GOLD, "title")
    small = text.render("Your phone must be on the same Wi-Fi.", round(30 * unit), MUTED)
    card = Rect(0, 0, max(code.width, heading.width) + 100 * unit, code.height + 240 * unit)
    card.center = surface.get_rect().center
    pygame.draw.rect(surface, PANEL, card, border_radius=round(24 * unit))
    for picture, y in (
        (heading, card.top + 72 * unit),
        (code, card.centery + 16 * unit),
        (small, card.bottom - 54 * unit),
    ):
        surface.blit(picture, picture.get_rect(center=(card.centerx, y)))
