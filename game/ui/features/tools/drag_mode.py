"""What the field tools share: following a drag of the left button across the field."""

from collections.abc import Callable, Mapping
from math import dist
from typing import TypeVar

import pygame
from pygame import Event

from game.render import theme
from game.render.camera import Point
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay
from game.ui.battle.context import BattleContext, Mode
from game.ui.kit.box import Box
from game.ui.kit.layout import labelled
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, segments
from rules.mechanics.shapes import MOST_POINTS

T = TypeVar("T")

STEP = 4  # pixels that the pointer goes before it leaves another point


class DragMode(Mode):
    """The right button still pans, and the wheel zooms."""

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.trace: list[Point] = []  # in squares, while the button is down

    @property
    def pointer(self) -> Point:
        return self.map_view.camera.to_field(self.app.controls.pixel)

    def handle(self, event: Event) -> bool:
        camera = self.map_view.camera
        if event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self.trace = [camera.to_field(event.pos)]
        elif self.trace and event.type == pygame.MOUSEMOTION:
            if dist(event.pos, camera.to_screen(self.trace[-1])) >= STEP:
                del self.trace[MOST_POINTS - 2 :]
                self.trace.append(camera.to_field(event.pos))
        elif self.trace and event.type == pygame.MOUSEBUTTONUP and event.button == pygame.BUTTON_LEFT:
            trace, self.trace = self.trace, []
            self.drag_ended([(round(x, 2), round(y, 2)) for x, y in trace])
        else:
            return False
        return True

    def drag_ended(self, points: list[Point]) -> None:
        """The button has come up."""

    def pointer_overlay(self) -> PointerOverlay:
        """What both windows are to show of it."""
        return PointerOverlay()

    def overlays(self, usual: Overlays) -> Overlays:
        return Overlays()

    def title(self, ui: Ui, page: Box, words: str, advice: str) -> None:
        top = page.cut_top(34, 2)
        button(ui, top.cut_right(84).centred(84, 28), "Done", lambda: self.modes.use(None), key="Esc", size=13)
        ui.text(top, words, 22, weight="title")
        ui.paragraph(page, advice, 13, theme.MUTED, gap=10)


def choice(ui: Ui, page: Box, options: Mapping[str, T], chosen: T, change: Callable[[T], object]) -> None:
    segments(ui, page.cut_top(30, 8), options, chosen, change)


def setting(ui: Ui, page: Box, label: str) -> Box:
    return labelled(ui, page, label, 170, 30)
