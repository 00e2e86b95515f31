"""Damage or an attack on everyone inside a shape."""

from collections.abc import Sequence
from typing import Annotated, Any

from rules.actions.overrides import Damage, DamageKey, SupernaturalKey
from rules.base.errors import Refusal
from rules.base.schema import Key, UnitKey
from rules.engine.resolution import Resolution
from rules.mechanics.shapes import Shape
from rules.model.action import Action
from rules.model.unit import Unit

ShapeKey = Annotated[Shape, Key("Template")]


class AreaDamage(Action, frozen=True, kw_only=True, tag="area_damage"):
    shape: ShapeKey
    amount: DamageKey = 1
    supernatural: SupernaturalKey = False

    def resolve(self, resolution: Resolution) -> None:
        for unit in _caught(resolution, self.shape):
            if resolution.now(unit).state != "out":
                Damage(unit=unit.id, amount=self.amount, supernatural=self.supernatural).resolve(resolution)


class AreaAttack(Action, frozen=True, kw_only=True, tag="area_attack"):
    """A spell or a Charm: the unit's attack, on everyone else under the template."""

    unit: UnitKey
    shape: ShapeKey

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        if not unit.standing or resolution.battle.deploying:
            raise Refusal(f"{unit.name} is not in the fight.")
        self.strike(resolution, unit, _caught(resolution, self.shape, besides=unit.id))

    def strike(self, resolution: Resolution, unit: Any, targets: Sequence[Any]) -> None:
        """A rule set whose attack has keys of its own overrides this to pass them on."""
        resolution.system.strike_all(resolution, unit, targets)


def _caught(resolution: Resolution, shape: Shape, besides: str = "") -> list[Unit]:
    if not (units := [unit for unit in shape.catches(resolution.battle) if unit.id != besides]):
        raise Refusal("Nobody is under the template.")
    return units
