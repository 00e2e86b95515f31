"""In a playtest, a template stands in for each player's character that has no sheet."""

from collections.abc import Callable, Mapping
from typing import Any

from rules.actions.overrides import edit
from rules.base.errors import error_context
from rules.engine.resolution import Resolution
from rules.mechanics import reinforcements
from rules.mechanics.player_characters import given_keys
from rules.model.battle import Battle
from rules.model.unit import Unit

TemplateKeys = Callable[[str], Mapping[str, Any]]  # by the template's name; raises BadInput if it cannot stand in


def needing_stand_ins(battle: Battle) -> list[Unit]:
    return [
        unit
        for unit in battle.roster
        if unit.sheetless and unit.standing and (not unit.group or battle.system.commander_keys)
    ]


def with_stand_ins(start: Battle, present: Battle, template_keys: TemplateKeys) -> Battle:
    """Each keeps its name, its place and every key that it was given. `present` has the latest `plays_as`."""
    if not (units := needing_stand_ins(start)):
        return start
    system, resolution = start.system, Resolution(start, quiet=True)
    for unit in units:
        with error_context(f'unit "{unit.name}"', "plays_as", refusals=True):
            keys = template_keys(
                (present.units.get(unit.id) or present.awaited(unit.id) or unit).plays_as or system.stand_in
            )
            kept = {*given_keys(start, unit).difference(unit.sheet_keys), *Unit.__struct_fields__, *system.size_keys}
            taken = {
                key: value
                for key, value in keys.items()
                if key not in kept and (not unit.group or key in system.commander_keys)
            }
            reinforcements.change(resolution, edit(resolution, unit, taken | {"player": False}), stand_in=keys["name"])
    return resolution.battle


def stand_ins(battle: Battle) -> dict[str, str]:
    """The template that stands in for each player's character, by the character's name."""
    return {unit.name: unit.stand_in for unit in battle.roster if unit.stand_in}


def describe_stand_ins(battle: Battle) -> str:
    """Such as "Solar Swordsman stood in for Dawn and Kestrel." Empty if nobody did."""
    names: dict[str, list[str]] = {}
    for name, template in stand_ins(battle).items():
        names.setdefault(template, []).append(name)
    return " ".join(
        f"{template} stood in for {' and '.join(filter(None, (', '.join(whom[:-1]), whom[-1])))}."
        for template, whom in names.items()
    )
