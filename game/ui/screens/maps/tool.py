"""One way of working on the paint screen. Points are on the field, in squares."""

from typing import Protocol

from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.strokes import Brush
from game.render.camera import Camera, Point, square_of
from game.render.scene import Scene
from game.render.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.shell.viewport import Viewport
from rules.model.battle import Battle


class Workspace(Protocol):
    """What a tool may use of the paint screen."""

    app: Host
    draft: MapDraft
    brush: Brush
    scene: Scene
    viewport: Viewport
    battle: Battle
    problem: str

    @property
    def sides(self) -> list[str]: ...

    def rebuild_battle(self) -> None: ...

    def colour_of(self, side: str) -> Colour: ...


class Tool:
    name = key = icon = hint = ""
    shows_zones = False
    shows_sky = False  # ground cannot be painted in the dark

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.app, self.draft = workspace, workspace.app, workspace.draft
        self.start: Point | None = None  # of the drag that is under way

    def press(self, point: Point) -> None:
        """`start` is already set."""

    def drag(self, point: Point) -> None:
        """It is not called unless the pointer moves."""

    def release(self, start: Point, point: Point) -> None:
        """`start` is already cleared."""

    def cancel(self) -> None:
        self.start = None
        self.draft.cancel()

    def panel(self, ui: Ui, page: Box) -> None:
        raise NotImplementedError

    def draw_overlay(self, ui: Ui, camera: Camera, pointer: Point | None) -> None:
        """`pointer` is None while it is off the field."""


def squares_moved(start: Point, end: Point) -> tuple[int, int]:
    (x, y), (to_x, to_y) = square_of(start), square_of(end)
    return to_x - x, to_y - y
