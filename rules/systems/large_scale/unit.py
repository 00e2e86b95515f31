"""An army: its population, its general and its traits. A lone Exalt counts as an army too."""

from typing import Annotated, ClassVar, Literal

from msgspec import field

from rules.base.schema import Key
from rules.engine.resolution import Resolution
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.systems.large_scale.settings import LargeScaleSettings

CombatTrait = Literal["firepower", "armor"]
Grade = Literal["none", "poor", "good", "magic"]


class LargeScaleUnit(Unit, frozen=True, kw_only=True):
    experience: Annotated[Literal["green", "trained", "elite"], Key("Experience")] = "trained"
    weapons: Annotated[Literal["none", "simple", "good", "excellent", "magic"], Key("Weapons")] = "good"
    armor: Annotated[Grade, Key("Armour worn")] = "good"
    healing: Annotated[Grade, Key("Healing")] = "none"
    speed: Annotated[int, Key("Speed", "Miles an hour, of its slowest troops.", 1, 1000)] = 5
    flight: Annotated[Literal["none", "simple", "controlled"], Key("Flight")] = "none"
    communications: Annotated[Literal["none", "network", "hivemind"], Key("Communications")] = "none"
    charms: Annotated[int, Key("Combat Charms", "How many.", 0, 100)] = 0
    speed_charms: Annotated[int, Key("Speed Charms", "How many.", 0, 20)] = 0

    general: Annotated[str, Key("General", "Or attach an individual, who then commands it.")] = ""
    presence: Annotated[int, Key("Presence", "Its general's, or an individual's own.", 0, 20)] = 0
    presence_charms: Annotated[int, Key("Presence Charms", "Their Essence requirements, added up.", 0, 100)] = 0
    command_charms: Annotated[
        int, Key("Command Charms", "Each leadership or communication Charm doubles whom it can lead.", 0, 20)
    ] = 0
    cut_off: Annotated[bool, Key("General cut off", "The general cannot command the troops directly.")] = False

    ranged: Annotated[bool, Key("Ranged units")] = False
    shields: Annotated[bool, Key("Shield units")] = False
    spears: Annotated[bool, Key("Spear units")] = False
    swords: Annotated[bool, Key("Sword units")] = False
    firewands: Annotated[bool, Key("Firewands")] = False
    catapults: Annotated[bool, Key("Catapults")] = False
    cannon: Annotated[bool, Key("Cannon")] = False
    warstriders: Annotated[bool, Key("Warstriders")] = False
    disciplined: Annotated[bool, Key("Disciplined formation")] = False
    rested: Annotated[bool, Key("Fed and rested")] = True
    homeland: Annotated[bool, Key("Homeland")] = False
    exalted: Annotated[bool, Key("Exalted")] = False
    combat_medicine: Annotated[bool, Key("Combat medicine")] = False
    artifacts: Annotated[bool, Key("War artifacts")] = False
    glamour: Annotated[bool, Key("Glamour")] = False
    berserker: Annotated[bool, Key("Berserker", "More Firepower, and less Armor.")] = False
    beasts: Annotated[bool, Key("Armoured beasts")] = False
    affinity: Annotated[bool, Key("Elemental affinity")] = False
    stragglers: Annotated[bool, Key("Held back", "Slower units deny it every Mobility bonus.")] = False
    fortress: Annotated[bool, Key("Fortress", "Heavy cover under half of it counts as one too.")] = False
    stealth: Annotated[bool, Key("Stealth")] = False
    demanifest: Annotated[bool, Key("Able to demanifest")] = False
    fortitude: Annotated[bool, Key("Unnatural fortitude")] = False
    undead: Annotated[bool, Key("Undead", "Medicine and healing do nothing for it.")] = False

    favours: Annotated[CombatTrait, Key("Mobility successes go to")] = "firepower"
    health: Annotated[
        tuple[int, ...],
        Key("Health levels", "An individual's: the penalty of each, before Incapacitated.", 0, 20),
    ] = (0, 1, 1, 2, 2, 4)
    casualties: Annotated[int, Key("Casualty points", "Or an individual's lethal damage.", 0, 10_000)] = 0
    firepower_bonus: Annotated[int, Key("Firepower bonus", "Or a penalty, by ruling.", -200, 200)] = 0
    mobility_bonus: Annotated[int, Key("Mobility bonus", "Or a penalty, by ruling.", -200, 200)] = 0
    armor_bonus: Annotated[int, Key("Armor bonus", "Or a penalty, by ruling.", -200, 200)] = 0
    injured: Annotated[bool, Key("Carrying injured", "It moves at 5 miles an hour.")] = False

    square_count: int = field(default=1, name="covers")  # squares
    strength: int = 0  # Firepower + Armor as its war began; 0 in peace
    dug_in: int = 0  # its last Mobility successes, as dice for the next
    has_initiative: bool = False  # from its last day of fighting
    target: str = ""
    ordered: bool = False  # it has picked its target today
    retreat_denied: bool = field(default=False, name="denied")  # its enemies have refused to let it go today
    travelling_hard: bool = field(default=False, name="hard")  # it travels hard today
    acted: bool = field(default=False, name="marched")  # it has had its turn today
    march_order: float = field(default=0, name="place")  # in today's order of march
    defeated: int = 0  # troops, once its war is over
    captives: int = 0  # of those, the living whose fate the enemy has yet to settle

    sheet_keys: ClassVar[tuple[str, ...]] = ("troops", "weapons", "charms")


LargeScaleBattle = Battle[LargeScaleUnit, LargeScaleSettings]
LargeScaleResolution = Resolution[LargeScaleUnit, LargeScaleSettings]
