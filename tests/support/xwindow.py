"""A real X server and real pointer events, for tests of the real window. They skip without Xvfb and xdotool.

    def test_it(xwindow):                       # from tests.support.xwindow import xwindow
        xwindow.app.routes.open("ford")
        xwindow.click("End turn")

It has the methods of tests.support.driver.Driver, but every press and motion goes through the X server.
"""

import os
import shutil
import subprocess
import time
from contextlib import contextmanager

import pygame
import pytest

from tests.support.driver import Driver

X_KEYS = {"Enter": "Return", "Esc": "Escape", "Space": "space", "Del": "Delete", "Backspace": "BackSpace"}
X_KEYS |= {"?": "question", "/": "slash", "+": "plus", "-": "minus"}


@contextmanager
def xvfb(size):
    """Gives the name of a new display."""
    read, write = os.pipe()
    command = ["Xvfb", "-displayfd", str(write), "-screen", "0", "{}x{}x24".format(*size), "-nolisten", "tcp"]
    server = subprocess.Popen(command, pass_fds=[write], stderr=subprocess.DEVNULL)
    os.close(write)
    try:
        with os.fdopen(read) as pipe:
            yield f":{pipe.readline().strip()}"
    finally:
        pygame.display.quit()  # Xlib ends the process if its server goes first
        server.terminate()
        server.wait()


class XDriver(Driver):
    """Its window is at the top left of the display, so its pixels are the display's."""

    def __init__(self, size=(1366, 768)):
        super().__init__(size)
        self.app.window.position = (0, 0)
        self.settle()
        self.pixel = None
        self.move((5, 5))
        self.app.window.focus()

    def xdotool(self, *words, until):
        """Feeds the window its real events, up to one of the kind `until`."""
        subprocess.run(["xdotool", *map(str, words)], check=True)
        deadline = time.monotonic() + 20
        while time.monotonic() < deadline:
            events = [pygame.event.wait(50), *pygame.event.get()]
            for event in events:
                self.app.handle_event(event)
            if any(event.type == until for event in events):
                return
        raise AssertionError(f"the window never heard of xdotool {words}")

    def move(self, target):
        pixel = tuple(self.find(target) if isinstance(target, str) else target)
        if pixel != self.pixel:
            self.pixel = pixel
            self.xdotool("mousemove", *pixel, until=pygame.MOUSEMOTION)

    def down(self, target, button=1):
        self.move(target)
        self.clicks += 1
        self.xdotool("mousedown", button, until=pygame.MOUSEBUTTONDOWN)

    def up(self, button=1):
        self.xdotool("mouseup", button, until=pygame.MOUSEBUTTONUP)

    def wheel(self, y, x=0):
        self.xdotool("click", "--repeat", abs(y), "--delay", 1, 4 if y > 0 else 5, until=pygame.MOUSEWHEEL)

    def press(self, keys):
        names = keys.split("+") if len(keys) > 1 else [keys]
        names = [X_KEYS.get(name, name.lower() if len(name) == 1 else name) for name in names]
        self.xdotool("key", "+".join(names), until=pygame.KEYUP)

    def type(self, words):
        for letter in words:
            self.xdotool("type", letter, until=pygame.KEYUP)


@contextmanager
def real_window(monkeypatch, size=(1366, 768), display=None):
    """`display` is the size of the whole X screen, when a second window needs room beside the first."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("needs Xvfb and xdotool")
    with xvfb(display or size) as name:
        pygame.display.quit()
        monkeypatch.setenv("DISPLAY", name)
        monkeypatch.setenv("SDL_VIDEODRIVER", "x11")
        driver = XDriver(size)
        try:
            yield driver
        finally:
            driver.app.close()


@pytest.fixture
def xwindow(monkeypatch):
    with real_window(monkeypatch) as driver:
        yield driver
