"""Heroes from Foundry VTT and Lot-Casting Atemi. The Charms here are made up, in the tools' schemas."""

import random

import pytest

from rules.systems.ex3.charm import Charm
from rules.systems.ex3.stat_blocks.formulas import work_out
from tests.game.files.test_stat_blocks import actor, fielded, imported, weapon

RATINGS = {"essence": 3, "stamina": 5}


def rated(**ratings):
    return {name: {"value": dots} for name, dots in ratings.items()}


def character(*items):
    system = rated(essence=3, parry=6, evasion=4, soak=11, anima=1) | {
        "details": {"exalt": "dragonblooded"},
        "attributes": rated(strength=3, dexterity=4, stamina=5, intelligence=3),
        "abilities": rated(melee=5, occult=4),
        "willpower": {"value": 4, "max": 7},
        "motes": {"personal": {"value": 10, "max": 14}, "peripheral": {"value": 22, "max": 35, "committed": 5}},
        "health": {"levels": rated(zero=1, one=3, two=4, three=0, four=1, inc=1), "bashing": 1, "lethal": 2},
    }
    return {"name": "Ysolt", "type": "character", "system": system, "items": list(items)}


def charm(**system):
    return {"name": "Test", "type": "charm", "system": system}


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        *(("2", 2), ("+2", 2), ("-Essence", -3), ("essence + stamina * 2", 13), ("-(essence + 1)", -4)),
        *(("stamina /> 2", 3), ("stamina /< 2", 2), ("essence | 4", 4), ("essence + 4 cap stamina", 5)),
        *(("1 | 9 cap 4", 4), ("9 cap 4 | 6", 6), ("(stamina /> 2) * 2", 6)),
        *(("target-essence", None), ("rollfaces-10", None), ("1 /> 0", None), ("9 ** 9", None), ("", None)),
        *(("essence.real", None), ("print(1)", None), ("(" * 99 + "1", None), ("1 +" * 999 + "1", None)),
    ],
)
def test_formulas(formula, value):
    assert work_out(formula, RATINGS.get) == value


def test_any_formula_gives_a_number_or_nothing():
    words, chance = (
        [*RATINGS, *["0", "7", "+", "-", "*", "/>", "/<", "|", "cap", "(", ")", "if", "not", "lambda", ".", "["]],
        random.Random(1),
    )
    values = {work_out(" ".join(chance.choices(words, k=chance.randint(1, 5))), RATINGS.get) for _ in range(3000)}
    assert {type(each) for each in values} == {int, type(None)}


def test_a_foundry_character_is_whole(tmp_path):
    poison = {"apply": True, "damage": 2, "duration": 4}
    sword = weapon("Sword", "melee", "chopping", "bashing", ability="melee", poison=poison)
    spell = {"name": "Hail", "type": "spell", "system": {"cost": 15, "description": "<p>Ice &amp; wind.</p><p>Ow.</p>"}}
    unit = fielded(tmp_path, character(sword, spell))
    assert (unit.exalt, unit.essence, unit.pools, unit.motes_left) == ("dragon-blooded", 3, (14, 35), (10, 22))
    assert (unit.parry, unit.evasion, unit.attribute, unit.ability, unit.sorcery) == (6, 4, 4, 5, 7)
    assert (unit.health_levels, unit.wounds, unit.bashing) == ((1, 3, 4, 1), 3, 1)
    assert (unit.willpower, unit.willpower_left, unit.anima, unit.committed) == (7, 4, 1, 5)
    (sword,) = unit.attacks
    assert (sword.tags, sword.harm, sword.poison, sword.poison_rounds) == (("chopping",), "bashing", 2, 4)
    assert [(each.cost, each.note) for each in unit.spells] == [("15sm, 1wp", "Ice & wind. Ow.")]


@pytest.mark.parametrize(
    ("system", "ours"),
    [
        (
            {
                "ability": "melee",
                "cost": {"motes": 4, "willpower": "1"},
                "diceroller": {"bonusdice": "essence + 1", "doublesuccess": 9, "reroll": {"one": True, "two": False}},
            },
            {"cost": "4m, 1wp", "on": "attack", "weapon": "close", "dice": 4, "double": 9, "reroll": (1,)},
        ),
        (
            {"keywords": "Withering-only", "diceroller": {"doublesuccess": 11, "damage": {"postsoakdamage": "2"}}},
            {"on": "withering", "damage_after_soak": 2},
        ),
        (
            {"ability": "archery", "diceroller": {"damage": {"doublesuccess": 10, "ignorehardness": "stamina"}}},
            {"on": "damage", "weapon": "ranged", "double": 10, "ignore_hardness": 5},
        ),
        (
            {"ability": "dodge", "type": "reflexive", "diceroller": {"opposedbonuses": {"defense": "2"}}},
            {"timing": "reflexive", "evasion": 2},
        ),
        (
            {
                "type": "Simple",
                "duration": "One scene",
                "cost": {"commitmotes": 6},
                "diceroller": {"opposedbonuses": {"enabled": True, "soak": "stamina /> 2"}},
            },
            {"cost": "6m", "timing": "simple", "lasts": "scene", "soak": 3},
        ),
        (
            {"ability": "war", "diceroller": {"bonussuccesses": "1", "settings": {"noncharmsuccesses": True}}},
            {"on": "command", "successes": 1, "uncapped": True},
        ),
        ({"type": "permanent", "diceroller": {"decreasetargetnumber": 1}}, {"on": "any", "target_number": 6}),
    ],
)
def test_foundrys_effects_become_ours(tmp_path, system, ours):
    assert fielded(tmp_path, character(charm(**system))).charms == (Charm(name="Test", **ours),)
    assert imported(tmp_path, character(charm(**system))).unused == ()


def test_the_rest_keeps_its_cost_and_becomes_a_note(tmp_path):
    roller = {"bonusdice": "target-essence", "rolltwice": True, "damage": {"bonusdice": "2", "ignoresoak": "999"}}
    block = character(charm(summary="Hits.", cost={"motes": 3}, macro="alert(1)", diceroller=roller))
    note = "Hits. Not played: bonusdice (target-essence), rolltwice, damage.ignoresoak (999), its script."
    assert fielded(tmp_path, block).charms == (Charm(name="Test", cost="3m", on="attack", damage=2, note=note),)
    assert imported(tmp_path, block).unused == ("part of Test",)


def test_a_charm_of_peace_adds_nothing_to_an_attack(tmp_path):
    (speech,) = fielded(tmp_path, character(charm(ability="presence", diceroller={"bonusdice": "3"}))).charms
    assert (speech.dice, speech.suits("withering")) == (0, False)


def test_charms_of_one_name(tmp_path):
    block = character(charm(), charm(), charm(cost={"motes": 1}))
    assert [each.name for each in fielded(tmp_path, block).charms] == ["Test", "Test 2"]


@pytest.mark.parametrize(
    ("typed", "cost", "note"),
    [
        ("5m, 1wp", "5m, 1wp", "Text."),
        ("—", "", "Text."),
        ("1m per die", "1m", "Cost: 1m per die. Text."),
        ("3m, 1i (+1wp)", "3m, 1i", "Cost: 3m, 1i (+1wp). Text."),
        ("4m or 6m, 1wp", "4m", "Cost: 4m or 6m, 1wp. Text."),
        ("10m, 2xp", "10m", "Cost: 10m, 2xp. Text."),
    ],
)
def test_an_atemi_character_is_whole(tmp_path, typed, cost, note):
    record = {"name": "Test", "cost": typed, "timing": "simple", "duration": "One scene", "body": "Text."}
    sera = actor("atemi-character") | {
        "type": "SolarCharacter",
        "essence": 2,
        "motes_personal_total": 16,
        "motes_peripheral_total": 40,
        "motes_peripheral_current": 30,
        "motes_committed": [{"pool": "peripheral", "motes": 5}],
        "charms": [record],
        "spells": [{"name": "Hail", "cost": "15sm, 1wp"}],
    }
    unit = fielded(tmp_path, sera)
    assert (unit.exalt, unit.motes_left, unit.committed, unit.spells[0].cost) == ("solar", (16, 30), 5, "15sm, 1wp")
    assert unit.charms == (Charm(name="Test", cost=cost, timing="simple", lasts="scene", note=note),)
