"""What the scripts share: a window with no screen, waiting for it to rest, and saving a small picture."""

import os
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from time import sleep

from PIL import Image
from pygame import Surface

from game.render.images import as_image
from game.ui.screens.routes import AppRoutes
from game.ui.shell.app import App

DOCS = Path(__file__).resolve().parents[2] / "docs"
PICTURES = DOCS / "pictures"


@contextmanager
def scratch_home() -> Iterator[Path]:
    """So that nobody's own battles and templates are shown or touched."""
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTABLE_HOME=home)
        yield Path(home)


@contextmanager
def window(size: tuple[int, int] = (1366, 768)) -> Iterator[App]:
    with scratch_home(), closing(App(AppRoutes, size, strict=True)) as app:
        yield app


def settle(app: App, busy: Callable[[], bool] = lambda: False) -> None:
    while app.tick() or app.dirty or app.jobs or busy():
        app.toasts.showing.clear()
        app.draw()
        sleep(0.02)


def save(surface: Surface, name: str) -> None:
    """A .jpg suits a map's art, and a .png of 256 colours keeps a window's words sharp."""
    picture = as_image(surface).convert("RGB")
    if name.endswith(".png"):
        picture = picture.quantize(method=Image.Quantize.MAXCOVERAGE, kmeans=4)
    picture.save(PICTURES / name, quality=78, optimize=True)
