"""`python -m tools.art [NAME ...]` redraws the tiles, props and figures, the shipped maps and the project for Tiled.

Name looks or sheets to redraw only those tiles, or `figures` for only the figures.
"""

import sys

from game.tiles.tileset import SHEETS, art_folder
from tools.art.figures.sheets import write_figures
from tools.art.looks import LOOKS
from tools.art.maps import write_maps
from tools.art.project import write_project
from tools.art.props import write_props
from tools.art.sheets import write_sheet


def main(names: list[str]) -> None:
    if names in ([], ["figures"]):
        write_figures()
    if names == ["figures"]:
        return
    for look in [look for look in LOOKS if look.name in names] or LOOKS:
        folder = art_folder(look.name)
        folder.mkdir(parents=True, exist_ok=True)
        for name in [name for name in SHEETS if name in names] or SHEETS:
            write_sheet(folder, look, SHEETS[name])
        write_props(look)
        print(folder)
    write_maps()
    write_project()


if __name__ == "__main__":
    main(sys.argv[1:])
