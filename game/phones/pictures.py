"""Draws each phone's picture in a process of its own, which holds only the map and the players' view.

No number of pinches can then slow the window.
"""

import signal
from contextlib import suppress
from functools import lru_cache
from multiprocessing import get_context
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Annotated, Any, NamedTuple

from msgspec import Meta, Struct
from pygame import Surface

from game.files import distances
from game.files.battlemap import BattleMap
from game.phones.jpeg import JpegEncoder
from game.render.camera import Camera
from game.render.ground import Ground
from game.render.overlays.fog import draw_fog
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay, draw_pointer_overlay
from game.render.players_picture import draw_picture, framing
from game.render.scene import Scene
from rules.model.log import LogLine
from rules.views.view import View

GROUNDS = 12  # one for each phone, and a few to spare
LONGEST_WAIT = 30  # seconds
Pixels = Annotated[int, Meta(ge=120, le=2048)]
Coordinate = Annotated[float, Meta(ge=-100, le=5000)]


class Framing(Struct, frozen=True):
    """The part of the field that a page asks for."""

    width: Pixels = 1280
    height: Pixels = 720
    x: Coordinate = 0
    y: Coordinate = 0
    scale: Annotated[float, Meta(ge=0.05, le=300)] = 32  # pixels a square
    zoom: Annotated[float, Meta(ge=0.5, le=3)] = 1  # pixels a point
    ground: bool = False  # the ground alone, to lie beneath the picture while it is dragged


class Subject(NamedTuple):
    battle_map: BattleMap
    view: View
    distance_unit: str
    overlays: Overlays = Overlays()
    ruler: PointerOverlay = PointerOverlay()
    news: tuple[LogLine, ...] | None = None  # for the projector's picture, with its bars and its own camera


class PictureProcess:
    """For one thread at a time."""

    def __init__(self) -> None:
        self._process: BaseProcess | None = None
        self._pipe: Any = None
        self._sent: Subject | None = None

    def start(self) -> None:
        if not self._process:
            context = get_context("spawn")
            self._pipe, theirs = context.Pipe()
            process = context.Process(target=_work, args=(theirs,), daemon=True)
            process.start()
            self._process, self._sent = process, None
            theirs.close()

    def draw(self, subject: Subject, frame: Framing) -> bytes:
        """A JPEG, or nothing if the process has failed. The next call starts another."""
        self.start()
        sent, self._sent = self._sent, subject
        changes = {key: new for key, new in subject._asdict().items() if not sent or new is not getattr(sent, key)}
        with suppress(OSError, EOFError):
            self._pipe.send((changes, frame))
            if self._pipe.poll(LONGEST_WAIT):
                picture: bytes = self._pipe.recv_bytes()
                return picture
        self.stop()
        return b""

    def stop(self) -> None:
        process, self._process = self._process, None
        if process:
            process.kill()
            process.join()


class _StillGround(Ground):
    """Paints each camera's ground once, since a phone's camera seldom moves between two acts."""

    def __init__(self, battle_map: BattleMap) -> None:
        super().__init__(battle_map)
        self._painted = lru_cache(GROUNDS)(self._paint)

    def draw(
        self, surface: Surface, camera: Camera, players: bool = False, grid: bool = False, *_: Any, **__: Any
    ) -> None:
        surface.blit(self._painted(camera, grid), camera.rect, camera.rect)

    def _paint(self, camera: Camera, grid: bool) -> Surface:
        surface = Surface(camera.rect.bottomright, 0, 32)
        super().draw(surface, camera, players=True, grid=grid, exact=True)
        return surface


def draw(scene: Scene, subject: Subject, frame: Framing) -> Surface:
    size, view = (frame.width, frame.height), subject.view
    assert view.players, "the Storyteller's view has secrets in it"
    surface, camera = Surface(size, 0, 32), Camera((0, 0, *size), (frame.x, frame.y), frame.scale)
    if subject.news is not None:
        draw_picture(surface, scene, framing(view, size), view, subject.news, exact=True)
    elif frame.ground:
        scene.ground.draw(surface, camera, players=True)
        draw_fog(surface, camera, view)
    else:
        scene.draw(surface, camera, view, subject.overlays, grid=True, zoom=frame.zoom, exact=True)
        draw_pointer_overlay(surface, camera, view, subject.ruler, frame.zoom, 0)
    return surface


def _work(pipe: Connection) -> None:
    """It ends when the pipe closes, however its parent went."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    parts: dict[str, Any] = {}
    encoder_for = lru_cache(GROUNDS)(lambda frame: JpegEncoder())
    with suppress(EOFError, OSError):
        while True:
            changes, frame = pipe.recv()
            parts |= changes
            if "battle_map" in changes:
                scene = Scene(_StillGround(parts["battle_map"]))
            if "distance_unit" in changes:
                distances.reread_unit()
            pipe.send_bytes(encoder_for(frame).encode(draw(scene, Subject(**parts), frame)))
