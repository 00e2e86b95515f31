"""One way of working on the paint screen. Points are on the field, in squares."""

from typing import Protocol

from pygame import Surface

from game.mapmaking.paint.draft import MapDraft
from game.mapmaking.paint.strokes import Brush
from game.render import theme
from game.render.camera import Camera, Point, square_of
from game.render.overlays.terrain import describe_effects
from game.render.scene import Scene
from game.render.theme import Colour
from game.ui.kit.box import Box
from game.ui.kit.screen import Host
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import card
from game.ui.shell.viewport import Viewport
from rules.field.terrain import Terrain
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


def palette_card(ui: Ui, box: Box, name: str, picture: Surface | str, click: Handler, chosen: bool, tip: str) -> None:
    """A picture, or an icon by its name, over a caption."""
    card(ui, box, name, click, chosen=chosen, tip=tip)
    inner = box.padded(0, 4)
    size = 11 if ui.width(name, 11) < inner.w - 2 else 10
    ui.text(inner.cut_bottom(14), name, size, theme.GOLD if chosen else theme.INK, align="centre")
    if isinstance(picture, str):
        ui.icon(inner, picture, theme.MUTED, 24)
    else:
        ui.picture(inner, picture)


def describe_terrain(name: str, terrain: Terrain | None) -> str:
    return f"{name.capitalize()}: {(terrain and describe_effects(terrain)) or 'no hindrance'}."
