"""Changing formation and dashing."""

from typing import Annotated

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.schema import Key, UnitKey
from rules.mechanics import moving
from rules.model.action import Action
from rules.model.sheet import Forecast
from rules.systems.ex2 import traits, turns
from rules.systems.ex2.basic_actions import manoeuvre
from rules.systems.ex2.unit import SPACINGS, Ex2Battle, Ex2Resolution, Ex2Unit, FormationName
from rules.systems.ex2_common.checks import Check


class ChangeFormation(Action, frozen=True, kw_only=True, tag="change_formation"):
    """Free while the sides deploy."""

    unit: UnitKey
    formation: Annotated[FormationName, Key("Formation")] = "close"

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit = (
            resolution.battle.unit(self.unit)
            if resolution.battle.deploying
            else turns.free_actor(resolution, self.unit)
        )
        settings, wanted = resolution.battle.settings, self._wanted(resolution.battle, unit)
        done = f"{unit.name} takes up {self.formation} formation"
        if resolution.battle.deploying:
            moving.refit(resolution, resolution.update(unit, formation=wanted.formation, spacing=wanted.spacing), unit)
            resolution.say(done, unit, public=True)
            return
        moving.reformed(resolution.battle, wanted)  # refuses if there is no room
        if not self._check(resolution.battle, unit).roll(resolution, done, f"{unit.name} fails to change formation"):
            moving.change_formation(resolution, resolution.update(unit, formation=self.formation), wanted)
        turns.spend_action(resolution, unit, settings.speeds.change_formation, settings.dv_penalties.change_formation)

    def _wanted(self, battle: Ex2Battle, unit: Ex2Unit) -> Ex2Unit:
        if not unit.group or not unit.squares:
            raise Refusal(f"{unit.name} has no troops to form up.")
        if unit.formation == self.formation:
            raise Refusal(f"{unit.name} is already in {self.formation} formation.")
        if traits.short_of_relays(battle, unit):
            raise Refusal(f"{unit.name} has too few relays to keep any formation.")
        march = traits.pace(battle, unit) * battle.settings.speeds.change_formation
        spacing = SPACINGS[self.formation]
        return replace(unit, formation=self.formation, spacing=spacing, width=None, move_left=march)

    def _check(self, battle: Ex2Battle, unit: Ex2Unit) -> Check:
        return manoeuvre(battle, unit, unit, "Change Formation")

    def forecast(self, battle: Ex2Battle) -> Forecast:
        return self._check(battle, battle.unit(self.unit)).forecast()


class Dash(Action, frozen=True, kw_only=True, tag="dash"):
    """The faster movement of all its ticks, to spend this turn. A Solo Unit needs no roll."""

    unit: UnitKey

    def resolve(self, resolution: Ex2Resolution) -> None:
        unit, settings = turns.free_actor(resolution, self.unit), resolution.battle.settings
        if unit.hesitating:
            raise Refusal(f"{unit.name} is hesitating, and cannot move.")
        check = manoeuvre(resolution.battle, unit, unit, "Dash")
        if not unit.group:
            resolution.say(f"{unit.name} dashes", unit, public=True)
        if not (unit.group and check.roll(resolution, f"{unit.name} dashes", f"{unit.name} fails to dash")):
            more = traits.pace(resolution.battle, unit) * (settings.speeds.dash * settings.dash_pace - 1)
            resolution.update(unit, move_left=unit.move_left + more)
        turns.spend_action(resolution, unit, settings.speeds.dash, settings.dv_penalties.dash)

    def forecast(self, battle: Ex2Battle) -> Forecast | None:
        unit = battle.unit(self.unit)
        return manoeuvre(battle, unit, unit, "Dash").forecast() if unit.group else None
