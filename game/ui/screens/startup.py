"""Opening the window."""

from pathlib import Path
from threading import Thread

from game.files.battlemap import BattleMap
from game.files.kinds import IMPORT_SUFFIXES
from game.render.ground import Ground
from game.render.scene import prefetch
from game.session.opening import open_battle
from game.session.session import Session
from game.ui.battle.map_view import MapView
from game.ui.screens.battle import BattleScreen
from game.ui.screens.routes import AppRoutes
from game.ui.screens.start import StartScreen
from game.ui.shell.app import App
from rules.views.view import view_of


def run(file: str | None = None) -> None:
    """Opens the window, at the start screen or a file. A file that cannot be opened raises BadInput first."""
    app = first_screens(file)
    try:
        app.loop()
    finally:
        app.close()


def first_screens(file: str | None) -> App:
    picture = file and Path(file).suffix.lower() in IMPORT_SUFFIXES
    battle = _opened(file) if file and not picture else None
    app = App(AppRoutes)
    app.gives_hints = True
    app.push(StartScreen(app))
    if battle:
        app.push(BattleScreen(app, *battle))
    elif file:
        app.routes.open(file)
    return app


def _opened(file: str) -> tuple[Session, MapView]:
    """Its art is decoded on another core, while the rules are loaded, the window opens and its panels are drawn."""
    grounds = []

    def decode(battle_map: BattleMap) -> None:
        grounds.append(ground := Ground(battle_map))
        ground.decode_sheets()

    session = open_battle(file, map_read=decode)
    Thread(target=prefetch, args=[view_of(session.battle)], daemon=True).start()
    return session, MapView(session, *grounds)
