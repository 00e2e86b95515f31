"""The roster's keys: Squads, their members and their bonuses."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base.schema import Key

MOST_SQUADS = 10_000
Rating = Literal[
    "coordination",
    "melee_attack",
    "melee_damage",
    "ranged_attack",
    "ranged_damage",
    "range",
    "health",
    "move",
    "soak",
    "mdv",
    "pdv",
    "morale",
    "discipline",
    "loyalty",
    "perception",
    "resistance",
    "ride",
    "sail",
    "stealth",
    "survival",
]
EssenceUser = Literal["mortal", "terrestrial", "solar", "lunar", "sidereal", "abyssal", "spirit", "other"]


class Member(Struct, frozen=True, cache_hash=True):
    """One kind of person, of whom a Squad may hold several."""

    name: Annotated[str, Key("Name")] = "Soldier"
    count: Annotated[int, Key("How many", "In each Squad.", 1, 1000)] = 1
    kind: Annotated[EssenceUser, Key("Kind", "A Squad cannot mix kinds of Essence user.")] = "mortal"
    war: Annotated[int, Key("War", "", 0, 15)] = 1
    strength: Annotated[int, Key("Strength", "", 1, 15, section="Attributes")] = 2
    dexterity: Annotated[int, Key("Dexterity", "", 1, 15)] = 2
    stamina: Annotated[int, Key("Stamina", "", 1, 15)] = 2
    perception: Annotated[int, Key("Perception", "", 1, 15)] = 2
    wits: Annotated[int, Key("Wits", "", 1, 15)] = 2
    melee: Annotated[int, Key("Melee", "Or Martial Arts.", 0, 15, section="Melee")] = 2
    accuracy: Annotated[int, Key("Melee accuracy", "", -10, 30)] = 1
    damage: Annotated[int, Key("Melee damage", "The weapon's, without Strength.", 0, 50)] = 3
    defense: Annotated[int, Key("Melee defense", "", -10, 30)] = 0
    speed: Annotated[int, Key("Melee speed", "", 1, 20)] = 5
    rate: Annotated[int, Key("Rate", "", 1, 20)] = 2
    archery: Annotated[int, Key("Archery", "Or Thrown.", 0, 15, section="At range")] = 0
    range: Annotated[int, Key("Range", "Its increment, in yards. 0 with no ranged weapon.", 0, 5000)] = 0
    ranged_accuracy: Annotated[int, Key("Ranged accuracy", "", -10, 30)] = 0
    ranged_damage: Annotated[int, Key("Ranged damage", "The weapon's, without Strength.", 0, 100)] = 2
    ranged_speed: Annotated[int, Key("Ranged speed", "", 1, 60)] = 6
    ranged_strength: Annotated[bool, Key("Strength adds at range", "Not for a crossbow or a firewand.")] = True
    soak: Annotated[int, Key("Soak", "With armor.", 0, 100, section="Armor and health")] = 4
    mobility: Annotated[int, Key("Mobility penalty", "", 0, 10)] = 1
    fatigue: Annotated[int, Key("Fatigue", "", 0, 10)] = 1
    health: Annotated[int, Key("Health levels", "", 1, 200)] = 7
    athletics: Annotated[int, Key("Athletics", "", 0, 15, section="Other Abilities")] = 1
    awareness: Annotated[int, Key("Awareness", "", 0, 15)] = 1
    dodge: Annotated[int, Key("Dodge", "", 0, 15)] = 1
    integrity: Annotated[int, Key("Integrity", "", 0, 15)] = 1
    medicine: Annotated[int, Key("Medicine", "", 0, 15)] = 0
    resistance: Annotated[int, Key("Resistance", "", 0, 15)] = 1
    ride: Annotated[int, Key("Ride", "", 0, 15)] = 0
    sail: Annotated[int, Key("Sail", "", 0, 15)] = 0
    stealth: Annotated[int, Key("Stealth", "", 0, 15)] = 0
    survival: Annotated[int, Key("Survival", "", 0, 15)] = 1
    essence: Annotated[int, Key("Essence", "", 1, 10, section="Essence, Willpower and Virtues")] = 1
    willpower: Annotated[int, Key("Willpower", "", 1, 10)] = 4
    compassion: Annotated[int, Key("Compassion", "", 1, 10)] = 2
    conviction: Annotated[int, Key("Conviction", "", 1, 10)] = 2
    temperance: Annotated[int, Key("Temperance", "", 1, 10)] = 2
    valor: Annotated[int, Key("Valor", "", 1, 10)] = 2


class Bonus(Struct, frozen=True, cache_hash=True):
    """What a Charm, an Intimacy or a Motivation is worth to a Simplified Squad."""

    name: Annotated[str, Key("Name")] = "Charm"
    to: Annotated[Rating, Key("Adds to")] = "morale"
    amount: Annotated[int, Key("Amount", "To the Squad's rating, as its sheet shows it.", -1000, 10_000)] = 1


SOLDIERS = Member("Sergeant", war=4), Member(count=4)


class Squad(Struct, frozen=True, cache_hash=True):
    name: Annotated[str, Key("Name")] = "Squad"
    count: Annotated[int, Key("How many", "Squads like this one.", 1, MOST_SQUADS)] = 1
    drill: Annotated[int, Key("Drill", "", 0, 10)] = 2
    members: Annotated[tuple[Member, ...], Key("Members", "The first is its leader.")] = SOLDIERS
    command: Annotated[
        int | None, Key("Leader's Ability", "Such as Bureaucracy. Leave out for the leader's War.", 0, 15)
    ] = None
    compassion_bonus: Annotated[int | None, Key("Most Compassion bonus", "If the commander restricts it.", 0, 11)] = (
        None
    )
    bonuses: Annotated[tuple[Bonus, ...], Key("Charms and Intimacies")] = ()

    @property
    def size(self) -> int:
        return sum(member.count for member in self.members)


COMPANY = (Squad(count=20),)  # the roster of a unit that is given none
ONE_PERSON = (Squad(members=(Member(),)),)  # that of a player's character who is given none
