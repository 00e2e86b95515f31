"""Opening the window."""

from pathlib import Path
from threading import Thread

from game.files.kinds import IMPORT_SUFFIXES
from game.render.ground import Ground
from game.render.scene import prefetch
from game.session.opening import open_battle
from game.ui.battle.map_view import MapView
from game.ui.screens.battle import BattleScreen
from game.ui.screens.routes import AppRoutes
from game.ui.screens.start import StartScreen
from game.ui.shell.app import App
from rules.views.view import View, view_of


def run(file: str | None = None) -> None:
    """Opens the window, at the start screen or a file. A file that cannot be opened raises BadInput first."""
    app = first_screens(file)
    try:
        app.loop()
    finally:
        app.close()


def first_screens(file: str | None) -> App:
    picture = file and Path(file).suffix.lower() in IMPORT_SUFFIXES
    session = open_battle(file) if file and not picture else None
    map_view = MapView(session) if session else None
    if session and map_view:
        Thread(target=_decode_art, args=(map_view.ground, view_of(session.battle)), daemon=True).start()
    app = App(AppRoutes)
    app.gives_hints = True
    app.push(StartScreen(app))
    if session:
        app.push(BattleScreen(app, session, map_view))
    elif file:
        app.routes.open(file)
    return app


def _decode_art(ground: Ground, view: View) -> None:
    """On another core, while the window opens and its panels are drawn."""
    ground.decode_sheets()
    prefetch(view)
