"""The playtest screen: the questions in a panel at the right, and their answers as the battles come in."""

from functools import partial

from game.playtest.summary import describe_search
from game.render import theme
from game.session.session import Session
from game.ui.battle.map_view import MapView
from game.ui.kit.box import Box
from game.ui.kit.layout import bar_and_panel
from game.ui.kit.screen import Host, Screen
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import button, button_width, meter, scrolling
from game.ui.screens.playtest.advice import draw_aim, draw_ranking
from game.ui.screens.playtest.comparison import draw_answer, draw_trials
from game.ui.screens.playtest.details import draw_details
from game.ui.screens.playtest.exports import Exports
from game.ui.screens.playtest.heat_map import HeatMap
from game.ui.screens.playtest.outcome import draw_outcome
from game.ui.screens.playtest.playtest import AIM, MATTERS, OUTCOME, TABS, Playtest, Watch
from game.ui.screens.playtest.question_panel import QuestionPanel
from game.ui.screens.playtest.run import Run, play_as_it_is
from game.ui.screens.playtest.stand_in_dialog import StandInDialog, any_unchosen
from game.ui.screens.playtest.widgets import Colours, disclosure
from rules.base.words import counted, percent
from rules.simulation.aims import WaysToChance, shortfall
from rules.simulation.balance import Balance
from rules.simulation.stand_ins import describe_stand_ins
from rules.simulation.trials import Trial
from rules.simulation.whatifs import AS_IT_IS
from rules.views.view import view_of

NEAREST_SHOWN = 8  # changes, of an aim that is unfinished


class PlaytestScreen(Screen):
    def __init__(self, app: Host, session: Session, map_view: MapView, watch: Watch) -> None:
        super().__init__(app)
        self.playtest = Playtest(app, session, watch)
        self.questions, self.exports = QuestionPanel(self.playtest), Exports(self.playtest)
        self.heat = HeatMap(app, map_view)

    def open(self) -> None:
        if any_unchosen(self.playtest):
            self.app.push(StandInDialog(self.playtest, self._show))
        else:
            self._show()

    def _show(self) -> None:
        self.playtest.resume()
        self.title = f"Playtest: {self.playtest.origin.battle.name}"
        self.app.push(self)

    def tick(self) -> bool:
        for run in self.playtest.runs.values():
            if run.catch_up():
                self.app.redraw()
        return False

    def closed(self) -> None:
        self.playtest.stop()

    def draw(self, ui: Ui) -> None:
        note = (
            f"With {'; '.join(self.playtest.applied)}"
            if self.playtest.applied
            else self.playtest.origin.battle.system.title
        )
        page, panel = bar_and_panel(ui, self, note, self.exports.commands(), back="Esc")
        ui.panel(page, theme.BACKDROP)
        self.questions.draw(ui, panel)
        page = page.padded(20, 0)
        top = page.cut_top(60).padded(0, 8)
        self._tabs(ui, top)
        if run := self.playtest.running:
            self._progress(ui, top if top.w > 540 else page.cut_top(top.h, 8), run)
        else:
            ui.text(top, _played(self.playtest.runs[self.playtest.tab]), 13, theme.MUTED, align="right")
        with scrolling(ui, page, self.playtest.scroll) as body:
            self._answers(ui, body, page.h)

    def _tabs(self, ui: Ui, bar: Box) -> None:
        for tab in (tab for tab in TABS if tab in self.playtest.runs):
            box = bar.cut_left(button_width(ui, tab) + 8, 6).padded(0, 6)
            button(ui, box, tab, partial(self.playtest.show, tab), "chosen" if tab == self.playtest.tab else "plain")

    def _progress(self, ui: Ui, box: Box, run: Run) -> None:
        ui.fill(box, theme.PANEL, 10)
        inner = box.padded(10, 6)
        button(ui, inner.cut_right(90, 12), "Stop", run.stop, key="Esc", tip="Keeps the battles so far.")
        count = counted(run.played, "battle") if run.played else ""
        doing = _estimate(run.latest)
        if run.question is play_as_it_is:
            meter(ui, inner.cut_bottom(7, 3).padded(0, 1), run.played / run.battles)
            count = f"{run.played:,} of {run.battles:,}"
        elif run is self.playtest.runs.get(AIM):
            meter(ui, inner.cut_bottom(7, 3).padded(0, 1), self.playtest.search.share)
            doing = describe_search(self.playtest.search)
        words = " · ".join(filter(None, [count, _time_left(run.seconds_left)]))
        ui.text_at_right(inner, words, 13, theme.MUTED, gap=12)
        ui.text(inner, doing, 13, weight="bold")

    def _answers(self, ui: Ui, page: Box, room: int) -> None:
        playtest = self.playtest
        run, detailed = playtest.runs[playtest.tab], playtest.tab in playtest.detailed
        colours = view_of(run.start).heraldry
        if isinstance(run.answer, WaysToChance):
            draw_aim(ui, page, run.answer, playtest.apply)
        elif playtest.tab == MATTERS and (ranking := playtest.ranking):
            draw_ranking(ui, page, ranking, playtest.apply, detailed, playtest.toggle_details)
        elif not run.trials or (run.running and playtest.tab == MATTERS):
            ui.text(page.cut_top(room // 2), _waiting(run), theme.LARGE, theme.FAINT, align="centre")
            return
        elif playtest.tab == OUTCOME:
            draw_outcome(ui, page, run.trials[0].totals, colours, self.heat, room)
            disclosure(ui, page, "Each unit, and round by round", detailed, self._toggle_details)
            if detailed:
                draw_details(ui, page, run.trials[0].totals, colours)
        elif playtest.tab == AIM:
            self._nearest(ui, page, run, colours)
        else:
            self._compared(ui, page, run, colours)
        ui.paragraph(page, describe_stand_ins(run.start), 15, theme.MUTED, gap=6)

    def _toggle_details(self) -> None:
        """They open below the fold, so it scrolls to them."""
        self.playtest.toggle_details()
        scroll = self.playtest.scroll
        if OUTCOME in self.playtest.detailed:
            scroll.offset, scroll.height = max(0, scroll.height - 80), 2 * scroll.height

    def _compared(self, ui: Ui, page: Box, run: Run, colours: Colours) -> None:
        playtest, fairest = self.playtest, None
        trials = [trial for trial in run.trials if trial.what_if is not AS_IT_IS]
        if isinstance(run.answer, Balance):
            draw_answer(ui, page, run.answer, run.start, playtest.apply)
            trials, fairest = list(run.answer.trials), run.answer.fairest.what_if
        as_it_is = [Trial(AS_IT_IS, playtest.totals)] if playtest.totals else []
        if rows := [*as_it_is, *trials]:
            draw_trials(ui, page, rows, colours, playtest.apply, fairest)

    def _nearest(self, ui: Ui, page: Box, run: Run, colours: Colours) -> None:
        """Of an aim that is unfinished. Among equals the latest comes first."""
        side, chance, usual = self.playtest.search.side, self.playtest.search.chance, run.usual
        assert usual
        tried = [trial for trial in reversed(run.trials) if trial.what_if is not AS_IT_IS]
        words = f"The nearest to {percent(chance)} so far, of {counted(len(tried), 'change')}."
        ui.paragraph(page, words if tried else "", 15, theme.MUTED, gap=6)
        nearest = sorted(tried, key=partial(shortfall, side, chance, usual))[:NEAREST_SHOWN]
        draw_trials(ui, page, [Trial(AS_IT_IS, usual), *nearest], colours, self.playtest.apply, side=side)
        if run.running and run.latest and tried:
            playing = f"Now playing {run.latest.what_if.label}: {counted(run.latest.totals.battles, 'battle')}."
            ui.paragraph(page, playing, 15, theme.MUTED, gap=6)


def _waiting(run: Run) -> str:
    if not run.running:
        return "No battle was finished."
    return (
        f"{counted(len(run.trials), 'change')} tried so far." if run.trials else "The first battles are being played."
    )


def _played(run: Run) -> str:
    """An answer may rest wholly on the battles of the outcome."""
    if run.stopped:
        return f"Stopped after {counted(run.played, 'battle')} · seed {run.seed}" if run.played else "Stopped"
    return f"{counted(run.played or run.battles, 'battle')} · seed {run.seed}"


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
