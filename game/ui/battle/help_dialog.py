"""How to run a turn, and every key."""

from game.render import theme
from game.ui.battle.menus import Menus
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Dialog
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import badge, heading

STEPS = {
    "Move": "Drag the unit whose turn it is. You see its path, its cost and whom it will touch.",
    "Attack": "Its usual attack is ready at the right, with the odds. Click an enemy to aim elsewhere, "
    "then Roll, or Type my dice.",
    "End the turn": "The next unit is selected for you.",
    "Several at once": "Shift-click them, or Shift-drag a box on the ground.",
    "Overrule": "Right-click any unit to edit, damage, split or remove it. Shift-drag puts it anywhere.",
    "Look around": "Drag the ground to pan. The wheel, or two fingers, zooms.",
    "Playtest": "That menu hands a side to the computer, plays many battles, and shows the timeline.",
    "No need to save": "Every step is saved as it happens, and all of them can be undone.",
}
KEYS = {
    "Enter": "Roll",
    "T": "Type my dice",
    "Space": "End turn",
    "1 – 4": "Choose an action",
    "S": "Stunt",
    "/": "Find anything",
    "Esc": "Cancel",
    "Ctrl+Z": "Undo",
    "Ctrl+Y": "Redo",
    "L": "Enlarge the log",
    "+ –": "Zoom",
    "Arrows": "Pan",
}


class HelpDialog(Dialog):
    heading = "Running a battle"
    width = 1040

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus.app)
        group = max(menus.session.battle.on_field(), key=lambda unit: unit.group, default=None)
        commands = [*(menus.unit_menu(group.id) if group else ()), *menus.commands(menus.by_name())]
        self.keys = KEYS | {each.key: each.label.removesuffix("…") for each in commands if each and each.key}

    def body(self, ui: Ui, page: Box) -> None:
        keys = page.copy()
        steps = keys.cut_left(page.w * 3 // 10, 28)
        for title, advice in STEPS.items():
            ui.paragraph(steps, title, 15, theme.GOLD, "bold")
            ui.paragraph(steps, advice, gap=10)
        heading(ui, keys, "Keys")
        columns = keys.columns(3 if keys.w > 620 else 2, 8)
        for index, (key, label) in enumerate(self.keys.items()):
            line = columns[index * len(columns) // len(self.keys)]
            words = line.copy()
            cap = words.cut_left(max(54, ui.width(key, theme.SMALL, "bold") + 8), 8)
            badge(ui, cap.cut_top(22), key)
            words.cut_top(2)
            ui.paragraph(words, label, 13)
            line.cut_past(words, gap=7)
        page.cut_past(steps, *columns)
