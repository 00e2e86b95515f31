"""Opening the window."""

from pathlib import Path

from game.session.opening import open_battle
from game.ui.screens.battle import BattleScreen
from game.ui.screens.routes import IMPORTED, AppRoutes
from game.ui.screens.start import StartScreen
from game.ui.shell.app import App


def run(file: str | None = None) -> None:
    """Opens the window, at the start screen or a file. A file that cannot be opened raises BadInput first."""
    app = first_screens(file)
    try:
        app.loop()
    finally:
        app.close()


def first_screens(file: str | None) -> App:
    picture = file and Path(file).suffix.lower() in IMPORTED
    session = open_battle(file) if file and not picture else None
    app = App(AppRoutes)
    app.gives_hints = True
    app.push(StartScreen(app))
    if session:
        app.push(BattleScreen(app, session))
    elif file:
        app.routes.open(file)
    return app
