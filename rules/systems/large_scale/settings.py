"""The text's charts are lost. These are inferred from its worked armies; a scenario can change any row."""

from typing import Annotated

from msgspec import Struct

from rules.base.schema import Key


def _chart_key(title: str) -> Key:
    return Key(title, "", -50, 50)


class FirepowerChart(Struct, frozen=True):
    trained: Annotated[int, _chart_key("Trained")] = 1
    elite: Annotated[int, _chart_key("Elite, on top of trained")] = 1
    exalted: Annotated[int, _chart_key("Exalted troops")] = 1
    combat_medicine: Annotated[int, _chart_key("Combat medicine")] = 1
    rested: Annotated[int, _chart_key("Fed and rested")] = 1
    disciplined: Annotated[int, _chart_key("Disciplined formation")] = 1
    homeland: Annotated[int, _chart_key("Homeland")] = 1
    berserker: Annotated[int, _chart_key("Berserker")] = 2
    ranged: Annotated[int, _chart_key("Ranged units")] = 1
    shields: Annotated[int, _chart_key("Shield units")] = 1
    spears: Annotated[int, _chart_key("Spear units")] = 1
    swords: Annotated[int, _chart_key("Sword units")] = 1
    firewands: Annotated[int, _chart_key("Firewands")] = 2
    catapults: Annotated[int, _chart_key("Catapults")] = 2
    cannon: Annotated[int, _chart_key("Cannon")] = 2
    warstriders: Annotated[int, _chart_key("Warstriders")] = 4
    artifacts: Annotated[int, _chart_key("War artifacts")] = 3
    glamour: Annotated[int, _chart_key("Glamour")] = 5
    charm: Annotated[int, _chart_key("Each combat Charm")] = 1
    controlled_flight: Annotated[int, _chart_key("Controlled flight")] = 2
    simple_weapons: Annotated[int, _chart_key("Simple weapons")] = 1
    good_weapons: Annotated[int, _chart_key("Good weapons")] = 3
    excellent_weapons: Annotated[int, _chart_key("Excellent weapons")] = 4
    magic_weapons: Annotated[int, _chart_key("Magic weapons")] = 5


class MobilityChart(Struct, frozen=True):
    flight: Annotated[int, _chart_key("Flight")] = 1
    charm: Annotated[int, _chart_key("Each speed Charm")] = 1
    beasts: Annotated[int, _chart_key("Armoured beasts")] = 2
    affinity: Annotated[int, _chart_key("Elemental affinity")] = 2
    network: Annotated[int, _chart_key("Communications")] = 2
    hivemind: Annotated[int, _chart_key("Hivemind")] = 3


class ArmorChart(Struct, frozen=True):
    poor_armor: Annotated[int, _chart_key("Poor armour")] = 1
    good_armor: Annotated[int, _chart_key("Good armour")] = 2
    magic_armor: Annotated[int, _chart_key("Magic armour")] = 4
    poor_healing: Annotated[int, _chart_key("Poor healing")] = 1
    good_healing: Annotated[int, _chart_key("Good healing")] = 2
    magic_healing: Annotated[int, _chart_key("Magic healing")] = 3
    fortress: Annotated[int, _chart_key("Fortress")] = 2
    stealth: Annotated[int, _chart_key("Stealth")] = 1
    demanifest: Annotated[int, _chart_key("Able to demanifest")] = 1
    fortitude: Annotated[int, _chart_key("Unnatural fortitude")] = 1
    berserker: Annotated[int, _chart_key("Berserker")] = -2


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
