"""The Storyteller's overrides on several units at once, each as one step."""

from typing import Annotated, Any

from msgspec.structs import replace

from rules.actions.overrides import Damage, DamageKey, Edit, SupernaturalKey, Values
from rules.base import limits
from rules.base.errors import Refusal
from rules.base.schema import Key
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.mechanics import deployment, setup
from rules.mechanics.positions import attach_those_on, attach_where_put, centre
from rules.model.action import Action
from rules.model.sides import Emblem, SideColour
from rules.model.unit import Unit

UnitsKey = Annotated[tuple[str, ...], Key("Units", kind="unit")]


class PlaceSeveral(Action, frozen=True, kw_only=True, tag="place_several"):
    """Shifts them all alike, at no cost. One that does not fit there stands as near as it can."""

    units: UnitsKey
    by: Annotated[Square, Key("By", "Squares to the east, and to the south.")]

    def resolve(self, resolution: Resolution) -> None:
        chosen = _chosen(resolution, self.units, "places")
        for unit in chosen:
            attach_those_on(resolution, unit)
        ids = {unit.id for unit in chosen}
        leaders = [unit for unit in map(resolution.now, chosen) if unit.attached not in ids]
        riders = [rider for unit in leaders for rider in resolution.battle.attached_units(unit)]
        riders += [hero for unit in riders for hero in resolution.battle.attached_units(unit)]
        for unit in (*leaders, *riders):
            to = centre(unit)[0] + self.by[0], centre(unit)[1] + self.by[1]
            if not resolution.battle.field.holds(to):
                raise Refusal(f"{unit.name} would be off the map.")
            resolution.update(unit, at=to, auto_placed=False, attached=unit.attached if unit in riders else None)
        deployment.deploy(resolution, [resolution.now(unit) for unit in (*leaders, *riders)], nearby=True)
        for unit in leaders:
            attach_where_put(resolution, unit)


class EditSeveral(Action, frozen=True, kw_only=True, tag="edit_several"):
    units: UnitsKey
    values: Values

    def resolve(self, resolution: Resolution) -> None:
        for unit in _chosen(resolution, self.units, "edits"):
            Edit(unit=unit.id, values=self.values).resolve(resolution)


class DamageSeveral(Action, frozen=True, kw_only=True, tag="damage_several"):
    units: UnitsKey
    amount: DamageKey = 1
    supernatural: SupernaturalKey = False

    def resolve(self, resolution: Resolution) -> None:
        for unit in _chosen(resolution, self.units, "damages"):
            if resolution.now(unit).state != "out":
                Damage(unit=unit.id, amount=self.amount, supernatural=self.supernatural).resolve(resolution)


def _chosen(resolution: Resolution, names: tuple[str, ...], verb: str) -> list[Unit]:
    """The named units, each once. The line that it logs is the step's name under Undo."""
    units = list({unit.id: unit for unit in map(resolution.battle.present, names)}.values())
    if not units:
        raise Refusal("Choose some units first.")
    resolution.say(f"Storyteller: {verb} {counted(len(units), 'unit')}", *units, details=[u.name for u in units])
    return units


class AddSeveral(Action, frozen=True, kw_only=True, tag="add_several"):
    """Brings in units that may name each other. The colour and emblem are for a side that is new to the battle."""

    units: Annotated[tuple[dict[str, Any], ...], Key("Units")]
    colour: Annotated[SideColour | None, Key("Colour")] = None
    emblem: Annotated[Emblem | None, Key("Emblem")] = None

    def resolve(self, resolution: Resolution) -> None:
        if len(resolution.battle.roster) + len(self.units) > limits.UNITS:
            raise Refusal(f"A battle holds at most {limits.UNITS:,} units.")
        known = len(resolution.battle.sides)
        units = setup.enlist(resolution, self.units)
        old, new = resolution.battle.sides[:known], resolution.battle.sides[known:]
        resolution.set(sides=(*old, *(replace(side, colour=self.colour, emblem=self.emblem) for side in new)))
        resolution.say(f"Storyteller: brings in {counted(len(units), 'unit')}", *units)
        deployment.deploy(resolution, units, nearby=True)
        for unit in () if resolution.battle.deploying else units:
            resolution.system.join(resolution, resolution.now(unit))
