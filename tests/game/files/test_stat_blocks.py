"""Stat blocks from Foundry VTT and Lot-Casting Atemi. Those in `actors/` follow the tools' schemas."""

import json
from pathlib import Path

import pytest

from game.files.stat_blocks import read_stat_blocks
from rules.base.errors import BadInput
from rules.systems import system_named
from rules.systems.ex3 import traits
from tests.support.battles import battle_of
from tests.support.samples import ATEMI, FOUNDRY, write

EX3 = system_named("ex3")


def imported(tmp_path, block):
    (found,) = read_stat_blocks(write(tmp_path / "block.json", block), EX3)
    return found


def actor(name):
    return json.loads((Path(__file__).parent / "actors" / f"{name}.json").read_text("utf-8"))


def fielded(tmp_path, block):
    return battle_of(imported(tmp_path, block).keys | {"side": "A"}).unit(block["name"])


def foundry(items=FOUNDRY["items"], **system):
    return FOUNDRY | {"system": FOUNDRY["system"] | system, "items": items}


def weapon(name, kind, *tags, **system):
    numbers = {"witheringaccuracy": 8, "witheringdamage": 10, "traits": {"weapontags": {"value": list(tags)}}}
    return {"name": name, "type": "weapon", "system": {"weapontype": kind} | numbers | system}


def test_a_foundry_battle_group(tmp_path):
    block = imported(tmp_path, FOUNDRY)
    assert block.keys == {
        "name": "Salt Pikes",
        "size": 3,
        "drill": "elite",
        "might": 1,
        "health": 8,
        "defense": 4,
        "parry": 4,
        "evasion": 2,
        "charms": [{"name": "Wall of Points", "cost": "2m", "timing": "supplemental"}],
        "soak": 9,
        "hardness": 0,
        "willpower": 5,
        "join_battle": 6,
        "movement": 4,
        "command": 3,
        "attacks": [
            {"name": "Pike", "kind": "melee", "pool": 8, "damage": 13, "minimum": 2, "accuracy": 0},
            {"name": "Bow", "kind": "archery", "pool": 7, "damage": 10, "accuracy": 0},
        ],
    }
    assert block.unused == ("the effect of Wall of Points",)


def test_a_foundry_individual_has_all_its_health_levels_and_no_size(tmp_path):
    block = imported(tmp_path, foundry(battlegroup=False))
    assert (block.keys["health"], "size" in block.keys) == (11, False)


@pytest.mark.parametrize(
    ("name", "attacks"),
    [
        ("foundry-bolt", [("Ember Bolt", "thrown", None)]),
        ("foundry-range", [("Horn Bow", "archery", "long"), ("Dart", "thrown", "medium")]),
        ("foundry-siege", [("Stone Thrower", "siege", "long")]),
        ("foundry-grapple", [("Club", "melee", None)]),
        ("atemi-thrown", [("Javelin", "thrown", "medium")]),
    ],
)
def test_the_kind_and_range_of_each_attack(tmp_path, name, attacks):
    assert [(each.name, each.kind, each.range) for each in fielded(tmp_path, actor(name)).attacks] == attacks


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("foundry-grapple", {"control": 8}),
        ("foundry-willpower", {"willpower": 7}),
        ("atemi-thrown", {"control": 9, "command": 9}),
        ("atemi-character", {"player": True, "defense": 6, "soak": 15, "hardness": 10, "join_battle": 9}),
    ],
)
def test_traits(tmp_path, name, keys):
    assert imported(tmp_path, actor(name)).keys.items() >= keys.items()


@pytest.mark.parametrize(("name", "dice"), [("foundry-decisive", 10), ("foundry-range", 11), ("foundry-siege", 4)])
def test_a_foundry_npc_rolls_its_whole_pool_for_a_decisive_attack(tmp_path, name, dice):
    battle = battle_of(imported(tmp_path, actor(name)).keys | {"side": "A"})
    (unit,) = battle.units.values()
    assert traits.attack_pool(battle, unit, unit.attacks[0], decisive=True).total == dice


def test_foundry_tags_mounts_and_named_pools(tmp_path):
    items = [
        weapon("Sheathed", "melee", "brawl", equipped=False),
        weapon("Spear", "melee", "reaching", "thrown", "short"),
        weapon("Sling", "thrown", tags="Bashing, Thrown (Long)"),
        {"name": "Strategy", "type": "action", "system": {"value": 7}},
    ]
    unit = fielded(tmp_path, foundry(items, mount={"mounted": True}))
    assert (unit.mounted, unit.strategy) == (True, 7)
    assert [(each.kind, each.range, each.reaching) for each in unit.attacks] == [
        ("melee", None, True),
        ("thrown", "long", False),
        ("brawl", None, False),
    ]


def test_damage_comes_along(tmp_path):
    health = FOUNDRY["system"]["health"] | {"bashing": 1, "lethal": "2", "aggravated": 1}
    assert fielded(tmp_path, foundry(health=health)).magnitude == 8 + 3 - 4
    assert fielded(tmp_path, foundry(health=health, battlegroup=False)).wounds == 4
    assert fielded(tmp_path, actor("atemi-character") | {"damage_lethal": 2}).wounds == 2
    slain = imported(tmp_path, actor("atemi-character") | {"damage_lethal": 7})
    assert slain.unused == ("health (0 does not fit its track of 7)",)


def test_a_foundry_character_adds_its_ratings_to_its_weapons(tmp_path):
    def rated(**ratings):
        return {name: {"value": dots} for name, dots in ratings.items()}

    system = {
        "parry": {"value": 5},
        "attributes": rated(strength=3, dexterity=4, wits=2, charisma=2, appearance=4, intelligence=3),
        "abilities": rated(archery=5, awareness=3, athletics=2, war=1, brawl=0),
    }
    items = [
        weapon("Bow", "ranged", "long", witheringaccuracy=4, witheringdamage=7, ability="archery"),
        weapon("Fan", "melee", ability="a style of her own"),
        {"name": "Mail", "type": "armor", "system": {"equipped": True, "penalty": 1}},
    ]
    block = {"name": "Ysolt", "type": "character", "system": system, "items": items}
    unit = fielded(tmp_path, block)
    assert (unit.player, unit.join_battle, unit.movement, unit.command, unit.control) == (True, 5, 5, 5, 3)
    assert [(each.dice, each.accuracy_dice, each.raw) for each in unit.attacks] == [(13, 4, 10)]
    assert imported(tmp_path, block).unused == ("weapon Fan",)


def test_only_what_would_change_play_is_named_as_not_used(tmp_path):
    idle = {
        "biography": "<p>Raised on the salt pans.</p>",
        "details": {"exalt": "other", "color": "#000000"},
        "motes": {"personal": {"value": 0, "max": 0}},
        "baseinitiative": {"value": "3"},
        "sizecategory": "standard",
        "warstrider": {"equipped": False, "soak": {"value": 0}},
        "settings": {"editmode": True},
    }
    items = [weapon("Pike", "melee", "lethal", "twohanded"), {"name": "Home", "type": "intimacy"}]
    assert imported(tmp_path, foundry(items, **idle)).unused == ()
    busy = idle | {"motes": {"personal": {"max": 13}}, "sizecategory": "tiny"}
    items = [weapon("Pike", "melee", "piercing", "slow"), weapon("Grapple", "melee", witheringdamage=0)]
    assert imported(tmp_path, foundry(items, **busy)).unused == (
        "Grapple, which does no damage",
        "size category",
        "slow on Pike",
    )
    powers = {"qc_charms": [{"name": "Hail"}], "spells": [3, 4], "description": "Lean.", "senses": 4}
    assert imported(tmp_path, ATEMI | powers).unused == ("spells", "the effect of Hail")


def test_a_lot_casting_atemi_battle_group(tmp_path):
    unit = fielded(tmp_path, ATEMI)
    assert (unit.size, unit.drill, unit.defense, unit.magnitude, unit.full_magnitude) == (2, "poor", 3, 5, 12)
    assert [(each.style, each.range, each.pool) for each in unit.attacks] == [
        ("thrown", "medium", 8),
        ("melee", None, 6),
    ]


@pytest.mark.parametrize(
    ("reach", "tag", "style", "farthest"),
    [
        ("close", "archery (long)", "archery", "long"),
        ("close", "thrown (short)", "melee", None),
        ("short", "Thrown (Medium)", "thrown", "short"),
        ("extreme", "siege (extreme)", "siege", "extreme"),
        ("medium", "elemental bolt", "thrown", "medium"),
    ],
)
def test_atemi_tags_carry_a_range(tmp_path, reach, tag, style, farthest):
    (attack,) = fielded(tmp_path, ATEMI | {"qc_attacks": [{"range": reach, "tags": [tag]}]}).attacks
    assert (attack.style, attack.range) == (style, farthest)


def test_an_atemi_character_has_its_weapons_and_the_better_defense(tmp_path):
    weapons = [
        {"name": "Bow", "weight": "light", "ability": "archery", "tags": ["archery (long)"]},
        {"name": "Staff", "weight": "heavy", "ability": "martial arts (Reed Wind)", "bonus_damage": 1},
    ]
    sera = actor("atemi-character") | {"attr_strength": 2, "abil_archery": 3, "weapons": weapons}
    sera |= {"abil_martial_arts": [{"style": "Reed Wind", "rating": 2}], "abil_dodge": 4}
    unit = fielded(tmp_path, sera)
    assert [(each.style, each.dice, each.raw) for each in unit.attacks] == [
        ("archery", 12, 9),
        ("melee", 7, 14),
    ]
    assert unit.defense == 3  # Parry 4 - 1, and Evasion 5 - 2
    bare = fielded(tmp_path, sera | {"armor_weight": "unarmored", "bonus_soak": 1})
    assert (bare.defense, bare.soak, bare.hardness) == (5, 5, 0)


def test_a_magnitude_that_does_not_fit_is_told(tmp_path):
    block = imported(tmp_path, ATEMI | {"magnitude": 40})
    assert "magnitude (40 does not fit its track of 12)" in block.unused


@pytest.mark.parametrize(
    ("block", "message"),
    [
        ({"name": "Goblin", "type": "npc", "system": {"abilities": {}}}, "not an Exalted 3e actor"),
        (ATEMI | {"soak": "lots"}, 'soak: "lots" is not a number'),
        ([ATEMI, ATEMI | {"size": 9}], 'stat block 2: size: "9" is outside 0 to 5'),
        (FOUNDRY | {"items": [3]}, r"items\[0\]: it should be an object"),
        ('{\n"name": }', "line 2, column 9"),
    ],
)
def test_a_mistake_in_a_stat_block_is_placed(tmp_path, block, message):
    with pytest.raises(BadInput, match=rf"block\.json: .*{message}"):
        imported(tmp_path, block)


def with_stops(value, key=""):
    if isinstance(value, dict):
        return {key: with_stops(each, key) for key, each in value.items()}
    if isinstance(value, list):
        return [with_stops(each, key) for each in value]
    keywords = ("type", "exalt", "excellency", "ability", "attr", "attribute", "weight", "armor_weight", "weapontype")
    return f"{value}." if key in (*keywords, "range", "timing", "pool") and isinstance(value, str) and value else value


@pytest.mark.parametrize("path", sorted((Path(__file__).parent / "actors").glob("*.json")), ids=lambda path: path.stem)
def test_a_stray_full_stop_on_a_keyword_changes_nothing(tmp_path, path):
    assert imported(tmp_path, with_stops(actor(path.stem))) == imported(tmp_path, actor(path.stem))


def test_a_misspelt_kind_of_exalt_or_armour_is_named(tmp_path):
    block = imported(tmp_path, actor("atemi-character") | {"type": "SloarCharacter", "armor_weight": "hevy"})
    assert {'the kind of Exalt "sloarcharacter"', 'the armour "hevy"'} <= set(block.unused)
    assert imported(tmp_path, actor("atemi-character") | {"type": "SolarCharactr"}).keys["exalt"] == "solar"


def test_a_stray_full_stop_makes_no_new_side_and_loses_no_name():
    hero = {"name": "Sera", "side": "Legion", "leads": ["Spears."]}
    battle = battle_of(hero, {"name": "Spears", "side": "Legion.", "troops": 50, "drill": "elite."})
    assert [side.name for side in battle.sides] == ["Legion"]
    assert (battle.unit("Sera").leads, battle.unit("Spears").drill) == (("#spears",), "elite")
