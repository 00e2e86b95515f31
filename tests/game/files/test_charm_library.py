"""The library of Charms and spells, and the heroes who name them."""

import pytest

from game.files.action_files import read_actions
from game.files.catalogue import search
from game.files.charms import CharmLibrary
from game.files.kinds import WouldReplace
from game.files.templates import Library, templates
from rules.base.errors import BadInput, Refusal
from rules.base.schema import form_of
from rules.systems import system_named
from rules.systems.ex3.charm import Charm
from rules.systems.ex3.spell import Spell
from tests.support.battles import battle_of
from tests.support.samples import write

EX3 = system_named("ex3")
LIBRARY = CharmLibrary(EX3)
CHARMS, SPELLS = LIBRARY.catalogue("charms"), LIBRARY.catalogue("spells")
EMBER_CUT = Charm(name="Ember Cut", cost="6m, 1wp", on="attack", double=9, reroll=(1,), damage=3)


def hero(**keys):
    return battle_of(Library(EX3).filled({"name": "Hero", "side": "A"} | keys)).unit("Hero")


def test_the_library_shows_every_effect_and_heroes_use_all_of_it():
    charms, spells = CHARMS.all(), SPELLS.all()
    heroes = [each.keys for each in templates(EX3) if "charms" in each.keys]
    assert len(charms) >= 40 and len(spells) >= 8 and len(heroes) >= 16
    shown = {key for each in (*charms, *spells) for key in each.keys}
    assert {entry.key for entry in form_of(Spell)} - shown <= {"note", "uncapped"}
    used = {each["name"] for keys in heroes for each in (*keys["charms"], *keys.get("spells", ()))}
    assert used == {each.name for each in (*charms, *spells)}


@pytest.mark.parametrize("typed", [["Ember Cut"], " ember  CUT", '["ember-cut"]'])
def test_a_named_charm_is_held_whole(typed):
    assert hero(Charms=typed).charms == (EMBER_CUT,)


def test_names_and_whole_charms_mix():
    unit = hero(charms=[{"name": "Mine", "dice": 1}, "Ember Cut"], spells=["Glass Storm"])
    assert unit.charms == (Charm(name="Mine", dice=1), EMBER_CUT)
    assert (unit.spells[0].area, unit.spells[0].damage) == ("line", 9)


def test_an_edit_in_a_script_can_name_a_charm(tmp_path):
    path = write(tmp_path / "a.jsonl", '{"do": "edit", "unit": "Hero", "values": {"charms": ["Ember Cut"]}}')
    assert read_actions(EX3, path)[0][1].values["charms"][0]["double"] == 9


def test_an_unknown_name_gets_the_nearest():
    with pytest.raises(BadInput, match=r'charms: number 2: the library has no Charm "Embr Cut".*Ember Cut'):
        hero(charms=["Basalt Hide", "Embr Cut"])


def test_search_reads_effects():
    assert "Basalt Hide" in [each.name for each in search(LIBRARY.all("charms"), "soak scene")]
    assert [each.name for each in search(LIBRARY.all("spells"), "line wide")] == ["Glass Storm"]


def test_the_storytellers_own_come_first_and_are_never_replaced_unasked(own_home):
    mine = Charm(name="ember cut", cost="1m", dice=2)
    LIBRARY.save(mine)
    LIBRARY.save(mine)
    LIBRARY.save(Spell(name="Ember Cut", damage=4))
    with pytest.raises(WouldReplace, match='Charm called "ember cut"'):
        LIBRARY.save(EMBER_CUT)
    assert hero(charms=["Ember Cut"]).charms == (mine,)
    LIBRARY.save(Charm(name="Ember Cut", dice=3), force=True)
    assert [each.keys for each in CHARMS.own()] == [{"name": "Ember Cut", "dice": 3}]
    LIBRARY.delete("charms", "EMBER CUT")
    assert hero(charms=["Ember Cut"]).charms == (EMBER_CUT,)
    assert [each.name for each in SPELLS.own()] == ["Ember Cut"]


def test_a_charm_that_a_template_names_is_not_deleted(own_home):
    LIBRARY.save(Charm(name="Mine", dice=2))
    write(own_home / "templates" / "ex3.toml", '[[unit]]\nname = "Ace"\ncharms = ["mine"]\n')
    with pytest.raises(Refusal, match='"Ace" uses Mine'):
        LIBRARY.delete("charms", "Mine")
    assert hero(template="Ace").charms[0].dice == 2


def test_a_broken_file_of_charms_is_named_and_never_overwritten(own_home):
    (own_home / "templates").mkdir()
    typed = '[[charm]]\nname = "Odd"\ncost = "five"\n'
    path = write(own_home / "templates" / "ex3-charms.toml", typed)
    with pytest.raises(BadInput, match=r"ex3-charms\.toml: line 3: .*not a cost"):
        LIBRARY.save(EMBER_CUT)
    assert path.read_text() == typed
