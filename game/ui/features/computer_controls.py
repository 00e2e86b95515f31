"""The opponent's place in the battle screen: who it plays, their stances, and its bar of controls."""

from collections.abc import Sequence
from functools import partial

from game.render import theme
from game.render.units.tokens import emblem
from game.session.control import computers_turn, is_players, player_is_up
from game.ui.battle.context import BattleContext
from game.ui.battle.feature import Feature
from game.ui.features.autopilot import Autopilot
from game.ui.features.pace import Pace
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, divided
from game.ui.kit.screen import opens
from game.ui.kit.ui import Hotspot, Ui
from game.ui.kit.widgets import button, card, icon_button
from rules.actions.overrides import Edit
from rules.actions.settings import HandOver
from rules.engine.step import Step
from rules.model.battle import Battle
from rules.model.sides import Heraldry
from rules.views.view import view_of

STANCES = {
    "attack": "Seeks out the enemy.",
    "hold": "Keeps its ground, and fights whoever comes.",
    "skirmish": "Shoots, and stays out of reach.",
    "withdraw": "Leaves the field.",
}
BAR = 44  # points tall
UNTIL_KEY = "J"
STEP_TIP = "The computer takes one action, for whoever has the turn."


def computers_share(battle: Battle, side: str) -> float:
    """Of the side's units that are still in the fight."""
    units = [unit for unit in battle.units.values() if unit.side == side]
    units = [unit for unit in units if unit.standing] or units
    return sum(unit.computer for unit in units) / len(units) if units else 0


class ComputerControls(Feature):
    def __init__(self, context: BattleContext, pace: Pace) -> None:
        super().__init__(context)
        self.autopilot = Autopilot(context, pace)
        self.shown = self.plays_any
        self._dismissed = False

    @property
    def plays_any(self) -> bool:
        return any(unit.computer for unit in self.session.battle.units.values())

    def tools(self) -> Sequence[Command]:
        tip = "hand it a side, and play or pause"
        return [Command("Computer opponent", self._toggle, tip=tip, icon="computer", on=self.shown)]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        return {"Playtest": [*self._sides(), self._play(), self._step(), self._until_player()]}

    def unit_menu(self, unit: str) -> Sequence[Command]:
        chosen = self.session.battle.units[unit]
        if not chosen.squares:
            return ()
        hand_over = partial(self._edit, unit, computer=not chosen.computer)
        stance = partial(self._choose_stance, unit)
        return [
            Command("Played by the computer", hand_over, "I", on=chosen.computer),
            Command(f"Stance: {chosen.stance}…", stance, tip="How the computer plays it, here and in playtests."),
        ]

    def draw_bar(self, ui: Ui, field: Box) -> None:
        if self.shown:
            ui.cached_panel("computer", field.cut_bottom(BAR), partial(self._draw, ui))
        self.app.wake(self.autopilot.due)

    def tick(self) -> bool:
        self.autopilot.tick()
        return False

    def changed(self, step: Step | None) -> None:
        self.autopilot.changed(step)
        if step and self.plays_any and not self._dismissed:
            self.shown = True

    def _toggle(self) -> None:
        self.shown, self._dismissed = not self.shown, self.shown

    def _play(self) -> Command:
        battle = self.session.battle
        if battle.outcome or not battle.units:
            return Command("Play", None, "F6", "There is nothing left to play.", "play")
        if self.autopilot.playing and self.plays_any:
            return Command("Pause", self.autopilot.pause, "F6", icon="pause")
        if self.plays_any:
            return Command("Play", self._resume, "F6", "The computer takes its turns.", "play", "primary")
        return Command("Play", self._hand_over_all, "F6", "Hands every side to the computer.", "play")

    def _step(self) -> Command:
        battle = self.session.battle
        step = None if battle.outcome or not battle.units else self._one_step
        return Command("Step", step, "F7", STEP_TIP, "step")

    def _until_player(self, label: str = "Play until a player is up") -> Command:
        battle, run, tip = self.session.battle, None, "The computer plays your units, and stops at a player's turn."
        if self.autopilot.until_player:
            return Command("Stop", self.autopilot.pause, UNTIL_KEY, icon="pause", on=True)
        if battle.outcome or battle.deploying:
            tip = "The battle is over." if battle.outcome else "Begin the battle first."
        elif battle.acting and battle.acting.player and player_is_up(battle):
            tip = "A player is up now."
        elif not any(unit.standing and is_players(battle, unit) for unit in battle.units.values()):
            tip = "No player has a unit in the fight."
        else:
            run = self.autopilot.play_until_player
        return Command(label, run, UNTIL_KEY, tip, "last")

    def _sides(self) -> list[Command]:
        battle = self.session.battle
        return [
            Command(
                f"The computer plays {side.name}",
                partial(self._hand_over, side.name),
                on=computers_share(battle, side.name) == 1,
            )
            for side in battle.sides
        ]

    def _resume(self) -> None:
        self.shown = True
        self.autopilot.play()

    def _one_step(self) -> None:
        self.shown = True
        self.autopilot.step()

    def _hand_over_all(self) -> None:
        for side in self.session.battle.sides:
            self.session.submit(HandOver(side=side.name))
        self._resume()

    def _hand_over(self, side: str) -> None:
        giving = computers_share(self.session.battle, side) < 1
        self.session.submit(HandOver(side=side, computer=giving))
        if giving and self.autopilot.state == "held":
            self._resume()

    def _edit(self, unit: str, **values: object) -> None:
        self.session.submit(Edit(unit=unit, values=values))

    def _choose_stance(self, id: str) -> None:
        battle = self.session.battle
        unit = battle.units[id]
        stances = [
            Command(name.capitalize(), partial(self._edit, id, stance=name), tip=tip, on=unit.stance == name)
            for name, tip in STANCES.items()
        ]
        wards = [
            Command(
                f"Guard {friend.name}",
                partial(self._edit, id, stance="guard", guards=friend.id),
                tip="Stays near it, and meets whoever threatens it.",
                on=(unit.stance, unit.guards) == ("guard", friend.id),
            )
            for friend in battle.friends(unit)
        ]
        self.app.push(Menu(self.app, divided([stances, wards])))

    def _draw(self, ui: Ui, box: Box) -> None:
        ui.panel(box)
        ui.fill(box.cut_bottom(1), theme.CARD)
        bar = box.padded(8, 6)
        icon_button(ui, bar, "Hide the computer's controls", self._toggle, "close", bar.h)
        self._play().draw(ui, bar.cut_left(104, 6), 13)
        self._step().draw(ui, bar.cut_left(96 if bar.w > 600 else bar.h, 6), 13)
        if bar.w > 640:
            self._until_player("To a player").draw(ui, bar.cut_left(136, 6), 13)
        self.autopilot.pace.draw(ui, bar)
        sides = [side.name for side in self.session.battle.sides]
        widths = [min(110, ui.width(side, 13)) + 116 for side in sides]
        if sum(widths) + 6 * len(sides) <= bar.w:
            for side, width in zip(reversed(sides), reversed(widths), strict=True):
                self._side(ui, bar.cut_right(width, 6), side)
        else:
            under = bar.cut_right(90, 6)
            button(ui, under, "Sides", opens(Menu, self.app, self._sides(), under), icon="up")
        if bar.w > 60:
            ui.hotspot(Hotspot(bar, tip=self._status()))
            ui.text_block(bar, self._status(), theme.SMALL, theme.MUTED)

    def _side(self, ui: Ui, box: Box, side: str) -> None:
        battle = self.session.battle
        share = computers_share(battle, side)
        tip = f"Click to take {side} back." if share == 1 else f"Click to hand {side} to the computer."
        card(ui, box, f"Who plays {side}", partial(self._hand_over, side), chosen=share == 1, tip=tip)
        inner = box.padded(8, 0)
        ui.picture(inner.cut_left(16, 6), emblem(view_of(battle).heraldry.get(side, Heraldry()), ui.px(16)))
        who = "Computer" if share == 1 else "Shared" if share else "You"
        ui.text(inner.cut_right(70, 4), who, 13, theme.GOLD if share else theme.MUTED, "bold", "right")
        ui.text(inner, side, 13)

    def _status(self) -> str:
        battle = self.session.battle
        if battle.outcome:
            return "The battle is over."
        if self.autopilot.until_player:
            return "Playing yours."
        if not self.plays_any:
            return "Click a side."
        if not computers_turn(battle):
            return f"Your turn: {battle.units[battle.turn].name}" if battle.turn else "Not begun."
        return "Playing." if self.autopilot.playing else "Paused."
