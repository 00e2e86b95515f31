"""Changing a meter of a unit's sheet by hand, such as its motes or its health."""

from typing import Annotated

from rules.actions.overrides import edit
from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.names import fold, possessive
from rules.base.schema import Key, UnitKey
from rules.engine.resolution import Resolution
from rules.model.action import Action


class Adjust(Action, frozen=True, kw_only=True, tag="adjust"):
    """Any meter that has a `key`. It stops at empty and at full."""

    unit: UnitKey
    meter: Annotated[str, Key("Meter", "As the sheet names it, such as Peripheral or Willpower.")]
    by: Annotated[int, Key("By", "Negative to spend.", -1000, 1000)] = -1
    to: Annotated[int | None, Key("To", "What is to be left, in place of a change.", 0, 1000)] = None

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        meters = [each for each in resolution.system.sheet(resolution.battle, unit).meters if each.key]
        meter = next((each for each in meters if fold(each.label) == fold(self.meter)), None)
        if meter is None:
            known = suggestion(self.meter, (each.label for each in meters))
            raise BadInput(f'meter: {unit.name} has no "{self.meter[:80]}" to adjust.{known}')
        wanted = min(meter.full, max(0, meter.left + self.by if self.to is None else self.to))
        change, held = wanted - meter.left, getattr(unit, meter.key)
        if meter.counts_loss:
            change = min(change, held)  # committed motes stay out
        if not change:
            raise Refusal(f"{possessive(unit.name)} {meter.label} stays at {meter.left} of {meter.full}.")
        edit(resolution, unit, {meter.key: held - change if meter.counts_loss else held + change})
        note = f"{meter.left} → {meter.left + change} of {meter.full}"
        resolution.say(f"Storyteller: adjusts {possessive(unit.name)} {meter.label}", unit, note=note)
