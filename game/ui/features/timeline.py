"""The timeline under the field: scrub, replay, change branch, and export as an animated picture."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from time import monotonic

from game.render import theme
from game.session.branches import CurrentBranch
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.battle.log_export import suggested_name
from game.ui.features.pace import Pace
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu
from game.ui.kit.file_dialog import FileDialog
from game.ui.kit.jobs import Job
from game.ui.kit.screen import opens
from game.ui.kit.ui import Handler, Hotspot, Ui
from game.ui.kit.widgets import button, icon_button, meter
from rules.engine.history import History
from rules.engine.step import Step
from rules.model.battle import Battle
from rules.views.past_cues import cues_of
from rules.views.view import View, view_of

MOST_BRANCHES = 200  # in a menu


class Timeline(Feature):
    def __init__(self, context: BattleContext, pace: Pace) -> None:
        super().__init__(context)
        self.pace = pace
        self.shown = self.replaying = False
        self._branch: CurrentBranch | None = None
        self._present: tuple[int, int] | None = None  # the step that play had reached, and how many there were

    @property
    def present(self) -> int:
        """The step that play has reached, whichever one the Storyteller is looking at."""
        return self._present[0] if self._present else self.session.history.head

    @property
    def branch(self) -> CurrentBranch:
        if self._branch is None:
            self._branch = CurrentBranch(self.session.history)
        return self._branch

    def tools(self) -> Sequence[Command]:
        return [Command("Timeline", self.toggle, "F8", "go back to any step", "clock", on=self.shown)]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        return {"Playtest": [Command("Timeline", self.toggle, "F8", icon="clock", on=self.shown), *self._exports()]}

    def toggle(self) -> None:
        self.shown, self.replaying, self._present = not self.shown, False, None

    def replay(self) -> None:
        """From here or, at the end, from the start."""
        self.shown = True
        if self.session.history.can_redo:
            self._run()
        else:
            self._look_at(0, then=self._run)

    def seek(self, place: int) -> None:
        self.replaying = False
        if (number := self.branch.number(place)) != self.session.history.head:
            self._look_at(number)

    def _look_at(self, number: int, then: Handler | None = None) -> None:
        self._present = self.present, len(self.session.history.records)
        self.session.go_to(number, then)

    def draw_bar(self, ui: Ui, field: Box) -> None:
        if self.shown:
            ui.cached_panel("timeline", field.cut_bottom(82), partial(self._draw, ui))
        if self._running:
            self.app.wake(self.pace.due)

    def tick(self) -> bool:
        if self._running and monotonic() >= self.pace.due:
            self.replaying = False  # until the step has been reached, which may take several frames
            before, history = self.session.battle, self.session.history
            onward = history.onward.get(history.head, history.head)
            self._look_at(onward, then=partial(self._stepped, before, view_of(before)))
        return False

    def changed(self, step: Step | None) -> None:
        """Whatever else moves the battle stops a replay."""
        history, branch = self.session.history, self._branch
        self.replaying = False
        if self._present and (self._present[0] == history.head or self._present[1] != len(history.records)):
            self._present = None
        if step or not branch or branch.history is not history or history.head not in branch.places:
            self._branch = None

    def _run(self) -> None:
        self.replaying = True
        self.pace.wait()

    def _stepped(self, before: Battle, seen: View) -> None:
        history = self.session.history
        cues = cues_of(history.records[history.head], before, history.battle)
        self.map_view.scene.motion.play(cues, seen, view_of(history.battle), monotonic())
        self.replaying = history.can_redo
        self.pace.wait(bool(history.records[history.head].lines))

    @property
    def _running(self) -> bool:
        return self.replaying and self.context.in_front()

    def _draw(self, ui: Ui, box: Box) -> None:
        branch = self.branch
        here, last = branch.here, len(branch.steps)
        ui.panel(box)
        ui.fill(box.cut_bottom(1), theme.CARD)
        self._track(ui, box.cut_top(44).padded(20, 0))
        bar = box.padded(8, 0).cut_top(31)
        icon_button(ui, bar, "Hide the timeline", self.toggle, "close", bar.h)
        if self.replaying:
            Command("Stop", partial(self.seek, here), icon="pause").draw(ui, bar.cut_left(104, 6), 13)
        else:
            tip = "Watch the steps that were played."
            Command("Replay", self.replay if last else None, "", tip, "play").draw(ui, bar.cut_left(104, 6), 13)
        for label, icon, key, place in (
            ("To the start", "first", "<", 0),
            ("A step back", "left", ",", here - 1),
            ("A step on", "right", ".", here + 1),
            ("To the end", "last", ">", last),
        ):
            seek = partial(self.seek, place) if 0 <= place <= last and place != here else None
            button(ui, bar.cut_left(bar.h, 3), label, seek, key=key, icon=icon)
        bar.cut_left(3)
        self.pace.draw(ui, bar)
        wide = bar.w > 260
        export = bar.cut_right(92 if wide else bar.h, 6)
        show = opens(Menu, self.app, self._exports(), export)
        button(ui, export, "Export", show, icon="picture", size=13, tip="As an animated picture")
        fork = bar.cut_right(110 if wide else bar.h, 10)
        tip = "Playing on from an earlier step makes a branch. Nothing is lost."
        branches = partial(self._show_branches, None, fork) if branch.forks else None
        button(ui, fork, "Branches", branches, icon="branch", size=13, tip=tip)
        if bar.w > 60:
            ui.text(bar, f"Step {here:,} of {last:,} · {branch.describe(here)}", 13, theme.MUTED)

    def _track(self, ui: Ui, box: Box) -> None:
        branch = self.branch
        last = max(1, len(branch.steps))
        line = Box(box.x, box.y + 27, box.w, 6)

        def x_of(place: int) -> int:
            return line.x + round(line.w * place / last)

        def place_at(point: tuple[int, int]) -> int:
            return max(0, min(last, round((point[0] - line.x) * last / line.w)))

        tip = branch.describe(place_at(ui.pointer)) if ui.hovered(box) else ""
        scrub = Hotspot(box.inflate(24, 0), "Scrub", tip=tip, drag=lambda at: self.seek(place_at(at)))
        scrub.wheel = lambda steps: self.seek(self.branch.here - round(steps))
        ui.hotspot(scrub)
        meter(ui, line, branch.here / last)
        free = box.x
        for place, number in branch.rounds.items():
            words = f"Round {number}" if free == box.x else str(number)
            label = Box(x_of(place) + 4, box.y + 8, ui.width(words, 11), 14)
            if number and x_of(place) >= free and label.right < box.right + 16:
                ui.fill(Box(x_of(place), box.y + 10, 1, 15), theme.LINE)
                ui.text(label, words, 11, theme.MUTED)
                free = label.right + 6
        for place in branch.forks:
            mark = Box(x_of(place) - 9, box.y + 4, 18, 18)
            ui.fill(mark, theme.mix(theme.PANEL, theme.SECRET, 0.3), 9)
            ui.icon(mark, "branch", theme.SECRET, 12)
            show = partial(self._show_branches, place, mark)
            ui.hotspot(Hotspot(mark, f"Branches from step {place}", show, "The battle also went another way."))
        ui.fill(Box(x_of(branch.here) - 8, line.centery - 8, 16, 16), theme.GOLD, 8)

    def _show_branches(self, place: int | None, under: Box) -> None:
        branches = [each for each in self.branch.branches() if place in (None, each.shared_steps)]
        lines = [Command(each.label, partial(self._look_at, each.end), icon="branch") for each in branches]
        self.app.push(Menu(self.app, lines[:MOST_BRANCHES], under))

    def _exports(self) -> list[Command]:
        def command(label: str, players: bool, tip: str) -> Command:
            name, export = suggested_name(self.session.battle), partial(self._export, players)
            ask = opens(FileDialog, self.app, "Export an animated picture", [".gif", ".webp"], export, name)
            return Command(label, ask if self.session.history.records else None, tip=tip, icon="picture")

        return [
            command("Animated picture for the players…", True, "Only what the projector showed."),
            command("Animated picture of everything…", False, "With hidden units and secret rolls."),
        ]

    def _export(self, players: bool, path: Path) -> None:
        battle_map, history = self.session.map, self.session.history
        steps = list(history.back_from(self.present))[::-1]
        copy = History(history.at(self.present), steps, self.present)  # play may go on after a cancel

        def draw(job: Job) -> None:
            from game.playtest.animation import write_animation

            write_animation(battle_map, copy, path, players, progress=job.progress)

        self.app.start_job("Exporting the battle", draw, lambda _: self.app.toast(f"The picture is in {path}"))
