"""From a file to the screen that shows it. Those that a battle does not need are imported on first use."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from game.files.finding import SUFFIXES
from game.files.kinds import IMPORT_SUFFIXES
from game.render.ground import Ground
from game.session.opening import open_battle
from game.session.session import Session
from game.ui.battle.map_view import MapView
from game.ui.features.phones.controls import PhoneControls
from game.ui.features.projector.controls import ProjectorControls
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.jobs import Job
from game.ui.kit.screen import opens
from game.ui.screens.battle import BattleScreen, rehearsed
from game.ui.shell.app import App
from game.ui.shell.display import density


class AppRoutes:
    def __init__(self, app: App) -> None:
        self.app = app

    def open(self, file: str | Path, system: str | None = None) -> None:
        """Whatever is showing stays until the new battle is ready, so a bad file loses nothing."""
        app, path = self.app, Path(file)
        if path.suffix.lower() in IMPORT_SUFFIXES and system is None:
            from game.ui.screens.maps.import_screen import open_import

            open_import(app, path)
        else:
            self._prepare(file, system, lambda *ready: app.go_home(opens(BattleScreen, app, *ready)))

    def _prepare(self, file: str | Path, system: str | None, show: Callable[[Session, MapView], None]) -> None:
        window = self.app.ui.surface.size, density(self.app.window)

        def prepare(job: Job) -> tuple[Session, MapView]:
            session = open_battle(file, system)
            return session, rehearsed(session, *window)

        self.app.start_job(f"Opening {Path(file).name}", prepare, lambda ready: show(*ready))

    def choose_file(self) -> None:
        heading = "Open a battle, a scenario or a map"
        self.app.push(FileDialog(self.app, heading, (*SUFFIXES, *IMPORT_SUFFIXES), self.open))

    def playtest(self, path: Path) -> None:
        def show(session: Session, map_view: MapView) -> None:
            self.app.push(screen := BattleScreen(self.app, session, map_view))
            screen.open_playtest()

        self._prepare(path, None, show)

    def carry_on(self, session: Session) -> None:
        from game.ui.screens.carry_dialog import CarryDialog

        app = self.app
        last = next(each for each in app.screens if isinstance(each, BattleScreen) and each.session is session)

        def show(next_session: Session, map_view: MapView) -> None:
            screen = BattleScreen(app, next_session, map_view)
            screen.feature(ProjectorControls).projector.take_window(last.feature(ProjectorControls).projector)
            app.pop(app.screen)
            app.push(screen)
            screen.feature(PhoneControls).take_seats(last.feature(PhoneControls))

        def leave(next_session: Session, map_view: MapView) -> None:
            """The last screen closes only once the next has the players' window."""
            app.go_home(lambda: app.screen.leave(partial(show, next_session, map_view)), keep=2)

        def open_next(path: Path) -> None:
            self._prepare(path, None, leave)

        app.push(CarryDialog(app, session, open_next))

    def paint(self, path: Path) -> None:
        """Opens a map or a scenario for painting."""
        from game.mapmaking.paint.draft import MapDraft
        from game.render.ground.changes import swatch
        from game.ui.screens.maps.paint_screen import PaintScreen
        from game.ui.screens.maps.terrain_tools import PALETTE

        def prepare(job: Job) -> tuple[MapDraft, Ground]:
            draft = MapDraft(path)
            ground = Ground(draft.map)
            ground.prepare()
            for name in PALETTE:
                swatch(draft.file.look, name, 0, 1)  # which decodes its art
            return draft, ground

        app = self.app
        app.start_job(f"Opening {path.name}", prepare, lambda ready: app.go_home(opens(PaintScreen, app, *ready)))
