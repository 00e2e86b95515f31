"""An action that needs some keys filled in, such as the Strategic Maneuver, with its odds kept up to date."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from game.session.session import Session
from game.ui.battle.odds_cards import draw_forecast
from game.ui.battle.plan import first_roll, forecast_of
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from rules import play
from rules.base import schema
from rules.base.errors import BadInput
from rules.model.action import Action, Offer
from rules.model.sheet import Forecast

BESIDE_FROM = 800  # points


class ActionDialog(FormDialog):
    def __init__(self, app: Host, session: Session, offer: Offer, target: str = "") -> None:
        self.session = session
        self.action = play.with_target(offer, target or offer.targets[0]) if offer.targets else offer.action
        asked = [entry for entry in schema.form_of(type(self.action)) if entry.key in offer.asks]
        values = schema.keys_of(self.action)
        heading = offer.label.removesuffix("…")
        super().__init__(app, heading, asked, values, self.act, self.session.battle, offer.help)
        self.weighed: Action | None = None
        self.forecast: Forecast | None = None
        self.rolls = self.theirs = False
        self._weigh()
        if self.forecast and self.width > 500:
            self.width += 300

    def body(self, ui: Ui, page: Box) -> None:
        """The odds stand beside a long form, and beneath a short one."""
        self._weigh()
        beside = page.w > BESIDE_FROM
        form = page.copy()
        odds = form.cut_right(270, 28) if beside else form
        super().body(ui, form)
        if self.forecast:
            draw_forecast(ui, odds, self.forecast, self.theirs)
        page.cut_past(form, odds)

    def buttons(self) -> Sequence[Command]:
        if not self.rolls:
            return super().buttons()
        if self.theirs:
            return self.confirm("Type the player's roll", lambda: self.act(self.form.read()))
        cancel, roll = self.confirm("Roll", lambda: self.act(self.form.read(), typed=False))
        typed = partial(self.attempt, lambda: self.act(self.form.read(), typed=True))
        return [cancel, Command("Type my dice", typed), roll]

    def act(self, values: dict[str, Any], typed: bool | None = None) -> None:
        self.session.submit(schema.rebuild(self.action, values), typed)

    def _weigh(self) -> None:
        try:
            action = schema.rebuild(self.action, self.form.read())
        except BadInput:
            self.weighed = self.forecast = None  # half typed
            return
        if action != self.weighed:
            self.weighed, self.forecast = action, forecast_of(self.session.battle, action)
            roll = first_roll(self.session.battle, action)
            self.rolls, self.theirs = roll is not None, bool(roll and not roll.pool)
