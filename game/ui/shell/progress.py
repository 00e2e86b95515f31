"""The dialog that shows a job's progress, and offers to cancel it."""

from collections.abc import Sequence
from time import monotonic

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Dialog
from game.ui.kit.jobs import Job
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import meter

DELAY = 0.3  # seconds: quicker work shows no dialog


class ProgressDialog(Dialog):
    height = 40

    def __init__(self, app: Host, job: Job) -> None:
        super().__init__(app)
        self.job, self.heading = job, job.title

    def draw(self, ui: Ui) -> None:
        if monotonic() - self.job.started > DELAY:
            super().draw(ui)

    def body(self, ui: Ui, page: Box) -> None:
        track = page.cut_top(8, 8)
        meter(ui, track, self.job.share or 0)
        if self.job.share is None:
            swing = abs(monotonic() % 2 - 1)
            ui.fill(Box(track.x + round(swing * (track.w - 80)), track.y, 80, track.h), theme.GOLD, 4)
        ui.text(page, self.job.note, colour=theme.MUTED)

    def buttons(self) -> Sequence[Command]:
        return [Command("Cancel", self.cancel)]

    def cancel(self) -> None:
        self.job.cancel()
        self.close()
