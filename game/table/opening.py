"""From a file to the screen that shows it."""

from collections.abc import Callable
from pathlib import Path

from game.files.finding import SUFFIXES
from game.render.ground import Ground
from game.render.stage import places_in
from game.session.opening import open_battle
from game.session.session import Session
from game.table.app import App
from game.table.battle.screen import BattleScreen
from game.table.jobs import Job
from game.table.kit.file_dialog import PICTURES, FileDialog
from game.table.start import StartScreen
from rules.view import view_of

IMPORTED = (*PICTURES, ".dd2vtt", ".uvtt", ".df2vtt")


def first_screens(file: str | None) -> App:
    picture = file and Path(file).suffix.lower() in IMPORTED
    opened = open_battle(file) if file and not picture else None
    app = App()
    app.push(StartScreen(app))
    if opened:
        app.push(BattleScreen(app, opened))
    elif file:
        open_file(app, file)
    return app


def choose_file(app: App) -> None:
    app.push(FileDialog(app, "Open a battle, a scenario or a map", (*SUFFIXES, *IMPORTED), app.open))


def open_file(app: App, file: str | Path) -> None:
    if Path(file).suffix.lower() in IMPORTED:
        from game.table.maps import import_picture

        import_picture(app, Path(file))
    else:
        play(app, f"Opening {Path(file).name}", lambda: open_battle(file))


def play(app: App, title: str, load: Callable[[], Session]) -> None:
    """Whatever is showing stays until the new battle is ready, so a bad file loses nothing."""

    def prepare(job: Job) -> tuple[Session, Ground]:
        opened = load()
        places_in(view_of(opened.battle))  # both are remembered for the first frame
        ground = Ground(opened.map)
        ground.prepare()
        return opened, ground

    def show(ready: tuple[Session, Ground]) -> None:
        app.go_home(lambda: app.push(BattleScreen(app, *ready)))

    app.start(title, prepare, show)
