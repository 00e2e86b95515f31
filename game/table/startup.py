"""Opening the window."""

from pathlib import Path

from game.session.opening import open_battle
from game.table.app import App
from game.table.battle.screen import BattleScreen
from game.table.opening import IMPORTED, AppRoutes
from game.table.start import StartScreen


def run(file: str | None = None) -> None:
    """Opens the window, at the start screen or a file. A file that cannot be opened raises BadInput first."""
    app = first_screens(file)
    try:
        app.loop()
    finally:
        app.close()


def first_screens(file: str | None) -> App:
    picture = file and Path(file).suffix.lower() in IMPORTED
    opened = open_battle(file) if file and not picture else None
    app = App(AppRoutes)
    app.push(StartScreen(app))
    if opened:
        app.push(BattleScreen(app, opened))
    elif file:
        app.routes.open(file)
    return app
