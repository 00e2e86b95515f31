"""Weapons and armour. Whatever a scenario leaves out of an attack comes from these tables."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key
from rules.field.bands import BANDS, Band

Weight = Literal["light", "medium", "heavy"]
Tag = Literal["chopping", "piercing", "smashing", "crossbow", "flame", "disarming"]
DamageKind = Literal["bashing", "lethal", "aggravated"]
Mount = Literal["horse", "camel", "mammoth"]


class Arms(Struct, frozen=True):
    accuracy: int
    damage: int
    defense: int
    minimum: int


class Armour(Struct, frozen=True):
    soak: int
    mobility: int
    hardness: int


MORTAL_ARMS = {"light": Arms(4, 7, 0, 1), "medium": Arms(2, 9, 1, 1), "heavy": Arms(0, 11, -1, 1)}
ARTIFACT_ARMS = {"light": Arms(5, 10, 0, 3), "medium": Arms(3, 12, 1, 4), "heavy": Arms(1, 14, 0, 5)}
ArmourName = Literal["none", "light", "medium", "heavy", "light artifact", "medium artifact", "heavy artifact"]
ARMOUR: dict[ArmourName, Armour] = {
    "none": Armour(0, 0, 0),
    "light": Armour(3, 0, 0),
    "medium": Armour(5, -1, 0),
    "heavy": Armour(7, -2, 0),
    "light artifact": Armour(5, 0, 4),
    "medium artifact": Armour(8, -1, 7),
    "heavy artifact": Armour(11, -2, 10),
}
# At each of BANDS, whatever the weapon's weight.
RANGED_ACCURACY = {"archery": (-2, 4, 2, 0, -2), "thrown": (4, 3, 2, -1, -3), "siege": (-5, -3, 4, 2, 0)}
SHORT = BANDS.index("short")
SIEGE_AGAINST_ONE = -4
USUAL_RANGE: dict[str, Band] = {"archery": "long", "thrown": "medium", "siege": "extreme"}
ORDINARY_SKILL = 5  # an ordinary soldier's Attribute + Ability
ORDINARY_STRENGTH = 3
MOST_STRENGTH = 5
FIXED_STRENGTH = 4  # of a crossbow or a flame weapon
FLAME_AT_CLOSE_RANGE = 2
MOUNT_SPEED: dict[Mount, int] = {"horse": 4, "camel": 3, "mammoth": 1}


class Weapon(Struct, frozen=True, cache_hash=True, dict=True):
    name: Annotated[str, Key("Name")] = "Weapon"
    kind: Annotated[
        Literal["melee", "brawl", "archery", "thrown", "siege"] | None,
        Key("Kind", "Leave out for melee, or archery if it has a range."),
    ] = None
    range: Annotated[Band | None, Key("Range")] = None
    pool: Annotated[int | None, Key("Pool", "Withering dice, at short range if it is ranged.", 0, 200)] = None
    damage: Annotated[int | None, Key("Damage", "Raw withering damage.", 0, 200)] = None
    minimum: Annotated[int | None, Key("Minimum", "The fewest damage dice.", 0, 200)] = None
    accuracy: Annotated[
        int | None, Key("Accuracy", "The part of the pool that a decisive attack goes without.", -20, 20)
    ] = None
    weight: Annotated[Weight, Key("Weight", "Gives any number that is left out.")] = "medium"
    artifact: Annotated[bool, Key("Artifact")] = False
    reaching: Annotated[bool, Key("Reaching", "Evens the fight against riders.")] = False
    harm: Annotated[DamageKind | None, Key("Kind of damage", "Leave out for lethal, or bashing if Unarmed.")] = None
    tags: Annotated[tuple[Tag, ...], Key("Tags")] = ()
    poison: Annotated[int, Key("Poison", "Initiative lost each round by one whom it wounds.", 0, 100)] = 0
    poison_rounds: Annotated[int, Key("Poison lasts", "Rounds.", 1, 1000)] = 3

    @cached_property
    def arms(self) -> Arms:
        return (ARTIFACT_ARMS if self.artifact else MORTAL_ARMS)[self.weight]

    @cached_property
    def style(self) -> str:
        return self.kind or ("melee" if self.range in (None, "close") and not self.mechanical else "archery")

    @cached_property
    def mechanical(self) -> bool:
        """A crossbow or a flame weapon, whose damage owes nothing to Strength."""
        return "crossbow" in self.tags or "flame" in self.tags

    @cached_property
    def damage_kind(self) -> DamageKind:
        return self.harm or ("bashing" if self.name.casefold() == "unarmed" else "lethal")

    @cached_property
    def ranged(self) -> bool:
        return self.style in RANGED_ACCURACY

    @cached_property
    def farthest(self) -> int:
        """Its last band, as an index into BANDS."""
        return BANDS.index(self.range or USUAL_RANGE[self.style]) if self.ranged else 0

    @cached_property
    def accuracy_dice(self) -> int:
        """The part of `dice` that a decisive attack goes without."""
        if self.accuracy is not None:
            return self.accuracy
        return RANGED_ACCURACY[self.style][SHORT] + self.artifact if self.ranged else self.arms.accuracy

    @cached_property
    def dice(self) -> int:
        return ORDINARY_SKILL + self.accuracy_dice if self.pool is None else self.pool

    @cached_property
    def skill(self) -> int:
        """The Attribute + Ability behind its `dice`."""
        return self.dice - self.accuracy_dice

    @cached_property
    def raw(self) -> int:
        if self.damage is not None:
            return self.damage
        return (FIXED_STRENGTH if self.mechanical else ORDINARY_STRENGTH) + self.arms.damage

    @cached_property
    def strength(self) -> int:
        """The Strength that lies behind its damage."""
        return min(max(1, self.raw - self.arms.damage), MOST_STRENGTH)

    @cached_property
    def least(self) -> int:
        return self.arms.minimum if self.minimum is None else self.minimum

    def laid_down(self) -> "Weapon":
        """Bare hands, with the skill and Strength that lie behind this weapon's numbers."""
        fist = MORTAL_ARMS["light"]
        pool = self.skill + fist.accuracy
        return Weapon("Unarmed", "brawl", pool=pool, damage=self.strength + fist.damage, weight="light")

    def range_dice(self, band: int) -> int:
        """What that band adds to `dice`, which are those of short range."""
        row = RANGED_ACCURACY.get(self.style)
        return row[band] - row[SHORT] if row else 0
