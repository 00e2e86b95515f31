"""Marks on the Storyteller's map, for where reinforcements will arrive and what will set off an event."""

from collections.abc import Collection

import pygame

from game.render import theme
from game.render.camera import Camera
from game.ui.features.events.wording import describe_trigger
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import badge
from rules.field.squares import Square
from rules.mechanics.positions import formation_of
from rules.mechanics.reinforcements import entry_square
from rules.mechanics.triggers import ground_of
from rules.model.battle import Battle


def draw_schedule(ui: Ui, camera: Camera, battle: Battle) -> None:
    for event in battle.events:
        if not event.fired and event.when.is_entry:
            mark(ui, camera, ground_of(battle, event.when), theme.SECRET, describe_trigger(battle, event.when))
    for unit in battle.reinforcements:
        if not unit.attached:
            squares = list(filter(battle.field.holds, formation_of(battle, unit).at(entry_square(battle, unit))))
            mark(ui, camera, squares, theme.SECRET, f"Round {unit.arrives}: {unit.name}")


def mark(ui: Ui, camera: Camera, squares: Collection[Square], colour: theme.Colour, words: str = "") -> None:
    """Tints the squares that are in view, with a caption above them."""
    rects = [camera.rect_of(x, y, 1, 1) for x, y in squares if camera.squares.collidepoint(x, y)]
    if not rects:
        return
    tint = pygame.Surface(rects[0].size, pygame.SRCALPHA)
    tint.fill((*colour, 110))
    pygame.draw.rect(tint, colour, tint.get_rect(), 1)
    ui.surface.fblits([(tint, rect.topleft) for rect in rects])
    if words:
        x, y = ui.points(rects[0].unionall(rects).midtop)
        width = min(260, ui.width(words, theme.SMALL, "bold") + 14)
        badge(ui, Box(x - width // 2, y - 22, width, 20).clamp(ui.box_of(camera.rect)), words, colour)
