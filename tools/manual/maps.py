"""Redraws docs/pictures/map-*.jpg: each kind of generated map, the other looks, and the paint screen."""

from pygame import Surface

from game.files.folders import MAPS
from game.mapmaking.generate import preview
from game.mapmaking.paint.draft import MapDraft
from game.render.camera import Camera
from game.render.ground import Ground
from game.ui.screens.maps.paint_screen import PaintScreen
from tools.manual.screenshots import save, settle, window

SQUARES, SIZE = (36, 24), (720, 480)
SHOWN: dict[str, tuple[str, int, str, *tuple[str, ...]]] = {
    "plains": ("plains", 11, "temperate"),
    "river": ("river", 12, "temperate"),
    "forest": ("forest", 13, "temperate"),
    "hill-fort": ("hill-fort", 14, "temperate"),
    "pass": ("pass", 15, "temperate"),
    "coast": ("coast", 16, "temperate"),
    "town": ("town", 17, "temperate"),
    "castle": ("castle", 3, "temperate"),
    "desert": ("river", 18, "desert"),
    "snow": ("hill-fort", 19, "snow"),
    "harbour": ("town", 9, "temperate", "river", "coast"),
}


def main() -> None:
    with window() as app:
        for name, (kind, seed, look, *features) in SHOWN.items():
            ground, surface = Ground(preview(kind, SQUARES, seed, look, features)), Surface(SIZE)
            ground.draw(surface, Camera.fitting((0, 0, *SIZE), (0, 0, *SQUARES)), exact=True)
            save(surface, f"map-{name}.jpg")
        app.push(PaintScreen(app, MapDraft(MAPS / "hill-fort.toml")))
        settle(app)
        save(app.ui.surface, "map-painting.jpg")


if __name__ == "__main__":
    main()
