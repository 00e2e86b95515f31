from base64 import b64decode
from io import BytesIO

import pytest
from PIL import Image

from game.files.shipped import own_scenarios, shipped
from game.session.opening import open_battle
from rules.base.errors import BadInput
from tests.support.samples import SCENARIO, opened_scenario, state, write, write_map, write_scenario

BARE = 'map = "crossing.tmx"\n'
SCOUT = '[[unit]]\nname = "Scout"\nside = "A"\n'


def test_a_scenario_opens_with_battle_joined(tmp_path):
    opened = opened_scenario(tmp_path)
    battle = opened.battle
    assert (battle.name, battle.seed, battle.players, battle.round) == ("The Crossing", 7, ("Legion",), 1)
    assert battle.units[battle.turn].name == "Third Dragon"
    assert battle.unit("third dragon").squares == ((3, 3), (4, 3))
    assert opened.history.at(0).deploying


def test_only_the_map_and_each_units_name_and_side_are_needed(tmp_path):
    battle = opened_scenario(tmp_path, BARE + SCOUT).battle
    assert (battle.name, battle.system.name, len(battle.unit("scout").squares)) == ("crossing", "ex3", 1)


@pytest.mark.parametrize(
    "typed",
    [
        "\ufeff" + SCENARIO.replace("\n", "\r\n"),
        SCENARIO.replace("[[unit]]", "[[Unit]]", 1).replace("size", "SIZE").replace("poor", "Poor"),
        SCENARIO.replace("perfect_morale = false", "Perfect-Morale = False  # TRUE"),
        SCENARIO.replace(" = ", "\xa0=\xa0").replace("\n", "\r"),
        SCENARIO.replace("crossing.tmx", ".\\CROSSING.TMX"),
        SCENARIO.replace("crossing.tmx", "fields\\\\..\\\\crossing.tmx"),
        SCENARIO.replace("crossing.tmx", "fields\\..\\crossing.tmx"),
        SCENARIO.replace("size = 3", 'size = " 3 "').replace("[3, 3]", '"3, 3"'),
        SCENARIO.replace('["Legion"]', '"legion"'),
        SCENARIO.replace(
            'attacks = [{ name = "Spear", pool = 7, damage = 12 }]',
            '[[Unit.Attacks]]\nname = "Spear"\npool = 7\ndamage = 12',
        ),
    ],
)
def test_it_reads_the_same_however_it_was_typed(tmp_path, typed):
    assert state(opened_scenario(tmp_path, typed).battle) == state(opened_scenario(tmp_path).battle)


def test_text_is_kept_exactly(tmp_path):
    words = 'It is True.\n[[Unit]]\nmap = "a" v1.2.3.4.5.6.7.8.9'
    assert opened_scenario(tmp_path, f'{BARE}description = """{words}"""').battle.description == words


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("seed", "seeed", 'line 3: unknown key "seeed". Did you mean "seed"?'),
        ("soak = 6", "saok = 6", 'line 30: unit "Ashen Horde": unknown key "saok". Did you mean "soak"?'),
        ('"poor"', '"pore"', 'line 28: unit "Ashen Horde": drill: "pore" is not known. Did you mean "poor"?'),
        ("pool = 7", "pool = 201", 'line 15: unit "Third Dragon": attacks: number 1: pool: "201" is outside'),
        ("Ashen Horde", "third dragon", 'line 23: unit "third dragon": another unit has this name'),
        ("[5, 3]", "[7, 0]", 'line 27: unit "Ashen Horde": at: [7, 0] is impassable'),
        ("[5, 3]", "[50, 3]", 'line 27: unit "Ashen Horde": at: [50, 3] is off the map'),
        ('side = "Horde"', "", 'line 23: unit "Ashen Horde": "side" is missing'),
        ('["Legion"]', '["Legoin"]', 'line 4: players: There is no side "Legoin". Did you mean "Legion"?'),
        ("seed = 7", 'system = "ex4"', 'line 3: system: "ex4" is not a rule set'),
        ("soak = 6", 'notes = "slow, soak = low"\nsoak = -1', 'line 31: unit "Ashen Horde": soak: "-1"'),
        (
            "initiative = 4",
            "modifiers = [\n{ amount = 1 },\n{ amount = 999 },\n]",
            'line 33: unit "Ashen Horde": modifiers: number 2: amount',
        ),
        (
            "initiative = 4",
            "[[unit.modifiers]]\namount = 1\n[[unit.modifiers]]\namount = true",
            'line 34: unit "Ashen Horde": modifiers: number 2: amount',
        ),
        ("crossing.tmx", "lost.tmx", "line 2: map: "),
        ('"poor"', "poor", "line 28: Invalid value. Text needs quotes"),
        ('"poor"', "“poor”", "line 28: Invalid value. Use straight quotes"),
        ("soak = 6", "soak = 6\nSoak = 7", '"soak" is given twice'),
        (
            'drill = "poor"',
            'template = "militai"',
            'line 28: unit "Ashen Horde": template: there is no template',
        ),
        (
            'drill = "poor"',
            'portrait = "gone.png"',
            'line 28: unit "Ashen Horde": portrait: gone.png: there is no',
        ),
        ('["Legion"]\n', '[]\n[stratagem]\nname = "fort"\nside = "Legion"', "line 5: stratagem: "),
        (
            '["Legion"]\n',
            '[]\n[[victory]]\nside = "Legion"\nkind = "hodl"',
            "line 7: victory: number 1: kind",
        ),
        ('["Legion"]\n', "[]\n[settings]\nspeed = 3", 'line 6: settings: unknown key "speed"'),
        ("seed = 7", "seed = " + "[" * 5000, "nested too deeply"),
        ("seed = 7", "a." * 50_000 + "a = 1", "line 3: it is nested too deeply"),
        ("seed = 7", "[" + "a." * 50_000 + "a]", "line 3: it is nested too deeply"),
        ("seed = 7", "unit = [" + '{ name = "a", side = "b" },' * 5000, "there are 5,000 units"),
        ("seed = 7", "seed = " + "9" * 5000, "far too long"),
        ("initiative = 4", SCOUT * 2000, "there are 2,003 units. The limit is 2,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_mistake_names_the_file_the_line_and_the_cause(tmp_path, old, new, message):
    with pytest.raises(BadInput) as raised:
        opened_scenario(tmp_path, SCENARIO.replace(old, new))
    assert str(raised.value).startswith(str(tmp_path / "crossing.toml"))
    assert message in str(raised.value)


def test_description_fog_stratagem_and_victory(tmp_path):
    extra = (
        '[stratagem]\nname = "Fortifications"\nside = "legion"\n'
        '[[victory]]\nside = "legion"\nkind = "protect"\nunit = "ILSABÉT"\n'
    )
    battle = opened_scenario(tmp_path, f'description = "Hold."\nfog = "sight"\n{SCENARIO}{extra}').battle
    assert (battle.description, battle.fog.mode, battle.stratagem.side) == ("Hold.", "sight", "Legion")
    assert [(goal.kind, battle.units[goal.unit].name) for goal in battle.goals] == [("protect", "Ilsabét")]


def test_a_units_own_keys_outrank_its_templates(tmp_path):
    scout = opened_scenario(tmp_path, f'{BARE}{SCOUT}Template = "legion foot"\nSoak = 2\ntroops = 50').battle
    unit = scout.unit("Scout")
    assert (unit.soak, unit.defense, unit.size, unit.troops) == (2, 4, 2, 50)


def test_a_portrait_is_kept_small_inside_the_unit(tmp_path):
    (tmp_path / "faces").mkdir()
    Image.new("RGB", (600, 900), "red").save(tmp_path / "faces" / "Nadia.png")
    unit = opened_scenario(tmp_path, f'{BARE}{SCOUT}portrait = "faces\\nadia.png"').battle.unit("Scout")
    assert Image.open(BytesIO(b64decode(unit.portrait))).size == (192, 192)


def unit_object(name, x, y, **keys):
    properties = "".join(f'<property name="{key}" value="{value}"/>' for key, value in keys.items())
    return (
        f'<object id="{x}" name="{name}" type="unit" x="{x * 8 + 4}" y="{y * 8 + 4}">'
        f"<properties>{properties}</properties><point/></object>"
    )


def test_a_map_alone_is_a_whole_battle(tmp_path):
    objects = unit_object("Pikes", 2, 3, Side="A", template="Militia") + unit_object("Orm", 12, 3, side="B")
    path = write_map(tmp_path / "alone.tmx", objects=objects, properties='<property name="Seed" value="4"/>')
    battle = open_battle(path).battle
    assert [(u.name, u.at, u.size) for u in battle.units.values()] == [
        ("Pikes", (2, 3), 3),
        ("Orm", (12, 3), 0),
    ]
    assert (battle.seed, battle.round) == (4, 1)


def test_a_map_with_no_units_waits_for_them_under_the_chosen_rules(tmp_path):
    battle = open_battle(write_map(tmp_path / "empty.tmx"), system="Fate").battle
    assert (battle.deploying, battle.system.name) == (True, "fate")


def test_a_maps_units_join_the_scenarios_and_answer_for_their_own_mistakes(tmp_path):
    path = write_scenario(tmp_path)
    write_map(tmp_path / "crossing.tmx", objects=unit_object("Orm", 12, 3, side="horde"))
    assert open_battle(path).battle.unit("Orm").side == "Horde"
    write_map(tmp_path / "crossing.tmx", objects=unit_object("Orm", 12, 3, side="Horde", sise=2))
    with pytest.raises(BadInput, match=r'crossing\.toml: crossing\.tmx: .*Orm.*Did you mean "size"'):
        open_battle(path)


@pytest.mark.parametrize("name", [None, "ford", "FORD.toml", "the ford"])
def test_a_shipped_scenario_by_file_name_or_title(name):
    assert open_battle(name).origin == shipped()[0].path


@pytest.mark.parametrize("scenario", shipped(), ids=lambda each: each.path.stem)
def test_every_shipped_scenario_opens_as_it_is_listed(scenario):
    opened = open_battle(scenario.title)
    assert (opened.battle.name, opened.battle.system.name) == (scenario.title, scenario.system)
    assert len(opened.battle.sides) > 1
    assert not opened.map.warnings


def test_a_file_that_is_there_outranks_a_shipped_name(tmp_path, monkeypatch):
    write_scenario(tmp_path).rename(tmp_path / "ford.toml")
    monkeypatch.chdir(tmp_path)
    assert open_battle("ford.toml").battle.name == "The Crossing"


def test_other_files_are_told_what_opens(tmp_path):
    write_scenario(tmp_path)
    with pytest.raises(BadInput, match=r'Did you mean "crossing\.toml"'):
        open_battle(tmp_path / "crosing.toml")
    with pytest.raises(BadInput, match="Wartable opens a map"):
        open_battle(write(tmp_path / "notes.txt", "hello"))
    with pytest.raises(BadInput, match="folder"):
        open_battle(tmp_path)


def test_a_portrait_in_sixteen_bits_keeps_its_grey(tmp_path):
    Image.new("I;16", (50, 50), 0x4040).save(tmp_path / "grey.png")
    unit = opened_scenario(tmp_path, f'{BARE}{SCOUT}portrait = "grey.png"').battle.unit("Scout")
    assert Image.open(BytesIO(b64decode(unit.portrait))).getpixel((5, 5)) == pytest.approx((64,) * 3, abs=2)


def test_a_prepared_scenario_is_offered_if_it_would_open(own_home):
    (own_home / "maps").mkdir(parents=True)
    write(own_home / "maps" / "siege.toml", 'name\xa0= "Siege"\nmap = "maps\\x.tmx"\n' + SCOUT)
    assert [each.title for each in own_scenarios(4)] == ["Siege"]
