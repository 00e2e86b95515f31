"""The selected unit, and its plan, which is worked out anew when the battle or the unit changes."""

from functools import partial

from game.planning.plan import Plan
from game.session.session import Session
from game.ui.kit.screen import Host
from game.ui.kit.ui import Handler
from game.ui.shell.viewport import Viewport
from rules.field.squares import middle
from rules.model.battle import Battle
from rules.model.unit import Unit


class Selection:
    def __init__(self, app: Host, session: Session, viewport: Viewport) -> None:
        self._app, self._session, self._viewport = app, session, viewport
        self.id = session.battle.turn
        self.listeners: list[Handler] = []  # called whenever a unit is selected
        self._plan: Plan | None = None
        self._asked: tuple[Battle, str] | None = None

    def select(self, unit: str | None, reveal: bool = False) -> None:
        units, self.id = self._session.battle.units, unit
        if reveal and unit in units and (squares := units[unit].squares):
            self._viewport.reveal(middle(squares))
        for listener in self.listeners:
            listener()
        self._app.redraw()

    @property
    def unit(self) -> Unit | None:
        return self._session.battle.units.get(self.id or "")

    @property
    def plan(self) -> Plan | None:
        """In a vast battle there is none until it has been worked out."""
        battle, unit = self._session.battle, self.unit
        if unit is None:
            self.forget_plan()
        elif not (self._asked and self._asked[0] is battle and self._asked[1] == unit.id):
            old, self._plan = self._plan, None
            # The chosen action outlasts a stunt or a move, but not the turn.
            same = old and old.unit.id == unit.id and old.battle.turn == battle.turn
            self._asked = battle, unit.id
            work = partial(Plan, battle, unit, old if same else None)
            self._app.compute("Finding what it can do", work, partial(self._planned, self._asked), modal=False)
        return self._plan

    def forget_plan(self) -> None:
        self._plan = self._asked = None

    def _planned(self, asked: tuple[Battle, str], plan: Plan) -> None:
        if self._asked is asked:
            self._plan = plan
