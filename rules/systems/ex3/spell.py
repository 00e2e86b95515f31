"""A spell, as data: a Charm's effects, and the ground that they fall on. `sorcery` shapes and casts it."""

from typing import Annotated, Literal

from rules.base.schema import Key
from rules.field.bands import Band
from rules.systems.ex3.charm import ATTACK_EFFECTS, DEFENSE_EFFECTS, GROUP_EFFECTS, ROLL_EFFECTS, Charm, Timing


class Spell(Charm, frozen=True, kw_only=True):
    """With `damage`, it is one decisive attack on everyone in its area, which rolls those dice for damage."""

    cost: Annotated[str, Key("Cost", "Such as 15sm, 1wp.")] = "10sm, 1wp"
    timing: Timing = "simple"  # no key: shaping is always the turn's action
    damage: Annotated[int, Key("Damage", "Decisive dice, on each that it hits.", 0, 200, section="Attack")] = 0

    area: Annotated[
        Literal["circle", "cone", "line"] | None,
        Key("Area", "A cone or a line starts at the sorcerer. Leave out for one target.", section="Spell"),
    ] = None
    length: Annotated[
        int, Key("Length", "Range bands past close: a circle's radius, or how far a cone or a line runs.", 0, 50)
    ] = 1
    width: Annotated[int, Key("Width", "Of a line, in range bands.", 1, 20)] = 1
    range: Annotated[Band, Key("Range", "To its target, or the centre of its circle.")] = "long"
    pool: Annotated[int | None, Key("Attack pool", "Dice. Leave out for the sorcerer's Sorcery.", 0, 200)] = None

    @property
    def attacks(self) -> bool:
        """The `damage` of a lasting spell with no pool and nothing to leave on the map is a bonus instead."""
        return bool(self.damage) and (not self.lasting or self.pool is not None or self.places)

    @property
    def hostile(self) -> bool:
        return self.attacks or self.force_rout or bool(self.hazard)

    @property
    def helpful(self) -> bool:
        others = "restore_health", "restore_motes", "move", "fly", "ignore_wounds"
        return not self.attacks and self.has(
            (*ROLL_EFFECTS, *ATTACK_EFFECTS, *DEFENSE_EFFECTS, *GROUP_EFFECTS, *others)
        )

    @property
    def aimed(self) -> bool:
        """Whether it needs a target or a square. Any other falls on the sorcerer, unless it is given one."""
        return bool(self.hostile or self.places or self.area or self.scope == "group" or self.restore_health)

    @property
    def starts_at_sorcerer(self) -> bool:
        return self.area in ("cone", "line")

    def as_charm(self) -> Charm:
        """Its effects alone, in the form in which a unit keeps those that are in force."""
        return Charm(**{key: getattr(self, key) for key in Charm.__struct_fields__})
