"""An action that needs some keys filled in, such as the Strategic Maneuver, with its odds kept up to date."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec.structs import replace

from game.planning.plan import charm_menu_of, first_roll
from game.session.session import Session
from game.ui.battle.charm_chips import draw_charms
from game.ui.battle.odds_cards import draw_forecast
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command
from game.ui.kit.forms import FormDialog
from game.ui.kit.screen import Host
from game.ui.kit.ui import Ui
from rules import play
from rules.base import schema
from rules.base.errors import BadInput
from rules.model.action import Action, Offer
from rules.model.charm_menu import CHARM_KEYS
from rules.model.sheet import Forecast

BESIDE_FROM = 800  # points


class ActionDialog(FormDialog):
    def __init__(self, app: Host, session: Session, offer: Offer, target: str = "") -> None:
        self.session = session
        self.action = play.with_target(offer, target or offer.targets[0]) if offer.targets else offer.action
        self.charms = charm_menu_of(session.battle, self.action)
        keys = set(offer.asks) - set(CHARM_KEYS if self.charms else ())
        asked = [entry for entry in schema.form_of(type(self.action)) if entry.key in keys]
        values = schema.keys_of(self.action)
        heading = offer.label.removesuffix("…")
        super().__init__(app, heading, asked, values, lambda _: self._submit(), session.battle, offer.help)
        self.forecast_for: Action | None = None
        self.forecast: Forecast | None = None
        self.rolls = self.player_rolls = False
        self._update_odds()
        if self.forecast and self.width > 500:
            self.width += 300

    def body(self, ui: Ui, page: Box) -> None:
        """The odds stand beside a long form, and beneath a short one."""
        self._update_odds()
        beside = page.w > BESIDE_FROM
        form = page.copy()
        odds = form.cut_right(270, 28) if beside else form
        super().body(ui, form)
        if self.charms:
            draw_charms(ui, form, self.action, self.charms, self._change)
        if self.forecast:
            draw_forecast(ui, odds, self.forecast, self.player_rolls)
        page.cut_past(form, odds)

    def buttons(self) -> Sequence[Command]:
        if not self.rolls:
            return super().buttons()
        if self.player_rolls:
            return self.confirm("Type the player's roll", self._submit)
        cancel, roll = self.confirm("Roll", partial(self._submit, False))
        return [cancel, Command("Type my dice", partial(self.attempt, partial(self._submit, True))), roll]

    def _change(self, keys: dict[str, Any]) -> None:
        self.action = replace(self.action, **keys)

    def _submit(self, typed: bool | None = None) -> None:
        self.session.submit(schema.rebuild(self.action, self.form.read()), typed)

    def _update_odds(self) -> None:
        try:
            action = schema.rebuild(self.action, self.form.read())
        except BadInput:
            self.forecast_for = self.forecast = None  # half typed
            return
        if action != self.forecast_for:
            self.forecast_for, self.forecast = action, play.forecast_of(self.session.battle, action)
            self.charms = charm_menu_of(self.session.battle, action) or self.charms
            roll = first_roll(self.session.battle, action)
            self.rolls, self.player_rolls = roll is not None, bool(roll and not roll.pool)
