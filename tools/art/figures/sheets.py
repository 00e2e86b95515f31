"""Writes a picture of each figure in each pose, and under it the parts that take its side's colour."""

from collections.abc import Callable

from PIL import Image

from game.files.folders import ASSETS
from game.render.units.sprites import POSES
from tools.art.figures.beasts import BEASTS
from tools.art.figures.brush import GROUND, PIXELS, FigureBrush
from tools.art.figures.emblems import EMBLEMS
from tools.art.figures.engines import ENGINES
from tools.art.figures.people import PEOPLE

FIGURES = PEOPLE | BEASTS | ENGINES


def write_figures() -> None:
    for name, draw in FIGURES.items():
        (ASSETS / "figures" / name).mkdir(exist_ok=True)
        for pose in POSES:
            _sheet(draw, pose).save(ASSETS / "figures" / name / f"{pose}.png")
    for name, draw_emblem in EMBLEMS.items():
        brush = FigureBrush(32, 32)
        with brush.at(0, 16 - GROUND, size=1.55):
            draw_emblem(brush)
        emblem = Image.new("LA", (32 * PIXELS,) * 2, 255)
        emblem.putalpha(brush.pictures()[1])
        emblem.save(ASSETS / "emblems" / f"{name}.png")


def _sheet(draw: Callable[[FigureBrush, str], None], pose: str) -> Image.Image:
    """As small as will hold the figure and its shadow, with the origin midway across and `GROUND` units up."""
    brush = FigureBrush(170, 124)
    draw(brush, pose)
    picture, side = brush.pictures()
    left, top, right, _ = picture.getbbox() or (0, 0, *picture.size)
    margin = min(left, picture.width - right) - 2 * PIXELS
    crop = margin, top - 1, picture.width - margin, picture.height
    picture = picture.crop(crop)
    sheet = Image.new("RGBA", (picture.width, 2 * picture.height))
    sheet.paste(picture)
    sheet.paste(side.crop(crop), (0, picture.height))
    return sheet
