"""What the battle screen shares with its features and input modes, and the input mode itself."""

from collections.abc import Callable
from functools import partial
from math import dist

from msgspec import Struct
from pygame import Event

from game.render.overlays.planning import Overlays
from game.session.session import Session
from game.ui.battle.map_view import MapView
from game.ui.battle.selection import Selection
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Style
from rules import play
from rules.model.action import Action

CLICK_SLOP = 5  # points that the pointer may wander in a click


class BattleContext(Struct, frozen=True):
    app: Host  # shows dialogs and notices
    session: Session
    selection: Selection
    map_view: MapView
    modes: "Modes"
    in_front: Callable[[], bool]  # no menu, dialog or other screen covers the battle


class BattlePart:
    """The base of features, input modes and panels: it has the context's members as its own."""

    def __init__(self, context: BattleContext) -> None:
        self.context, self.app, self.session = context, context.app, context.session
        self.selection, self.map_view, self.modes = context.selection, context.map_view, context.modes

    @property
    def unit_in_hand(self) -> bool:
        """The Storyteller is moving, forming or ordering a unit, and a change to the battle would interrupt that."""
        return self.modes.current.ends_on_change or bool(self.map_view.overlays.drag)

    def command(self, label: str, action: Action, key: str = "", tip: str = "", on: bool = False) -> Command:
        """Submits the action."""
        return Command(label, partial(self.session.submit, action), key, tip, on=on)

    def command_if_legal(self, label: str, action: Action, style: Style = "plain") -> Command:
        """Greyed if the rules would refuse the action, with their reason as its tip."""
        refusal = play.refusal(self.session.battle, action)
        return Command(label, None if refusal else partial(self.session.submit, action), tip=refusal, style=style)


class Mode(BattlePart):
    """Turns the pointer into actions, and changes nothing itself. Esc leaves it."""

    hint = ""  # shown over the field, such as "Click where the wall falls"
    ends_on_change = False  # it ends as soon as the battle changes
    has_unit_keys = True  # the keys of the selected unit's menu still work

    def handle(self, event: Event) -> bool:
        """True if it used the event. The rest pan and zoom the view."""
        return False

    def clicked(self, pixel: tuple[int, int]) -> None:
        """The left button, whose press `handle` did not use, came up without panning."""

    def right_clicked(self, pixel: tuple[int, int]) -> None:
        self.modes.use(None)

    def overlays(self, usual: Overlays) -> Overlays:
        """The squares and units to highlight, given those of the selected unit's plan."""
        return usual

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        """Drawn over the field, and clipped to it."""

    def panel(self, ui: Ui, page: Box) -> bool:
        """Cuts its controls from the top of the side panel. True if they replace the unit's actions."""
        return False


class Modes:
    """Holds the one mode that has the pointer."""

    def __init__(self, app: Host, usual: Callable[[], Mode]) -> None:
        self._app, self._usual = app, usual
        self._current: Mode | None = None

    @property
    def current(self) -> Mode:
        self._current = self._current or self._usual()
        return self._current

    def use(self, mode: Mode | None) -> None:
        """None goes back to the usual one."""
        self._current = mode
        self._app.redraw()


def is_drag(ui: Ui, start: tuple[int, int], now: tuple[int, int]) -> bool:
    return dist(start, now) > ui.px(CLICK_SLOP)
