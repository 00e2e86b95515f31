"""Both windows together, with fog and 200 units: dragging a unit, keystone, night rain, 4K, and standing idle."""

from collections.abc import Iterator
from functools import partial
from itertools import count
from pathlib import Path
from statistics import mean
from tempfile import TemporaryDirectory
from threading import Timer
from time import perf_counter, process_time

import pygame

from game.render.effects.keystone import SQUARE
from game.ui.features.projector.controls import ProjectorControls
from game.ui.screens.battle import BattleScreen
from game.ui.shell.app import App
from rules.actions.fog import SetFog
from rules.actions.sky import SetSky
from rules.actions.turns import TakeTurn
from tools.bench.row import FRAME, SCREEN, Row, timed
from tools.bench.rows.window import crowded_table
from tools.bench.seeded_map import write_map

FRAMES = 120
TILTED = (0.06, 0.03), (0.95, 0), (1, 1), (0, 0.96)
IDLE_SECONDS = 2


def measure(seed: int) -> Iterator[Row]:
    with TemporaryDirectory() as scratch:
        screen = crowded_table(write_map(Path(scratch) / "drawn.tmx", 256, seed), seed)
        screen.session.submit(TakeTurn(unit="Unit 90"))  # of the players' side, and clear of the panels at the edges
        screen.session.submit(SetFog(mode="sight"))
        projector = screen.feature(ProjectorControls).projector
        projector.open()
        assert projector.output
        projector.output.window.size = SCREEN
        projector.aim("follow")
        yield Row("projector", _dragged(screen), FRAME)
        projector.change(corners=TILTED)
        yield Row("projector, keystone", _dragged(screen), FRAME)
        yield Row("projector, keystone, panning", _panned(screen), FRAME)
        projector.change(corners=SQUARE)
        screen.session.submit(SetSky(light="night", weather="rain"))
        _settle(screen)
        yield Row("projector, night rain, panning", _panned(screen), FRAME)
        screen.session.undo()
        projector.output.window.size = 3840, 2160
        yield Row("projector, 4K", _dragged(screen), FRAME)
        _settle(screen)
        yield Row("projector, idle", _idle(screen.app), 1, unit="% of a core")
        screen.app.close()


def _settle(screen: BattleScreen) -> None:
    show = screen.feature(ProjectorControls).projector.picture
    for frames in count():
        screen.app.tick()
        screen.app.draw()
        if frames > 30 and show.due is None:
            return


def _dragged(screen: BattleScreen) -> float:
    """The mean frame of both windows, with the unit on a new square in every one."""
    app, (x, y) = screen.app, screen.session.battle.unit(screen.selection.id or "").at

    def frame(number: int) -> None:
        place = x + 0.5 + abs(number % 20 - 10) - 5, y + 0.5 + number // 20 - 3
        app.handle_event(
            pygame.Event(pygame.MOUSEMOTION, pos=screen.map_view.camera.to_screen(place), rel=(1, 0), buttons=(1, 0, 0))
        )
        app.tick()
        app.draw()

    _settle(screen)
    grip = screen.map_view.camera.to_screen((x + 0.5, y + 0.5))
    app.handle_event(pygame.Event(pygame.MOUSEBUTTONDOWN, pos=grip, button=pygame.BUTTON_LEFT))
    frames = [timed(partial(frame, number)) for number in range(FRAMES)]
    shot = screen.feature(ProjectorControls).projector.picture.snapshot
    assert shot and shot.overlays.drag, "the players were not shown the drag"
    screen.modes.use(None)
    app.handle_event(pygame.Event(pygame.MOUSEBUTTONUP, pos=grip, button=pygame.BUTTON_LEFT))
    return mean(frames)


def _panned(screen: BattleScreen) -> float:
    """The worst case: the projector follows, so every pixel of both windows changes."""

    def frame(number: int) -> None:
        screen.map_view.viewport.pan(6 if number < FRAMES // 2 else -6, 0)
        screen.app.tick()
        screen.app.draw()

    return mean(timed(partial(frame, number)) for number in range(FRAMES))


def _idle(app: App) -> float:
    """In the window's real loop."""
    app.toasts.showing.clear()
    pygame.event.clear()
    app.draw()
    Timer(IDLE_SECONDS, setattr, (app, "running", False)).start()
    began, used = perf_counter(), process_time()
    app.loop()
    return 100 * (process_time() - used) / (perf_counter() - began)
