"""Finding the templates that stand in for players' characters."""

from functools import cached_property
from typing import Any

from game.files.catalogue import Template
from game.files.templates import templates
from rules.base.errors import BadInput, suggestion
from rules.base.names import find
from rules.base.schema import build
from rules.model.battle import Battle
from rules.model.system import System
from rules.simulation.stand_ins import with_stand_ins


class StandIns:
    """The template files are read once, and only if a battle needs a stand-in."""

    def __init__(self, system: System) -> None:
        self.system = system

    @cached_property
    def choices(self) -> list[Template]:
        """The templates of individuals who have a sheet."""
        return [each for each in templates(self.system) if self._can_stand_in(each)]

    def applied(self, start: Battle, present: Battle) -> Battle:
        return with_stand_ins(start, present, self._keys)

    def _keys(self, name: str) -> dict[str, Any]:
        if template := find(name, self.choices):
            return template.keys
        known = suggestion(name, (each.name for each in self.choices))
        raise BadInput(f'there is no template of an individual called "{name[:80]}".{known}')

    def _can_stand_in(self, template: Template) -> bool:
        try:
            unit = build(self.system.unit_type, template.keys | {"side": "Any"})
            unit = self.system.complete_unit(unit, self.system.settings_type())
        except BadInput:
            return False
        return not (unit.group or unit.sheetless or unit.bystander)
