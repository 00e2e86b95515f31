"""The projector's bounds in the Storyteller's window: a box with a tab to move it and a corner to size it."""

from collections.abc import Callable

import pygame

from game.render import theme
from game.render.camera import Camera, Point
from game.ui.features.projector.picture import PlayersPicture
from game.ui.kit.box import Box
from game.ui.kit.ui import Hotspot, Ui

_AIMS = {"frame": "framing the action", "follow": "following you", "lock": "locked"}


def draw_bounds(ui: Ui, field: Box, camera: Camera, picture: PlayersPicture, true_scale: bool) -> None:
    if not picture.snapshot:
        return
    left, top, width, height = shown = picture.snapshot.camera.box
    stopped = "blacked out" if picture.blacked_out else "frozen" if picture.frozen else ""
    colour, size = theme.WARNING if stopped else theme.SECRET, picture.map_view.viewport.size
    rect = camera.rect_of(*shown)
    pygame.draw.rect(ui.surface, colour, rect.clip(camera.rect.inflate(20, 20)), ui.px(2))

    words = f"Projector: {stopped or ('true scale' if true_scale else _AIMS[picture.auto_camera.aim])}"
    tab = Box(ui.points(rect.topleft), (ui.width(words, 12, "bold") + 18, 22))
    tab.clamp_ip(Box(field.x + 56, field.y, field.w - 56, field.h))
    for spot in ui.frame.hotspots:
        if spot.label == "What is coming" and spot.box.colliderect(tab):
            tab.left = spot.box.right + 6
    ui.fill(tab, colour, 4)
    ui.text(tab, words, 12, theme.DARK_INK, "bold", "centre")
    move = _by_squares(ui, camera, lambda way: picture.auto_camera.lock(shown, way, size))
    ui.hotspot(Hotspot(tab, "Projector's bounds", drag=move, tip="Drag to move what the players see."))

    def resize(way: Point) -> None:
        share = max(0.05, 1 + (way[0] * width + way[1] * height) / (width**2 + height**2))
        picture.auto_camera.lock((left, top, width * share, height * share), (0, 0), size)

    if not true_scale:
        corner = Box(0, 0, 14, 14).move_to(bottomright=ui.points(rect.bottomright)).clamp(field)
        ui.fill(corner, colour, 3)
        drag = _by_squares(ui, camera, resize)
        ui.hotspot(Hotspot(corner.inflate(8, 8), "Projector's zoom", drag=drag, tip="Drag to show more or less."))


def _by_squares(ui: Ui, camera: Camera, use: Callable[[Point], None]) -> Callable[[tuple[int, int]], None]:
    """A hotspot's drag, told how far the pointer has come since it went down."""
    start: list[tuple[int, int]] = []

    def drag(at: tuple[int, int]) -> None:
        if start:
            squares = ui.scale / camera.scale
            use(((at[0] - start[0][0]) * squares, (at[1] - start[0][1]) * squares))
        else:
            start.append(at)

    return drag
