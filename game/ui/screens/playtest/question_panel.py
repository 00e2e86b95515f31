"""The playtest screen's panel: where to play from, how often, what to vary, and which battle to watch."""

from functools import partial

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, dropdown
from game.ui.kit.layout import labelled
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import Scroll, Style, button, heading, scrolling, stepper
from game.ui.screens.playtest.playtest import ONE_TRAIT, OUTCOME, STRATAGEMS, Playtest
from game.ui.screens.playtest.stand_in_dialog import StandInDialog
from game.ui.screens.playtest.trait_picker import CONTROL
from game.ui.screens.playtest.widgets import disclosure
from rules.simulation.playout import contenders
from rules.simulation.stand_ins import stand_ins
from rules.simulation.whatifs import each_stratagem

COUNTS = (10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
PICKS = {
    "typical": "Won by the favourite, in the usual time.",
    "closest": "The one whose winner had least left.",
    "upset": "The underdog's best win.",
}


class QuestionPanel:
    def __init__(self, playtest: Playtest) -> None:
        self.playtest = playtest
        self.scroll = Scroll()
        self.varying = False  # the choice of one trait is open

    def draw(self, ui: Ui, box: Box) -> None:
        with scrolling(ui, box, self.scroll) as page:
            for part in self._simulate, self._what_if, self._watch:
                page.cut_top(10)
                part(ui, page)

    def _simulate(self, ui: Ui, page: Box) -> None:
        playtest = self.playtest
        heading(ui, page, "Play from")
        if len(playtest.origins) > 1:
            for origin, box in zip(playtest.origins, page.cut_top(30, 6).columns(2, 4), strict=True):
                chosen = origin is playtest.origin
                choose = partial(playtest.play_from, origin)
                Command(origin.label, choose, tip=origin.help, on=chosen).draw(ui, box, 13)
            ui.paragraph(page, playtest.origin.help, theme.SMALL, theme.MUTED, gap=8)
        else:
            ui.paragraph(page, "The start, with the computer on every side.", 13, theme.MUTED, gap=8)
        index = sum(count < playtest.battles for count in COUNTS)
        box = labelled(ui, page, "Battles", CONTROL)
        stepper(ui, box, "battles", index, self._count, 0, len(COUNTS) - 1, f"{playtest.battles:,}")
        box = labelled(ui, page, "Seed", CONTROL)
        stepper(ui, box, "seed", playtest.seed, partial(setattr, playtest, "seed"), 0, playtest.seed + 1)
        if stand_ins(playtest.start):
            tip = "Which template plays for each player's character."
            button(ui, page.cut_top(32, 8), "Stand-ins…", self._choose_stand_ins, tip=tip)
        style: Style = "plain" if playtest.running or playtest.tab != OUTCOME else "primary"
        button(ui, page.cut_top(36, 8), "Simulate", playtest.simulate, style, key="F9", icon="chart")

    def _what_if(self, ui: Ui, page: Box) -> None:
        playtest, picker, battle = self.playtest, self.playtest.trait_picker, self.playtest.origin.battle
        heading(ui, page, "What if")
        self._aim(ui, page)
        tip = "Tries it without each unit and event, and with a step more of each main trait."
        button(ui, page.cut_top(32, 6), "What matters most", playtest.find_what_matters, tip=tip, icon="chart")
        if battle.system.stratagems:
            tip = "Each stratagem, for each side. Both sides deploy again."
            button(ui, page.cut_top(32, 6), "Try each stratagem", self._stratagems, tip=tip, icon="flag")
        disclosure(ui, page, "Vary one trait", self.varying, partial(setattr, self, "varying", not self.varying))
        if not picker or not self.varying:
            return
        picker.draw(ui, page)
        what_ifs, title = picker.what_ifs, picker.trait.title
        compare = partial(playtest.compare, ONE_TRAIT, what_ifs) if what_ifs else None
        balance = partial(playtest.balance, picker.side, what_ifs) if what_ifs else None
        tip = f"What {title} makes this an even fight?"
        left, right = page.cut_top(32, 8).columns(2, 4)
        button(ui, left, "Try each value", compare, tip="And set them side by side.", size=13)
        button(ui, right, "Find an even fight", balance, tip=tip, size=13)

    def _aim(self, ui: Ui, page: Box) -> None:
        playtest = self.playtest
        whose, chance = page.cut_top(30, 6).columns(2, 4)
        sides = {side: side for side in contenders(playtest.start)}
        dropdown(playtest.app, whose, "Whose chance", sides, playtest.side, partial(setattr, playtest, "side"))
        stepper(ui, chance, "chance", playtest.percent // 5, self._percent, 1, 19, f"{playtest.percent}%")
        tip = f"Finds three small changes, any one of which gives {playtest.side} that chance."
        button(ui, page.cut_top(32, 6), f"Aim for {playtest.percent}%", playtest.aim, tip=tip, icon="search")

    def _percent(self, twentieths: int) -> None:
        self.playtest.percent = 5 * twentieths

    def _watch(self, ui: Ui, page: Box) -> None:
        totals = self.playtest.totals
        picks = totals.picks() if totals else {}
        heading(ui, page, "Watch a battle")
        for (which, tip), box in zip(PICKS.items(), page.cut_top(32, 8).columns(3, 4), strict=True):
            watch = partial(self.playtest.watch, which) if which in picks else None
            button(ui, box, which.capitalize(), watch, tip=tip if watch else "There has been none.", size=13)

    def _choose_stand_ins(self) -> None:
        self.playtest.app.push(StandInDialog(self.playtest, self.playtest.resume))

    def _stratagems(self) -> None:
        self.playtest.compare(STRATAGEMS, each_stratagem(self.playtest.origin.battle))

    def _count(self, index: int) -> None:
        self.playtest.battles = COUNTS[index]
