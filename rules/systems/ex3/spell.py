"""A spell, as data: a Charm's effects, and the ground that they fall on. `sorcery` shapes and casts it."""

from typing import Annotated, Literal

from rules.base.schema import Key
from rules.field.bands import Band
from rules.systems.ex3.charm import Charm, Timing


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
    def hostile(self) -> bool:
        """It is aimed at enemies, rather than at friends or at bare ground."""
        return bool(self.damage or self.force_rout or self.hazard)
