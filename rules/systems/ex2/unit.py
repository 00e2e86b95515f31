"""A Solo Unit is one character. A Complementary Unit is a commander, with troops."""

from bisect import bisect_left
from typing import Annotated, Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.field.formation import Spacing
from rules.mechanics.essence import EssenceUnit
from rules.model.battle import Battle
from rules.systems.ex2.settings import Ex2Settings
from rules.systems.ex2_common.range_rules import ANY_RANGE

Nature = Literal["extra", "heroic-mortal", "terrestrial", "celestial", "solar"]
LeadershipSource = Literal["mortal", "terrestrial", "celestial", "solar"]
Role = Literal["hero", "officer", "relay", "sorcerer"]
FormationName = Literal["unordered", "skirmish", "relaxed", "close"]
DamageType = Literal["lethal", "bashing", "aggravated"]

TROOPS = (1, 10, 75, 150, 300, 650, 1250, 2500, 5000, 10_000)  # the most at each Magnitude
SPACINGS: dict[FormationName, Spacing] = {
    "relaxed": "normal",
    "unordered": "normal",
    "skirmish": "open",
    "close": "tight",
}
MOST_POINTS = 5


class Weapon(Struct, frozen=True, cache_hash=True):
    name: Annotated[str, Key("Name")] = "Sword"
    ability: Annotated[int, Key("Ability", "Archery, Brawl, Melee or Thrown.", 0, 15)] = 3
    accuracy: Annotated[int, Key("Accuracy", "", -10, 30)] = 2
    damage: Annotated[int, Key("Damage", "With Strength.", 0, 100)] = 6
    speed: Annotated[int, Key("Speed", "", 1, 20)] = 5
    range: Annotated[int, Key("Range", "Its increment, in yards. 0 for a close weapon.", 0, 5000)] = 0
    harm: Annotated[DamageType, Key("Damage type")] = "lethal"


class Leadership(Struct, frozen=True, cache_hash=True):
    source: Annotated[LeadershipSource, Key("Source", "Whose magic it is, or its equal.")] = "terrestrial"
    bonus: Annotated[int, Key("Bonus", "", 0, 3)] = 1


class Ex2Unit(EssenceUnit, frozen=True, kw_only=True):
    magnitude: Annotated[
        int | None, Key("Magnitude", "Or give its troops. With neither, it is a Solo Unit.", 0, 9, section="The unit")
    ] = None
    formation: Annotated[FormationName, Key("Formation")] = "relaxed"
    drill: Annotated[int, Key("Drill", "", 0, 5)] = 2
    relays: Annotated[
        int | None, Key("Relays", "Besides attached Officers and Relays. Leave out for enough.", 0, 100)
    ] = None
    might: Annotated[int, Key("Might", "Its base value: 0 for mundane troops.", 0, 5)] = 0
    equipment: Annotated[int, Key("Equipment Bonus", "Added to Might.", 0, 4)] = 0
    leadership: Annotated[tuple[Leadership, ...], Key("Leadership Bonuses", "Added to Might.")] = ()

    nature: Annotated[
        Nature, Key("Nature", "The commander's. Count a god as an Exalt.", section="Commander, or Solo Unit")
    ] = "heroic-mortal"
    role: Annotated[Role, Key("Role", "What a Solo Unit is to the unit that it is attached to.")] = "hero"
    dexterity: Annotated[int, Key("Dexterity", "", 1, 15)] = 3
    stamina: Annotated[int, Key("Stamina", "", 1, 15)] = 3
    charisma: Annotated[int, Key("Charisma", "", 1, 15)] = 3
    wits: Annotated[int, Key("Wits", "", 1, 15)] = 3
    war: Annotated[int, Key("War", "", 0, 15)] = 3
    specialty: Annotated[int, Key("War specialty", "Where it applies.", 0, 3)] = 0
    war_bonus: Annotated[
        int, Key("War dice bonus", "Or a penalty, by ruling, to its War-based Attacks.", -100, 100)
    ] = 0
    performance: Annotated[int, Key("Performance", "", 0, 15)] = 0
    valor: Annotated[int, Key("Valor", "", 1, 10)] = 3
    dodge_dv: Annotated[int, Key("Dodge DV", "", 0, 50)] = 3
    parry_dv: Annotated[int, Key("Parry DV", "", 0, 50)] = 3
    health: Annotated[int, Key("Health levels", "A Solo Unit's.", 1, 200)] = 7
    attacks: Annotated[tuple[Weapon, ...], Key("Weapons", "The commander's own.")] = (Weapon(),)

    troop_dexterity: Annotated[int, Key("Troops' Dexterity", "", 1, 15, section="The troops")] = 2
    troop_stamina: Annotated[int | None, Key("Troops' Stamina", "Or the commander's.", 1, 15)] = None
    troop_valor: Annotated[int | None, Key("Troops' Valor", "Or the commander's.", 1, 10)] = None
    close_ability: Annotated[int, Key("Troops' close Ability", "", 0, 15)] = 2
    close_damage: Annotated[int, Key("Close Combat Damage", "", 0, 50)] = 2
    ranged_ability: Annotated[int, Key("Troops' ranged Ability", "", 0, 15)] = 2
    ranged_damage: Annotated[int, Key("Ranged Damage", "", 0, 50)] = 2
    range: Annotated[int, Key("Troops' range", "Its increment, in yards. 0 if they cannot shoot.", 0, 5000)] = 0
    harm: Annotated[DamageType, Key("Troops' damage type")] = "lethal"
    armor: Annotated[
        int, Key("Armor", "Its lethal soak: the average over the unit.", 0, 100, section="Armor and health")
    ] = 3
    bashing_armor: Annotated[int | None, Key("Bashing armor", "If it differs.", 0, 100)] = None
    fatigue: Annotated[int, Key("Armor fatigue", "The difficulty of exhaustion rolls.", 0, 10)] = 1
    morale_points: Annotated[
        int, Key("Morale multiplier bonus", "1 for heroic mortals and young Exalts.", 0, MOST_POINTS)
    ] = 0
    drill_points: Annotated[int, Key("Drill multiplier bonus", "1 for young Exalts.", 0, MOST_POINTS)] = 0

    wounds: Annotated[int, Key("Health levels lost", "From its present track.", 0, 1000, section="How it stands")] = 0
    tired: Annotated[int, Key("Endurance lost", "", 0, 20)] = 0
    magnitude_lost: Annotated[int, Key("Magnitude lost", "It makes rout checks harder.", 0, 9)] = 0
    hesitating: Annotated[bool, Key("Hesitating", "It cannot move until it has acted.")] = False
    next_tick: Annotated[int, Key("Acts on tick", "", 0, 1_000_000)] = 0

    precedence: float = 0  # among those who act on one tick
    troops_ready: int = 0  # the tick from which its troops can attack again, whoever leads them
    dv_penalty: int = 0
    aimed: int = 0
    positioned: int = 0
    guarding: bool = False
    stunt_defense: bool = False
    inspired: tuple[str, ...] = ()  # by Officers' rallies
    scattered: int = 0  # Magnitude lost to rout, which a rally can bring back

    @property
    def weapons(self) -> tuple[Weapon, ...]:
        """Only the player knows whether a sheetless character can shoot."""
        return (*self.attacks, Weapon("Ranged weapon", range=ANY_RANGE)) if self.sheetless else self.attacks


Ex2Battle = Battle[Ex2Unit, Ex2Settings]
Ex2Resolution = Resolution[Ex2Unit, Ex2Settings]


def magnitude_of(troops: int) -> int:
    if troops > TROOPS[-1]:
        raise BadInput(f"troops: Magnitude 9 holds {TROOPS[-1]:,} at most. Divide them between two units.")
    return bisect_left(TROOPS, troops)


def with_size(unit: Ex2Unit, old: Ex2Unit | None) -> Ex2Unit:
    """With its troops and Magnitude in agreement. In an edit, the one that changed decides."""
    troops, magnitude = unit.troops, unit.magnitude
    if old and troops == old.troops and magnitude != old.magnitude:
        troops = None
    elif old and magnitude == old.magnitude and troops != old.troops:
        magnitude = None
    if troops is None:
        troops = TROOPS[magnitude or 0]
    found = magnitude_of(troops)
    if magnitude not in (None, found):
        raise BadInput(f"{troops:,} troops are Magnitude {found}, not {magnitude}. Give only one of the two.")
    if unit.state == "out" and troops == 0:
        return replace(unit, magnitude=0)
    return replace(unit, troops=troops if found else None, magnitude=found, group=found > 0)


def with_formation(unit: Ex2Unit, old: Ex2Unit | None) -> Ex2Unit:
    """Its formation sets its spacing, unless only the spacing was given."""
    formation, spacing = (old.formation, old.spacing) if old else ("relaxed", "normal")
    if unit.formation != formation or unit.spacing == spacing:
        return replace(unit, spacing=SPACINGS[unit.formation])
    order: FormationName = next((each for each in SPACINGS if SPACINGS[each] == unit.spacing), "skirmish")
    return replace(unit, formation=order, spacing=SPACINGS[order])
