"""The start screen's commands for maps. Each screen is imported on first use, to keep starting quick."""

from collections.abc import Callable
from functools import partial

from game.files.kinds import IMPORT_SUFFIXES
from game.ui.kit.dialogs import Command
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Host


def map_commands(app: Host) -> list[Command]:
    def command(label: str, run: Callable[[Host], None], icon: str, tip: str) -> Command:
        return Command(label, partial(run, app), icon=icon, tip=tip)

    return [
        command("Generate a map", _generate, "die", "A river crossing, a hill fort, a town and more."),
        command("Paint a map", _choose_to_paint, "brush", "Terrain, heights, zones, labels and armies."),
        command("Import a picture", _choose_picture, "picture", "A PNG, JPEG, WebP, AVIF, PDF or Universal VTT file."),
        command("Check a map", _choose_to_check, "check", "Finds what would spoil a battle on it."),
        command("Print a map", _choose_to_print, "file", "Pages at true scale, or a one-page handout."),
    ]


def _generate(app: Host) -> None:
    from game.ui.screens.maps.generate_screen import GenerateScreen

    app.push(GenerateScreen(app))


def _choose_picture(app: Host) -> None:
    from game.ui.screens.maps.import_screen import open_import

    app.push(FileDialog(app, "Import a picture", IMPORT_SUFFIXES, partial(open_import, app)))


def _choose_to_paint(app: Host) -> None:
    from game.ui.screens.maps.chooser import PaintChooser

    app.push(PaintChooser(app, "Paint a map", app.routes.paint))


def _choose_to_check(app: Host) -> None:
    from game.ui.screens.maps.chooser import MapChooser
    from game.ui.screens.maps.problems_dialog import check

    app.push(MapChooser(app, "Check a map", partial(check, app)))


def _choose_to_print(app: Host) -> None:
    from game.ui.features.print_dialog import print_file
    from game.ui.screens.maps.chooser import MapChooser

    app.push(MapChooser(app, "Print a map", partial(print_file, app)))
