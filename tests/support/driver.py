"""Drives the window with no loop and no screen, as a Storyteller would: by labels, keys and the pointer."""

import pygame
import pytest

from game.ui.kit.keys import NAMES
from game.ui.kit.screen import Screen
from game.ui.screens.routes import AppRoutes
from game.ui.shell.app import App

MODIFIERS = {"Ctrl": pygame.KMOD_LCTRL, "Shift": pygame.KMOD_LSHIFT, "Alt": pygame.KMOD_LALT}
KEYS = {name: key for key, name in reversed(NAMES.items())}


class Blank(Screen):
    def draw(self, ui):
        ui.surface.fill("black")


class Driver:
    def __init__(self, size=(1366, 768), strict=True):
        self.app = App(AppRoutes, size, strict)
        self.app.push(Blank(self.app))
        self.pixel = (0, 0)
        self.buttons = [0, 0, 0]
        self.clicks = 0

    def send(self, kind, **fields):
        self.app.handle_event(pygame.Event(kind, {"window": self.app.window, **fields}))

    def settle(self):
        """Waits for background work, and draws a frame."""
        self.app.tick()
        while self.app.jobs:
            self.app.jobs[0].thread.join()
            self.app.tick()
        self.app.draw()

    @property
    def words(self):
        """All that the top screen says, and any notices."""
        self.settle()
        return " ".join(self.app.ui.frame.words)

    @property
    def labels(self):
        self.settle()
        return [spot.label for spot in self.app.ui.frame.hotspots if spot.label]

    def find(self, label):
        """The pixel in the middle of the topmost widget with this label, scrolling to it if need be."""
        for steps in [0, 999, *[-3] * 60]:
            assert label in self.labels, f"no {label!r} among {self.labels}"
            spots = self.app.ui.frame.hotspots
            index = max(index for index, spot in enumerate(spots) if spot.label == label)
            if spots[index].box.h > 8:
                return self.app.ui.pixels(spots[index].box).center
            next(spot.wheel for spot in reversed(spots[:index]) if spot.wheel)(steps)
            self.app.redraw()
        raise AssertionError(f"{label!r} cannot be scrolled into sight")

    def move(self, target):
        x, y = self.find(target) if isinstance(target, str) else target
        rel, self.pixel = (x - self.pixel[0], y - self.pixel[1]), (x, y)
        self.send(pygame.MOUSEMOTION, pos=self.pixel, rel=rel, buttons=tuple(self.buttons))

    def down(self, target, button=1):
        self.move(target)
        self.clicks += 1
        self.buttons[button - 1] = 1
        self.send(pygame.MOUSEBUTTONDOWN, pos=self.pixel, button=button)

    def up(self, button=1):
        self.buttons[button - 1] = 0
        self.send(pygame.MOUSEBUTTONUP, pos=self.pixel, button=button)

    def click(self, target, button=1):
        """A label or a pixel."""
        self.down(target, button)
        self.up(button)

    def drag(self, start, end, button=1):
        self.down(start, button)
        self.move(((self.pixel[0] + end[0]) // 2, (self.pixel[1] + end[1]) // 2))
        self.move(end)
        self.up(button)

    def wheel(self, y, x=0):
        self.send(pygame.MOUSEWHEEL, x=int(x), y=int(y), precise_x=x, precise_y=y, flipped=False)

    def press(self, keys):
        """Such as "Ctrl+Z", "Enter" or "?"."""
        *held, name = keys.split("+") if len(keys) > 1 else [keys]
        mod = sum(MODIFIERS[modifier] for modifier in held)
        typed = " " if name == "Space" else name.lower() if len(name) == 1 and not held else ""
        self._stroke(KEYS.get(name) or ord(name), mod, typed)

    def type(self, words):
        for letter in words:
            self._stroke(ord(letter.lower()[0]), 0, letter)

    def fill(self, label, words):
        """Replaces what a text entry holds."""
        self.click(label)
        self.press("Ctrl+A")
        self.press("Backspace")
        self.type(words)

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))

    def screenshot(self, path):
        self.settle()
        pygame.image.save(self.app.ui.surface, path)

    def _stroke(self, key, mod, typed):
        self.send(pygame.KEYDOWN, key=key, mod=mod, unicode=typed)
        if typed:
            self.send(pygame.TEXTINPUT, text=typed)
        self.send(pygame.KEYUP, key=key, mod=mod, unicode=typed)


@pytest.fixture
def driver():
    made = Driver()
    yield made
    made.app.close()
