"""The text's charts are lost. These are inferred from its worked armies; a scenario can change any row."""

from typing import Annotated

from msgspec import Struct

from rules.base.schema import Key


def _row(title: str) -> Key:
    return Key(title, "", -50, 50)


class FirepowerChart(Struct, frozen=True):
    trained: Annotated[int, _row("Trained")] = 1
    elite: Annotated[int, _row("Elite, on top of trained")] = 1
    exalted: Annotated[int, _row("Exalted troops")] = 1
    combat_medicine: Annotated[int, _row("Combat medicine")] = 1
    rested: Annotated[int, _row("Fed and rested")] = 1
    disciplined: Annotated[int, _row("Disciplined formation")] = 1
    homeland: Annotated[int, _row("Homeland")] = 1
    berserker: Annotated[int, _row("Berserker")] = 2
    ranged: Annotated[int, _row("Ranged units")] = 1
    shields: Annotated[int, _row("Shield units")] = 1
    spears: Annotated[int, _row("Spear units")] = 1
    swords: Annotated[int, _row("Sword units")] = 1
    firewands: Annotated[int, _row("Firewands")] = 2
    catapults: Annotated[int, _row("Catapults")] = 2
    cannon: Annotated[int, _row("Cannon")] = 2
    warstriders: Annotated[int, _row("Warstriders")] = 4
    artifacts: Annotated[int, _row("War artifacts")] = 3
    glamour: Annotated[int, _row("Glamour")] = 5
    charm: Annotated[int, _row("Each combat Charm")] = 1
    controlled_flight: Annotated[int, _row("Controlled flight")] = 2
    simple_weapons: Annotated[int, _row("Simple weapons")] = 1
    good_weapons: Annotated[int, _row("Good weapons")] = 3
    excellent_weapons: Annotated[int, _row("Excellent weapons")] = 4
    magic_weapons: Annotated[int, _row("Magic weapons")] = 5


class MobilityChart(Struct, frozen=True):
    flight: Annotated[int, _row("Flight")] = 1
    charm: Annotated[int, _row("Each speed Charm")] = 1
    beasts: Annotated[int, _row("Armoured beasts")] = 2
    affinity: Annotated[int, _row("Elemental affinity")] = 2
    network: Annotated[int, _row("Communications")] = 2
    hivemind: Annotated[int, _row("Hivemind")] = 3


class ArmorChart(Struct, frozen=True):
    poor_armor: Annotated[int, _row("Poor armour")] = 1
    good_armor: Annotated[int, _row("Good armour")] = 2
    magic_armor: Annotated[int, _row("Magic armour")] = 4
    poor_healing: Annotated[int, _row("Poor healing")] = 1
    good_healing: Annotated[int, _row("Good healing")] = 2
    magic_healing: Annotated[int, _row("Magic healing")] = 3
    fortress: Annotated[int, _row("Fortress")] = 2
    stealth: Annotated[int, _row("Stealth")] = 1
    demanifest: Annotated[int, _row("Able to demanifest")] = 1
    fortitude: Annotated[int, _row("Unnatural fortitude")] = 1
    berserker: Annotated[int, _row("Berserker")] = -2


class LargeScaleSettings(Struct, frozen=True, kw_only=True):
    population: Annotated[
        tuple[int, ...], Key("Population chart", "The troops that earn +1, +2 and so on.", 1, 10_000_000)
    ] = (100, 500, 1000)
    population_step: Annotated[int, Key("Troops for each further +1", "Once past the chart.", 1, 10_000_000)] = 2500
    quiet_days: Annotated[int, Key("Bloodless days to a draw", "", 1, 100)] = 3
    promotion: Annotated[bool, Key("Troops gain experience", "After each day of fighting.")] = True
    hard_travel: Annotated[int, Key("Casualty dice for hard travel", "Each day.", 0, 20)] = 1
    dead: Annotated[int, Key("Percent of the defeated who die", "The rest are hurt or have run.", 0, 100)] = 50
    firepower: Annotated[FirepowerChart, Key("Firepower")] = FirepowerChart()
    mobility: Annotated[MobilityChart, Key("Mobility")] = MobilityChart()
    armor: Annotated[ArmorChart, Key("Armor")] = ArmorChart()

    bloodless: int = 0  # days of fighting in a row
