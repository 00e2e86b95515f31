"""Changing a number on a unit's sheet by hand, such as its motes, its health or its Defense."""

from typing import Annotated, Any

from rules.actions.overrides import edit
from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.names import fold, possessive
from rules.base.schema import Key, UnitKey, form_of, keys_of
from rules.base.tally import Tally
from rules.engine.resolution import Resolution
from rules.model.action import Action
from rules.model.battle import Battle
from rules.model.sheet import Meter, Stat
from rules.model.unit import Unit


def adjustable(battle: Battle, unit: Unit) -> dict[str, Meter | Stat]:
    """The numbers on its sheet that have a key behind them, by their labels."""
    sheet = battle.system.sheet(battle, unit)
    stats = (each for each in (*sheet.more, *sheet.stats) if _key_of(unit, each))
    return {each.label: each for each in stats} | {each.label: each for each in sheet.meters if each.key}


def _key_of(unit: Unit, stat: Stat) -> str:
    if stat.key or isinstance(stat.value, str):
        return stat.key
    return next((each.key for each in form_of(type(unit)) if each.kind == "int" and each.title == stat.label), "")


def _amount(number: Meter | Stat) -> int | None:
    if isinstance(number, Meter):
        return number.left
    return int(number.shown) if number.shown.removeprefix("-").isdigit() else None


class Adjust(Action, frozen=True, kw_only=True, tag="adjust"):
    """A meter stops at empty and at full. Any other number is changed through the trait that it starts from."""

    unit: UnitKey
    meter: Annotated[str, Key("Meter", "Or any number, as the sheet names it, such as Peripheral or Defense.")]
    by: Annotated[int, Key("By", "Negative to spend.", -1000, 1000)] = -1
    to: Annotated[int | None, Key("To", "What the sheet is to show, in place of a change.", -1000, 1000)] = None

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        numbers = adjustable(resolution.battle, unit)
        number = next((each for each in numbers.values() if fold(each.label) == fold(self.meter)), None)
        if number is None:
            raise BadInput(f'meter: {unit.name} has no "{self.meter[:80]}" to adjust.{suggestion(self.meter, numbers)}')
        wanted = (_amount(number) or 0) + self.by if self.to is None else self.to
        if isinstance(number, Meter):
            note = _set_meter(resolution, unit, number, wanted)
        else:
            note = _set_stat(resolution, unit, number, wanted)
        resolution.say(f"Storyteller: adjusts {possessive(unit.name)} {number.label}", unit, note=note)


def _set_meter(resolution: Resolution, unit: Unit, meter: Meter, wanted: int) -> str:
    change, held = min(meter.full, max(0, wanted)) - meter.left, getattr(unit, meter.key)
    if meter.counts_loss:
        change = min(change, held)  # committed motes stay out
    if not change:
        raise Refusal(f"{possessive(unit.name)} {meter.label} stays at {meter.left} of {meter.full}.")
    edit(resolution, unit, {meter.key: held - change if meter.counts_loss else held + change})
    return f"{meter.left} → {meter.left + change} of {meter.full}"


def _set_stat(resolution: Resolution, unit: Unit, stat: Stat, wanted: int) -> str:
    values = keys_of(unit)
    *path, last = steps = _key_of(unit, stat).split(".")
    holder: Any = values
    for step in path:
        holder = holder[int(step) if step.isdigit() else step]
    parts = [amount for amount, _ in stat.value.parts] if isinstance(stat.value, Tally) else [_amount(stat) or 0]
    holder[last] = (parts[0] if holder[last] is None else holder[last]) + wanted - sum(parts)
    edited = edit(resolution, unit, {steps[0]: values[steps[0]]})
    now = adjustable(resolution.battle, edited).get(stat.label)
    if now and _amount(now) != wanted:
        raise Refusal(f"{possessive(unit.name)} {stat.label} cannot be made {wanted} from here. Use Edit.")
    return f"{stat.shown} → {wanted}"
