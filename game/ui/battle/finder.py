"""Type a few letters to find any action, unit or command."""

from collections.abc import Iterator, Sequence
from functools import partial

from msgspec.structs import replace

from game.render import theme
from game.ui.battle.menus import Menus
from game.ui.battle.orders_panel import OrdersPanel
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, closing
from game.ui.kit.entry import Entry
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import entry, row
from rules.actions.turns import Begin, EndTurn
from rules.base.names import fold

MOST_SHOWN = 10
Found = tuple[Command, str]  # and where it is from


class Finder(Dialog):
    heading, width, dims = "Find", 560, False
    height = 46 + MOST_SHOWN * 30 + 44

    def __init__(self, menus: Menus) -> None:
        super().__init__(menus.app)
        self.everything = list({(each.label, place): (each, place) for each, place in _everything(menus)}.values())
        self.chosen = 0
        self.query = Entry(changed=self._search)
        self._search("")
        menus.app.focus(self.query)

    def body(self, ui: Ui, page: Box) -> None:
        entry(ui, page.cut_top(36, 10), "Find", self.query, "An action, a unit or a command", "search")
        ui.bind("Down", partial(self._step, 1))
        ui.bind("Up", partial(self._step, -1))
        first = max(0, self.chosen - MOST_SHOWN + 1)
        for index, (command, place) in list(enumerate(self.found))[first : first + MOST_SHOWN]:
            run = closing(self, command).run
            line = row(ui, page.cut_top(30), command.label, run, chosen=index == self.chosen, tip=command.tip)
            ui.text_at_right(line, " · ".join(filter(None, [place[:30], command.key])), theme.SMALL, theme.MUTED)
            ui.text(line, command.label, colour=theme.INK if run else theme.FAINT)
        about = self.found[self.chosen][0].tip.replace("\n", " ") if self.found else "Nothing matches."
        ui.paragraph(page.cut_bottom(36), about, 13, theme.MUTED, most=2)

    def buttons(self) -> Sequence[Command]:
        run = closing(self, self.found[self.chosen][0]).run if self.found else None
        return [Command("OK", run, "Enter", style="primary")]

    def _step(self, step: int) -> None:
        self.chosen = (self.chosen + step) % max(1, len(self.found))

    def _search(self, typed: str) -> None:
        """What can be done now comes first, and then what begins with the letters."""
        wanted = fold(typed)

        def rank(found: Found) -> tuple[bool, bool, bool]:
            label = fold(found[0].label)
            return found[0].run is None, not label.startswith(wanted), f" {wanted}" not in f" {label}"

        matching = (each for each in self.everything if all(word in fold(each[0].label) for word in wanted.split()))
        self.found, self.chosen = sorted(matching, key=rank), 0


def _everything(menus: Menus) -> Iterator[Found]:
    session, selection = menus.session, menus.selection
    battle, orders = session.battle, OrdersPanel(menus.context)
    if plan := selection.plan:
        yield from ((replace(orders.offer_command(plan, offer), on=False), plan.unit.name) for offer in plan.offers)
        yield orders.stunt_command(plan), plan.unit.name
    if unit := selection.unit:
        yield from ((command, unit.name) for command in menus.unit_menu(unit.id) if command)
    for unit in battle.units.values():
        yield Command(unit.name, partial(selection.select, unit.id, True), tip="Select it."), unit.side
    label, action = ("Begin battle", Begin()) if battle.deploying else ("End turn", EndTurn())
    yield Command(label, partial(session.submit, action), "Space"), ""
    yield Command("Undo", session.undo if session.history.can_undo else None, "Ctrl+Z"), ""
    yield Command("Redo", session.redo if session.history.can_redo else None, "Ctrl+Y"), ""
    for name, lines in menus.by_name().items():
        yield from ((command, name) for command in lines if command)
    yield from ((tool, "Tools") for tool in menus.tools())
