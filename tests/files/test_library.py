"""Templates, and the stat blocks of other tools."""

import pytest

from game.files.statblocks import read_stat_blocks
from game.files.templates import delete_template, save_template, search, templates
from rules.errors import BadInput
from rules.systems import NAMES, system_named
from tests.battles import act, battle_of
from tests.samples import ATEMI, FOUNDRY, write

EX3 = system_named("ex3")


@pytest.mark.parametrize("name", NAMES)
def test_every_template_can_take_the_field(name):
    library = templates(system_named(name))
    assert len(library) >= (20 if name == "ex3" else 1)
    for template in library:
        battle = battle_of(template.keys | {"side": "A"}, system=name, picture=("." * 40 + "\n") * 40)
        assert template.description
        assert battle.unit(template.name).squares


def test_search_reads_descriptions_but_puts_names_first():
    found = [each.name for each in search(templates(EX3), " CAVALRY ")]
    assert found == ["Light Cavalry", "Heavy Cavalry", "Pike Block", "Horse Archers"]


def test_a_saved_template_is_the_unit_as_it_began(own_home):
    pikes = {
        "name": 'Salt "Pikes"',
        "side": "A",
        "size": 4,
        "soak": 9,
        "attacks": [{"name": "Pike", "pool": 8}],
    }
    battle = act(battle_of(pikes), "damage", unit=pikes["name"], amount=13, rolls=[9])
    assert battle.unit(pikes["name"]).size == 3
    save_template(EX3, battle.unit(pikes["name"]), "Ours.")
    saved = templates(EX3)[0]
    fresh = battle_of(saved.keys | {"side": "B"}).unit(pikes["name"])
    assert (saved.own, saved.description) == (True, "Ours.")
    assert (fresh.size, fresh.magnitude, fresh.soak, fresh.attacks[0].pool) == (4, 11, 9, 8)


def test_saving_and_deleting_keep_the_rest_of_the_file(own_home):
    (own_home / "templates").mkdir()
    path = write(own_home / "templates" / "ex3.toml", '# my notes\n[[Unit]]\nName = "Militia"\nsize = 1\n')
    scout = battle_of({"name": "Scout", "side": "A"}).unit("Scout")
    save_template(EX3, scout)
    save_template(EX3, scout, "Again.", force=True)
    assert [(each.name, each.description) for each in templates(EX3) if each.own] == [
        ("Militia", ""),
        ("Scout", "Again."),
    ]
    assert [each.keys["size"] for each in templates(EX3) if each.name == "Militia"] == [1]
    delete_template(EX3, "scout")
    assert [each.name for each in templates(EX3) if each.own] == ["Militia"]
    assert "# my notes" in path.read_text()


def test_a_broken_file_of_templates_is_named_and_never_overwritten(own_home):
    (own_home / "templates").mkdir()
    typed = '[[unit]]\nname = "Loop"\ntemplate = "Loop"\n'
    path = write(own_home / "templates" / "ex3.toml", typed)
    with pytest.raises(BadInput, match=r'ex3\.toml: line 3: unknown key "template"'):
        delete_template(EX3, "Loop")
    assert path.read_text() == typed


def imported(tmp_path, block):
    (found,) = read_stat_blocks(write(tmp_path / "block.json", block), EX3)
    return found


def test_a_foundry_battle_group(tmp_path):
    block = imported(tmp_path, FOUNDRY)
    assert block.keys == {
        "name": "Salt Pikes",
        "size": 3,
        "drill": "elite",
        "might": 1,
        "health": 8,
        "defense": 4,
        "soak": 9,
        "hardness": 0,
        "willpower": 5,
        "join_battle": 6,
        "movement": 4,
        "command": 3,
        "attacks": [
            {"name": "Pike", "kind": "melee", "pool": 8, "damage": 13, "minimum": 2},
            {"name": "Bow", "kind": "archery", "range": "long", "pool": 7, "damage": 10},
        ],
    }
    assert block.unused == (
        *("charm Wall of Points", "img", "system.health.levels.inc", "system.health.levels.one"),
        *("system.resolve", "system.willpower.max"),
    )


def test_a_foundry_individual_has_all_its_health_levels_and_no_size(tmp_path):
    block = imported(tmp_path, FOUNDRY | {"system": FOUNDRY["system"] | {"battlegroup": False}})
    assert (block.keys["health"], "size" in block.keys, "system.size" in block.unused) == (11, False, True)


def test_a_foundry_character_is_left_to_its_player(tmp_path):
    block = imported(tmp_path, FOUNDRY | {"type": "character"})
    assert (block.keys["player"], "attacks" in block.keys, "weapon Pike" in block.unused) == (
        True,
        False,
        True,
    )


def test_a_lot_casting_atemi_battle_group(tmp_path):
    block = imported(tmp_path, ATEMI)
    unit = battle_of(block.keys | {"side": "A"}).unit("Reed Slingers")
    assert (unit.size, unit.drill, unit.defense, unit.magnitude, unit.full_magnitude) == (2, "poor", 3, 5, 12)
    assert [(each.style, each.range, each.pool) for each in unit.attacks] == [
        ("thrown", "medium", 8),
        ("melee", None, 6),
    ]
    assert block.unused == ("guile", "qc_attacks[1].tags")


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
