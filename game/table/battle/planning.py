"""Keeps a plan for the selected unit, and has a new one worked out when the battle or the unit changes."""

from functools import partial
from typing import TYPE_CHECKING

from game.table.battle.plan import Plan
from rules.battle import Battle

if TYPE_CHECKING:
    from game.table.app import App


class Planner:
    def __init__(self, app: "App") -> None:
        self._app = app
        self._plan: Plan | None = None
        self._asked: tuple[Battle, str] | None = None

    def plan_for(self, battle: Battle, id: str | None) -> Plan | None:
        """In a vast battle there is none until it has been worked out."""
        unit = battle.units.get(id or "")
        if unit is None:
            self.forget()
        elif not (self._asked and self._asked[0] is battle and self._asked[1] == unit.id):
            old, self._plan = self._plan, None
            # What was being weighed outlasts a stunt or a move, but not the turn.
            same = old and old.unit.id == unit.id and old.battle.turn == battle.turn
            self._asked = battle, unit.id
            work = partial(Plan, battle, unit, old if same else None)
            self._app.attend("Working it out", work, partial(self._planned, self._asked), modal=False)
        return self._plan

    def forget(self) -> None:
        self._plan = self._asked = None

    def _planned(self, asked: tuple[Battle, str], plan: Plan) -> None:
        if self._asked is asked:
            self._plan = plan
