"""Templates, and the stat blocks of other tools."""

import pytest

from game.files.catalogue import search
from game.files.templates import delete_template, save_template, templates
from rules.base.errors import BadInput
from rules.systems import NAMES, system_named
from tests.support.battles import act, battle_of
from tests.support.samples import write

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


def test_heroes_are_found_by_having_charms():
    found = [each.name for each in search(templates(EX3), "Charms")]
    assert "Solar Swordsman" in found and "Mortal Captain" not in found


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


def test_deleting_a_template_takes_its_own_comment_and_leaves_the_next_one(own_home):
    path = own_home / "templates" / "ex3.toml"
    path.parent.mkdir()
    first, second, third = (f'# About {name}\n[[unit]]\nname = "{name}"\n' for name in "ABC")
    path.write_text(first + second + third)
    delete_template(system_named("ex3"), "B")
    assert path.read_text() == first + third
