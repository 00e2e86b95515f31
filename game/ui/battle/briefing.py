"""What the battle is about and how it is won, shown until the fighting starts."""

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from rules.base.words import counted
from rules.model.battle import Battle
from rules.model.sides import Goal


def draw_briefing(ui: Ui, page: Box, battle: Battle) -> None:
    goals = [describe_goal(battle, goal) for goal in battle.goals if goal.kind != "rout"]
    if battle.description or goals:
        ui.text(page.cut_top(30), battle.name, theme.LARGE, weight="title")
        ui.paragraph(page, battle.description, 13, theme.MUTED, gap=4, most=6)
        ui.paragraph(page, " ".join(goals[:4]), 13, theme.GOLD, gap=6)


def describe_goal(battle: Battle, goal: Goal) -> str:
    if goal.kind == "hold":
        rounds = counted(goal.rounds, "round")
        so_far = f" ({goal.held} so far)" if goal.held else ""
        return f"Victory for {goal.side}: hold {goal.zone} for {rounds}{so_far}."
    if goal.kind == "last":
        return f"Victory for {goal.side}: last to the end of round {goal.rounds}."
    ward = battle.units.get(goal.unit or "") or battle.awaited(goal.unit or "")
    if goal.kind == "protect" and ward:
        return f"Defeat for {goal.side}: lose {ward.name}."
    if goal.kind == "slay" and ward:
        return f"Victory for {goal.side}: {'break' if ward.group else 'slay'} {ward.name}."
    if goal.kind == "escape" and ward:
        return f"Victory for {goal.side}: bring {ward.name} to {goal.zone}."
    return f"Victory for {goal.side}: rout the enemy."
