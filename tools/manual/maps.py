"""Redraws docs/pictures/map-*.jpg: each kind of generated map, the other looks, and the paint screen."""

import os
from pathlib import Path
from tempfile import TemporaryDirectory

from pygame import Surface

from game.files.folders import MAPS
from game.mapmaking.generate import preview
from game.mapmaking.paint.draft import Draft
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.stills import as_image
from game.table.app import App
from game.table.maps.paint_screen import PaintScreen

PICTURES = Path(__file__).resolve().parents[2] / "docs" / "pictures"
SQUARES, SIZE = (36, 24), (720, 480)
SHOWN = {
    "plains": ("plains", 11, "temperate"),
    "river": ("river", 12, "temperate"),
    "forest": ("forest", 13, "temperate"),
    "hill-fort": ("hill-fort", 14, "temperate"),
    "pass": ("pass", 15, "temperate"),
    "coast": ("coast", 16, "temperate"),
    "town": ("town", 17, "temperate"),
    "desert": ("river", 18, "desert"),
    "snow": ("hill-fort", 19, "snow"),
}


def save(surface: Surface, name: str) -> None:
    as_image(surface).convert("RGB").save(PICTURES / f"map-{name}.jpg", quality=78, optimize=True)


def main() -> None:
    with TemporaryDirectory() as home:
        os.environ.update(SDL_VIDEODRIVER="dummy", WARTABLE_HOME=home)
        for name, (kind, seed, look) in SHOWN.items():
            ground, surface = Ground(preview(kind, SQUARES, seed, look)), Surface(SIZE)
            ground.draw(surface, Camera.fitting((0, 0, *SIZE), (0, 0, *SQUARES)), exact=True)
            save(surface, name)
        app = App((1366, 768), strict=True)
        app.push(PaintScreen(app, Draft(MAPS / "hill-fort.toml")))
        while app.tick() or app.dirty:
            app.draw()
        save(app.ui.surface, "painting")
        app.close()


if __name__ == "__main__":
    main()
