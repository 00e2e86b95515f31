"""Small pictures of maps and scenarios, drawn one at a time in the background."""

import gc
from pathlib import Path

import pygame
from pygame import Rect, Surface

from game.render import theme
from game.render.camera import Camera
from game.render.ground import Ground
from game.session.opening import open_battle
from game.ui.kit.box import Box
from game.ui.kit.screen import Host
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import card
from rules.base.errors import WartableError
from rules.views.view import view_of

SIZE = (640, 360)


class Thumbnails:
    def __init__(self, app: Host) -> None:
        self.app = app
        self.pictures: dict[Path, Surface | None] = {}
        self.scaled: dict[Path, Surface] = {}

    def draw(self, ui: Ui, box: Box, path: Path) -> None:
        size = ui.pixels(box).size
        if picture := self.pictures.get(path):
            if path not in self.scaled or self.scaled[path].size != size:
                self.scaled[path] = pygame.transform.smoothscale(picture, size)
            ui.picture(box, self.scaled[path])
            return
        ui.fill(box, theme.PANEL)
        ui.icon(box, "map", theme.CONTROL, 40)
        if path not in self.pictures and not self.app.jobs and ui.visible(box):  # any other job is more wanted
            self.pictures[path] = None
            self.app.start_job("A picture", lambda job: _tidily(path), lambda made: self._keep(path, made), modal=False)

    def card(
        self, ui: Ui, box: Box, name: str, path: Path, click: Handler, chosen: bool = False, tip: str = ""
    ) -> None:
        """The picture with a name beneath it."""
        card(ui, box, name, click, chosen=chosen, tip=tip)
        inner = box.padded(6)
        ui.text(inner.cut_bottom(22, 3), name, colour=theme.GOLD if chosen else theme.INK)
        self.draw(ui, inner, path)

    def forget(self, path: Path) -> None:
        self.pictures.pop(path, None)
        self.scaled.pop(path, None)

    def _keep(self, path: Path, picture: Surface | None) -> None:
        self.pictures[path] = picture


def _tidily(path: Path) -> Surface | None:
    """The map's art would pile up with each picture. Only what is new is searched, for a whole battle takes long."""
    gc.freeze()
    try:
        return _picture(path)
    finally:
        gc.collect()
        gc.unfreeze()


def _picture(path: Path) -> Surface | None:
    """The ground, filling the picture, with each side's squares in its colour."""
    try:
        session = open_battle(path)
    except WartableError:
        return None  # opening it will say why
    field, picture = session.battle.field, Surface(SIZE)
    scale = max(SIZE[0] / field.width, SIZE[1] / field.height)
    camera = Camera((0, 0, *SIZE), (field.width / 2, field.height / 2), scale)
    Ground(session.map).draw(picture, camera, exact=True)
    for piece in view_of(session.battle).pieces.values():
        cells = [Rect(camera.to_screen(square), (scale + 1, scale + 1)) for square in piece.squares]
        for colour, grown in (theme.INK, 1), (theme.side_colour(piece.heraldry), -1):
            for cell in cells:
                if piece.badge.size is None:
                    pygame.draw.aacircle(picture, colour, cell.center, scale / 2.4 + grown)
                else:
                    pygame.draw.rect(picture, colour, cell.inflate(2 + 2 * grown, 2 + 2 * grown))
    return picture
