"""Bringing a side of an earlier battle into this one."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from game.files.folders import user_folder
from game.files.recent import recent_battles
from game.render import theme
from game.session.carry import bring_in, check_same_rules
from game.session.opening import open_battle
from game.session.session import Session
from game.ui.battle.survivors_list import SurvivorsList
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog, dropdown
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import heading, name_and_note, row
from rules.model.battle import Battle

LISTED = 10


class BringInDialog(Dialog):
    heading = "Bring in a side"
    width = 820

    def __init__(self, app: Host, session: Session) -> None:
        super().__init__(app)
        self.session = session
        here, title = session.path and session.path.resolve(), session.battle.system.title
        self.battles = [each for each in recent_battles(50) if each.system == title and each.path != here][:LISTED]
        self.path: Path | None = None
        self.survivors: SurvivorsList | None = None
        self.side = ""

    def body(self, ui: Ui, page: Box) -> None:
        right = page.copy()
        left = right.cut_left(370, 28)
        heading(ui, left, "From an earlier battle")
        for each in self.battles:
            click = partial(self.dropped, each.path)
            line = row(ui, left.cut_top(44, 2), each.name, click, chosen=each.path == self.path, tip=str(each.path))
            name_and_note(ui, line, each.name, each.summary)
        if not self.battles:
            ui.paragraph(
                left, f"You have saved no other battle in {self.session.battle.system.title}.", 13, theme.MUTED
            )
        if self.survivors:
            heading(ui, right, "Side")
            sides = {side.name: side.name for side in self.survivors.battle.sides}
            dropdown(self.app, right.cut_top(32, 10), "Side", sides, self.side, partial(setattr, self, "side"))
            self.survivors.draw_days(ui, right)
            self.survivors.draw(ui, right, (self.side,) if self.side else ())
        page.cut_past(left, right)

    def buttons(self) -> Sequence[Command]:
        suffixes, folder = (".battle", ".toml"), user_folder("battles")
        browse = opens(FileDialog, self.app, "Choose a battle", suffixes, self.dropped, folder=folder)
        bring = self._bring if self.side else None
        return [Command("Another file…", browse, icon="folder"), *self.confirm("Bring them in", bring)]

    def dropped(self, path: Path) -> None:
        def read(job: object) -> Battle:
            battle = open_battle(path).battle
            check_same_rules(battle.system, self.session.battle.system)
            return battle

        def show(battle: Battle) -> None:
            self.path, self.survivors, self.problem = path, SurvivorsList(self.app, battle), ""
            self.side = next(iter((*battle.players, *(side.name for side in battle.sides))), "")

        self.app.start_job(f"Opening {path.name}", read, show)

    def _bring(self) -> None:
        assert self.survivors
        self.session.submit(bring_in(self.session.battle, self.survivors.battle, self.side, self.survivors.days))
