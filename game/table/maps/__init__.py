"""The screens for preparing maps. Each is imported when it is asked for, to keep starting quick."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game.table.kit.dialogs import Command
from game.table.kit.file_dialog import FileDialog

if TYPE_CHECKING:
    from game.table.app import App


def commands(app: "App") -> list[Command]:
    def command(label: str, run: Callable[["App"], None], icon: str, tip: str) -> Command:
        return Command(label, partial(run, app), icon=icon, tip=tip)

    return [
        command("Generate a map", _generate, "die", "A river crossing, a hill fort, a town and more."),
        command("Paint a map", _choose_to_paint, "brush", "Terrain, heights, zones, labels and armies."),
        command("Import a picture", _choose_picture, "picture", "A PNG, JPEG, WebP or Universal VTT file."),
        command("Check a map", _choose_to_check, "check", "Finds what would spoil a battle on it."),
        command("Print a map", _choose_to_print, "file", "Pages at true scale, with cut-outs and a roster."),
    ]


def paint(app: "App", path: Path) -> None:
    """Opens a map or a scenario for painting."""
    from game.mapmaking.paint.draft import Draft
    from game.render.ground import Ground
    from game.render.patches import swatch
    from game.table.maps.paint_screen import PaintScreen
    from game.table.maps.terrain_tools import PALETTE

    def prepare() -> tuple[Draft, Ground]:
        draft = Draft(path)
        ground = Ground(draft.map)
        ground.prepare()
        for name in PALETTE:
            swatch(draft.file.look, name, 0, 1)  # which decodes its art
        return draft, ground

    def show(ready: tuple[Draft, Ground]) -> None:
        app.go_home(lambda: app.push(PaintScreen(app, *ready)))

    app.start(f"Opening {path.name}", lambda job: prepare(), show)


def import_picture(app: "App", path: Path) -> None:
    from game.table.maps.import_screen import open_import

    open_import(app, path)


def _generate(app: "App") -> None:
    from game.table.maps.generate_screen import GenerateScreen

    app.push(GenerateScreen(app))


def _choose_picture(app: "App") -> None:
    from game.mapmaking.importing import PICTURE_SUFFIXES

    app.push(FileDialog(app, "Import a picture", PICTURE_SUFFIXES, partial(import_picture, app)))


def _choose_to_paint(app: "App") -> None:
    from game.table.maps.chooser import PaintChooser

    app.push(PaintChooser(app, "Paint a map", partial(paint, app)))


def _choose_to_check(app: "App") -> None:
    from game.table.maps.checking import check
    from game.table.maps.chooser import MapChooser

    app.push(MapChooser(app, "Check a map", partial(check, app)))


def _choose_to_print(app: "App") -> None:
    from game.table.maps.chooser import MapChooser
    from game.table.maps.printing import print_file

    app.push(MapChooser(app, "Print a map", partial(print_file, app)))
