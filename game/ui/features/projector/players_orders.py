"""Playing a turn in front of the players. All is judged on what they know, so no refusal tells a secret."""

from functools import partial

from game.planning.plan import Plan
from game.render.overlays.planning import DraggedUnit, Overlays
from game.ui.battle.context import BattleContext, BattlePart
from game.ui.kit.dialogs import Command, Menu
from rules import play
from rules.actions.moves import Move
from rules.actions.turns import Begin, EndTurn
from rules.base.errors import Refusal
from rules.field.squares import Square, between
from rules.mechanics.positions import centre
from rules.model.action import Action
from rules.model.battle import Battle
from rules.views import previews
from rules.views.knowledge import as_expected

GO_BACK = "The Storyteller will rule on that. F5 goes back."


class PlayersOrders(BattlePart):
    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.dragged_to: Square | None = None
        self._plan: tuple[Battle, Plan | None] | None = None

    @property
    def plan(self) -> Plan | None:
        """For whoever seems to have the turn."""
        battle = self.session.battle
        if not (self._plan and self._plan[0] is battle):
            known = as_expected(battle)
            unit = known.acting
            self._plan = battle, Plan(known, unit) if unit and unit.squares else None
        return self._plan[1]

    def overlays(self) -> Overlays:
        """What the preview sharing is asked for. It works each part out again, or leaves it out."""
        if not (plan := self.plan):
            return Overlays()
        if self.dragged_to:
            drag = DraggedUnit(plan.unit.id, previews.Preview(()), self.dragged_to)
            return Overlays(plan.unit.id, reach=plan.reach, drag=drag)
        return plan.overlays(False)

    def commands(self) -> list[Command]:
        plan, undo = self.plan, self.session.undo if self.session.history.can_undo else None
        if self.session.battle.deploying:
            return [Command("Begin battle", partial(self._submit, Begin()), "Space", style="primary")]
        commands = [Command("Undo", undo, "Ctrl+Z")]
        if plan and plan.unit.side in plan.battle.players:  # an enemy's list would tell what it can do
            commands.append(Command("Actions", partial(self._list_actions, plan)))
        if plan and plan.action and plan.offer and not plan.offer.asks:
            label = plan.offer.label if plan.unit.side in plan.battle.players else "Roll"
            commands.append(Command(label, partial(self._submit, plan.action), "Enter", style="primary"))
        return [*commands, Command("End turn", partial(self._submit, EndTurn()), "Space")]

    def move(self, to: Square) -> None:
        """Sent too far, or onto an enemy, it goes as near as it can."""
        if plan := self.plan:
            known, unit = plan.battle, plan.unit
            if play.refusal(known, Move(unit=unit.id, to=to)):
                to = min(previews.reach(known, unit), key=lambda place: between(place, to), default=to)
            if to != centre(unit):
                self._submit(Move(unit=unit.id, to=to))

    def _list_actions(self, plan: Plan) -> None:
        offers = [offer for offer in plan.legal if not offer.asks]
        commands = [Command(offer.label, partial(plan.choose, offer), on=offer is plan.offer) for offer in offers]
        self.app.push(Menu(self.app, commands or [Command("Nothing is left to do", None)]))

    def _submit(self, action: Action) -> None:
        battle, plan = self.session.battle, self.plan
        if plan and plan.unit.side in battle.players and (reason := play.refusal(plan.battle, action)):
            raise Refusal(reason)
        if battle.turn != as_expected(battle).turn or play.refusal(battle, action):
            raise Refusal(GO_BACK)
        self.session.submit(action)
