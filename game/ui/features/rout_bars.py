"""A bar for each routing group: who can rally it, and whether their turn comes in time."""

from functools import partial

from game.planning.rescues import Rescue, best_rescue
from game.render import theme
from game.ui.battle.feature import Feature
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.ui import Hotspot, Ui
from rules.actions.turns import TakeTurn
from rules.base.words import percent
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views.knowledge import cached_per_battle

MOST_BARS = 3


class RoutBars(Feature):
    def prefetch(self, battle: Battle) -> None:
        _routs_in(battle)

    def draw_overlay(self, ui: Ui, field: Box) -> None:
        room = field.padded(12, 8)
        for group, rescue in () if self.modes.current.hint else _routs_in(self.session.battle):
            title, advice = f"{group.name} is routing", _advice(rescue)
            command = self._command(rescue)
            beside = min(200, command.width(ui, 13)) if command else 0
            wanted = max(ui.width(title, theme.LARGE, "bold"), ui.width(advice, 13)) + beside + 44
            box = room.cut_top(52, 4).centred(min(room.w, wanted), 52)
            ui.bordered(box, theme.mix(theme.PANEL, theme.DANGER, 0.3), theme.DANGER, 10, 2)
            ui.hotspot(Hotspot(box, title, partial(self.selection.select, group.id, True)))
            inner = box.padded(14, 6)
            if command:
                command.draw(ui, inner.cut_right(beside, 12).padded(0, 5), 13)
            ui.text(inner.cut_top(22), title, theme.LARGE, weight="bold")
            ui.text(inner, advice, 13)

    def _command(self, rescue: Rescue | None) -> Command | None:
        if rescue is None or rescue.in_time:
            return None
        leader, tip = rescue.leader, "Out of turn, overruling the rules."
        return self.command(f"Let {leader.name} act now", TakeTurn(unit=leader.id), tip=tip)


@cached_per_battle
def _routs_in(battle: Battle) -> list[tuple[Unit, Rescue | None]]:
    routing = [unit for unit in battle.on_field() if unit.state == "routing"][:MOST_BARS]
    return [(group, best_rescue(battle, group)) for group in routing]


def _advice(rescue: Rescue | None) -> str:
    if rescue is None:
        return "It dissolves on its next turn. It has no leader or hero to rally it."
    who, chance = rescue.leader.name, "" if rescue.chance is None else f" ({percent(rescue.chance)})"
    if rescue.in_time:
        return f"{who} can rally it{chance} before it dissolves on its next turn."
    return f"It dissolves on its next turn, before {who} can rally it{chance}."
