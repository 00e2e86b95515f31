"""Writes a sheet for each figure: its poses in a row, and under them the parts in its side's colour."""

from collections.abc import Callable

from PIL import Image

from game.files.folders import ASSETS
from game.render.units.sprites import POSES
from tools.art.figures.beasts import BEASTS
from tools.art.figures.brush import GROUND, PIXELS, Brush
from tools.art.figures.emblems import EMBLEMS
from tools.art.figures.engines import ENGINES
from tools.art.figures.people import PEOPLE

FIGURES = PEOPLE | BEASTS | ENGINES


def write_figures() -> None:
    for folder in ("figures", "emblems"):
        (ASSETS / folder).mkdir(exist_ok=True)
    for name, draw in FIGURES.items():
        _sheet(draw).save(ASSETS / "figures" / f"{name}.png")
    for name, draw_emblem in EMBLEMS.items():
        brush = Brush(32, 32)
        with brush.at(0, 16 - GROUND, size=1.55):
            draw_emblem(brush)
        emblem = Image.new("LA", (32 * PIXELS,) * 2, 255)
        emblem.putalpha(brush.pictures()[1])
        emblem.save(ASSETS / "emblems" / f"{name}.png")


def _sheet(draw: Callable[[Brush, str], None]) -> Image.Image:
    """Each cell is as small as will hold every pose, with the origin midway across and `GROUND` units up."""
    poses = []
    for pose in POSES:
        brush = Brush(170, 124)
        draw(brush, pose)
        poses.append(brush.pictures())
    boxes = [box for picture, _ in poses if (box := picture.getbbox())]
    width, height = poses[0][0].size
    margin = min(min(box[0], width - box[2]) for box in boxes) - 1
    crop = margin, min(box[1] for box in boxes) - 1, width - margin, height
    width, height = width - 2 * margin, height - crop[1]
    sheet = Image.new("RGBA", (width * len(POSES), 2 * height))
    for column, (picture, side) in enumerate(poses):
        sheet.paste(picture.crop(crop), (column * width, 0))
        sheet.paste(side.crop(crop), (column * width, height))
    return sheet
