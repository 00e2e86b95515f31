"""The playtest screen: the questions in a panel at the right, and their answers as the battles come in."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.session.session import Session
from game.table.battle.screen import BattleScreen
from game.table.jobs import Job
from game.table.kit.box import Box
from game.table.kit.layout import frame
from game.table.kit.ui import Ui
from game.table.kit.widgets import Scroll, button, button_width, meter, scrolling
from game.table.playtest.comparison import draw_answer, draw_trials
from game.table.playtest.computer import Computer
from game.table.playtest.heat_map import HeatMap
from game.table.playtest.keeping import Keeping
from game.table.playtest.origins import Origin, adopt, origins
from game.table.playtest.questions import OUTCOME, TABS, Questions
from game.table.playtest.results import draw_outcome
from game.table.playtest.run import Run
from game.table.playtest.simulating import Simulating
from game.table.playtest.timeline import Timeline
from game.table.screen import Screen
from rules.battle import Battle
from rules.history import History
from rules.playtest.simulation import contenders, replay
from rules.playtest.totals import Totals
from rules.playtest.whatifs import AS_IT_IS, Trial, WhatIf
from rules.view import view_of
from rules.words import counted


class PlaytestScreen(Screen):
    def __init__(self, table: BattleScreen) -> None:
        super().__init__(table.app)
        self.table = table
        self.origins: list[Origin] = []
        self.runs: dict[str, Run] = {}  # by tab, and all from the same origin
        self.tab = OUTCOME
        self.applied: list[str] = []
        self.questions, self.keeping, self.heat = Questions(self), Keeping(self), HeatMap(table)
        self.scroll = Scroll()
        self._seen: Battle | None = None

    @property
    def running(self) -> Run | None:
        return next((run for run in self.runs.values() if run.running), None)

    @property
    def totals(self) -> Totals | None:
        """Of the battle as it is."""
        trials = self.runs[OUTCOME].trials if OUTCOME in self.runs else ()
        return trials[0].totals if trials else None

    def open(self) -> None:
        """With the results that it had, unless the battle has changed since."""
        if self._seen is not self.table.battle:
            self._begin()
            self.applied = []
        elif not self.totals:
            self.ask(OUTCOME)
        self.app.push(self)

    def play_from(self, origin: Origin) -> None:
        contenders(origin.battle)
        self.stop()
        self.origin, self.runs = origin, {}
        self.title = f"Playtest: {origin.battle.name}"
        self.questions.about(origin.battle)
        self.ask(OUTCOME)

    def ask(self, tab: str, what_ifs: Sequence[WhatIf] = (AS_IT_IS,), side: str = "") -> None:
        self.stop()
        battles, seed = self.questions.battles, self.questions.seed
        self.runs[tab] = Run(self.app, self.origin.battle, battles, seed, what_ifs, side)
        self.show(tab)

    def show(self, tab: str) -> None:
        self.tab, self.scroll = tab, Scroll()

    def stop(self) -> None:
        if self.running:
            self.running.stop()

    def apply(self, what_if: WhatIf) -> None:
        adopt(self.table, self.origin, what_if)
        self.applied.append(what_if.label)
        self._begin()
        self.app.toast(f"{what_if.label}: applied. The battle's timeline keeps it as it was.")

    def watch(self, which: str) -> None:
        """On a screen of its own, over this one, so that neither the results nor the open battle is lost."""
        totals = self.totals
        assert totals
        number, battles = totals.picks()[which], totals.battles
        longest = totals.start.round + max(totals.rounds)

        def play(job: Job) -> History:
            history = replay(totals.start, totals.seed, number, partial(_report, job, longest))
            history.go_to(1 if totals.start.deploying else 0)
            return history

        def show(history: History) -> None:
            self.app.push(table := BattleScreen(self.app, Session(self.table.map, history)))
            table.feature(Simulating).simulated = f"{which.capitalize()}: battle {number:,} of {battles:,}."
            table.feature(Computer).shown = False
            table.feature(Timeline).replay()

        self.app.start("Playing it again", play, show)

    def tick(self) -> bool:
        for run in self.runs.values():
            if run.catch_up():
                self.app.redraw()
        return False

    def closed(self) -> None:
        self.stop()

    def draw(self, ui: Ui) -> None:
        note = f"With {'; '.join(self.applied)}" if self.applied else self.origin.battle.system.title
        page, panel = frame(ui, self, note, self.keeping.commands(), back="Esc")
        ui.panel(page, theme.BACKDROP)
        self.questions.draw(ui, panel)
        page = page.padded(20, 0)
        top = page.cut_top(60).padded(0, 8)
        self._tabs(ui, top)
        if run := self.running:
            self._progress(ui, top if top.w > 540 else page.cut_top(top.h, 8), run)
        else:
            ui.text(top, _played(self.runs[self.tab]), 13, theme.MUTED, align="right")
        with scrolling(ui, page, self.scroll) as body:
            self._answers(ui, body, page.h)

    def _begin(self) -> None:
        found = origins(self.table.history)
        self.play_from(found[-1])
        self.origins, self._seen = found, self.table.battle

    def _tabs(self, ui: Ui, bar: Box) -> None:
        for tab in (tab for tab in TABS if tab in self.runs):
            box = bar.cut_left(button_width(ui, tab) + 8, 6).padded(0, 6)
            button(ui, box, tab, partial(self.show, tab), "chosen" if tab == self.tab else "plain")

    def _progress(self, ui: Ui, box: Box, run: Run) -> None:
        ui.fill(box, theme.PANEL, 10)
        inner = box.padded(10, 6)
        button(ui, inner.cut_right(90, 12), "Stop", run.stop, key="Esc", tip="Keeps the battles so far.")
        meter(ui, inner.cut_bottom(7, 3).padded(0, 1), run.played / run.expected)
        count = f"{run.played:,} of {'at most ' if run.side else ''}{run.expected:,}"
        words = " · ".join(filter(None, [count, _time_left(run.seconds_left)]))
        ui.text(inner.cut_right(ui.width(words, 13), 12), words, 13, theme.MUTED)
        ui.text(inner, _estimate(run.latest), 13, weight="bold")

    def _answers(self, ui: Ui, page: Box, room: int) -> None:
        run = self.runs[self.tab]
        if not (trials := run.trials):
            words = "The first battles are being played." if run.running else "No battle was finished."
            ui.text(page.cut_top(room // 2), words, theme.LARGE, theme.FAINT, align="centre")
            return
        colours = view_of(run.start).colours
        if self.tab == OUTCOME:
            draw_outcome(ui, page, trials[0].totals, colours, self.heat, room)
            return
        if run.balance:
            draw_answer(ui, page, run.balance, run.start, self.apply)
        as_it_is = [Trial(AS_IT_IS, self.totals)] if self.totals else []
        fairest = run.balance.fairest.what_if if run.balance else None
        draw_trials(ui, page, [*as_it_is, *trials], colours, self.apply, fairest)


def _report(job: Job, longest: int, battle: Battle) -> None:
    job.progress(battle.round / longest, battle.system.clock(battle))


def _played(run: Run) -> str:
    played = f"{counted(run.played, 'battle')} · seed {run.seed}"
    return f"Stopped after {played}" if run.stopped else played


def _estimate(trial: Trial | None) -> str:
    if trial is None:
        return "Starting"
    totals, label = trial.totals, trial.what_if.label if trial.what_if.actions else "So far"
    favourite = totals.favourite
    return f"{label}: {totals.win_rate(favourite)} won by {favourite}" if favourite else label


def _time_left(seconds: float | None) -> str:
    if seconds is None:
        return ""
    return f"{seconds / 60:,.0f} min left" if seconds > 100 else f"{max(1, seconds):.0f} s left"
