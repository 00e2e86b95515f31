"""The aftermath, and carrying the survivors on."""

from functools import cache
from itertools import pairwise

import pytest
from PIL import Image

from game.files.shipped import shipped
from game.files.templates import templates
from game.session.carry import bring_in, write_next
from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from rules.base.errors import BadInput
from rules.base.schema import keys_of
from rules.play import read_action, resolve
from rules.systems import NAMES, system_named
from rules.views.losses import losses
from rules.views.survivors import survivors
from rules.views.view import view_of
from tests.rules.systems.random_play import skirmish, wander
from tests.support.battle_screen import PLAIN_MAP, write_scenario
from tests.support.battles import act, battle_of
from tests.support.command_line import wartable as wartable

LEGION = {"name": "Dragon", "side": "Legion", "size": 4, "at": [4, 4]}
HERO = {"name": "Ilsabet", "side": "Legion", "exalt": "solar", "at": [2, 9], "leads": ["Dragon"]}
HORDE = {"name": "Horde", "side": "Foe", "size": 3, "at": [14, 4]}
CHIEF = {"name": "Korrag", "side": "Foe", "at": [14, 9]}


@cache
def fought(system):
    session, computer = open_battle(next(each.path for each in shipped() if each.system == system)), ComputerPlayer()
    for _ in range(300):
        if not session.battle.outcome:
            session.history.commit(computer.next_step(session.battle))
    # The dice may leave no survivor with losses to rest from, so one is added.
    session.history.battle = with_mauled_group(session.battle)
    return session


def with_mauled_group(battle):
    battle = act(battle, "add", values={"name": "Latecomers", "side": battle.sides[0].name, "troops": 1000})
    for _ in range(50):
        if fates(battle, "Latecomers") == {"in the ranks": 1000}:
            battle = act(battle, "damage", unit="Latecomers", amount=1)
    return battle


def fates(battle, name):
    unit = next(unit for side in losses(battle) for unit in side.units if unit.name == name)
    return {fate: count for fate, count in unit.fates.items() if count}


def carried(battle, days, name):
    return next((keys for keys in survivors(battle, days).units if keys["name"] == name), None)


def test_the_manual_s_worked_case():
    battle = act(battle_of(LEGION, HORDE), "damage", unit="Dragon", amount=11, rolls=[5])
    assert fates(battle, "Dragon") == {"in the ranks": 200, "dead": 100, "wounded": 120, "scattered": 180}
    assert [carried(battle, days, "Dragon")["troops"] for days in (0, 7, 1000)] == [200, 375, 600]
    battle = act(battle, "aftermath", values={"dead": 100, "recruits": 0})
    assert (fates(battle, "Dragon"), carried(battle, 1000, "Dragon")["troops"]) == (
        {"in the ranks": 200, "dead": 400},
        200,
    )


def test_the_beaten_are_scattered_or_captured_unless_the_storyteller_says():
    battle = act(battle_of(LEGION, HERO, HORDE, CHIEF), "damage_several", units=["Ilsabet", "Korrag"], amount=7)
    battle = act(battle, "edit", unit="Horde", values={"state": "fleeing"})
    assert [fates(battle, name) for name in ("Ilsabet", "Korrag", "Horde")] == [
        {"wounded": 1},
        {"captured": 1},
        {"scattered": 200},
    ]
    assert survivors(battle, 0).left_behind == [("Korrag", "captured")]
    assert [carried(battle, days, "Horde")["troops"] for days in (0, 7)] == [100, 100 + 75 + 4]
    assert [carried(battle, days, "Ilsabet").get("wounds", 0) for days in (0, 4, 14)] == [6, 5, 0]
    battle = act(act(battle, "fate", unit="Korrag", fate="wounded"), "fate", unit="Ilsabet", fate="dead")
    assert (carried(battle, 14, "Korrag")["wounds"], carried(battle, 14, "Ilsabet")) == (5, None)
    assert fates(act(battle, "fate", unit="Korrag"), "Korrag") == {"captured": 1}


def test_those_cut_down_in_a_rout_are_dead():
    battle = act(battle_of(LEGION, HORDE), "edit", unit="Horde", values={"state": "fleeing"})
    assert fates(act(battle, "damage", unit="Horde", amount=3), "Horde") == {"scattered": 140, "dead": 60}


@pytest.mark.parametrize("system", NAMES)
def test_everyone_is_counted_and_rest_never_weakens(system, tmp_path):
    session = fought(system)
    counted = {unit.name: unit for side in losses(session.battle) for unit in side.units}
    assert all(sum(unit.fates.values()) == unit.began and min(unit.fates.values()) >= 0 for unit in counted.values())
    assert any(unit.lost for unit in counted.values() if unit.name != "Latecomers")
    strengths = []
    for days in (0, 3, 30, 3000):
        going = write_next(session, tmp_path / "next.toml", days)
        after = open_battle(tmp_path / "next.toml").battle
        assert {unit.name for unit in after.units.values()} == counted.keys() - dict(going.left_behind).keys()
        assert after.system is session.battle.system and after.seed != session.battle.seed
        assert all(unit.state == "fighting" and unit.group == counted[unit.name].group for unit in after.units.values())
        strengths.append({unit.name: after.system.survivors(unit) for unit in after.units.values()})
        assert after.units == open_battle(tmp_path / "next.toml").battle.units
    for earlier, later in pairwise(strengths):
        assert all(troops <= later[name] <= counted[name].began for name, troops in earlier.items())
    assert strengths[-1] == {name: counted[name].began for name in strengths[-1]} != strengths[0]


@pytest.mark.parametrize("system", NAMES)
def test_an_unharmed_army_comes_through_with_every_trait(system, tmp_path):
    session = open_battle(next(each.path for each in shipped() if each.system == system))
    write_next(session, tmp_path / "next.toml", 0)
    old, new = session.battle, open_battle(tmp_path / "next.toml").battle
    of_the_moment = {"initiative", "tick", "zone"}
    for unit in old.units.values():
        was, now = old.system.status(old, unit), new.system.status(new, new.unit(unit.name))
        assert {key for key in was if was[key] != now[key]} <= of_the_moment, unit.name


@pytest.mark.parametrize("system", NAMES)
def test_a_hero_s_wounds_last_and_then_heal(system):
    hero = {"name": "Sun", "side": "Circle", "player": True}
    battle = battle_of(hero, {"name": "Foe", "side": "Foe", "troops": 100}, system=system)
    battle = act(battle, "damage", unit="Sun", amount=5)
    if system == "many-hands":
        battle = act(battle, "edit", unit="Sun", values={"wounds": 5})
    harm = {"wounds", "casualties", "passing"}
    assert harm & carried(battle, 0, "Sun").keys() and not harm & carried(battle, 30, "Sun").keys()


def test_carry_from_the_command_line(wartable, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Image.new("RGB", (40, 40), "red").save("face.png")
    charm = {"name": "Ember Cut", "cost": "6m, 1wp", "timing": "supplemental", "on": "attack", "double": 9}
    hero = HERO | {"name": 'Il"sa\\bét', "portrait": "face.png", "charms": [charm], "wounds": 4, "personal_spent": 5}
    side = [{"name": "Legion", "colour": "teal", "emblem": "hawk"}]
    path = write_scenario(tmp_path, LEGION, hero, HORDE | {"hidden": True}, side=side, players=["Legion"])
    session = open_battle(path)
    session.run_script([("", read_action(session.battle.system, {"do": "rename", "name": "First"}))])
    session.autosave.write(tmp_path / "first.battle")
    for name in ("plain.tmx", "face.png", "test.toml"):
        (tmp_path / name).unlink()
    wartable("carry first.battle -o out/next.toml --days 2")
    battle, was = open_battle("out/next.toml").battle, session.battle.unit(hero["name"])
    now = battle.unit(hero["name"])
    assert (now.portrait, now.charms, now.leads, now.wounds, now.personal_spent) == (
        was.portrait,
        was.charms,
        was.leads,
        3,
        0,
    )
    assert view_of(battle).heraldry["Legion"] == view_of(session.battle).heraldry["Legion"]
    assert battle.players == ("Legion",) and battle.unit("Horde").hidden and battle.field.width == 24
    assert "--force" in wartable("carry first.battle -o out/next.toml", 2).err
    assert "no side" in wartable("carry first.battle -o b.toml --side Nobody", 2).err
    assert "no such file" in wartable("carry first.battle -o b.toml --map nowhere.tmx", 2).err
    assert "cannot join" in wartable("carry first.battle -o b.toml --into bell-valley", 2).err
    assert not (tmp_path / "b.toml").exists()
    wartable("carry first.battle -o b.toml --side legion --into ford")
    names = [unit["name"] for unit in wartable("status b.toml --json").json["units"]]
    assert names[:2] == ["Dragon", hero["name"]] and "Ashen Horde" in names and "Horde" not in names
    wartable("carry first.battle -o c.toml --map hill-fort")
    assert open_battle("c.toml").map.name == "hill-fort.tmx"


def test_the_units_drawn_on_the_same_map_do_not_come_twice(tmp_path):
    drawn = """<object id="2" name="Guard" class="unit" x="64" y="64"><properties>
    <property name="side" value="Town"/><property name="size" value="2"/></properties></object></objectgroup>"""
    (tmp_path / "town.tmx").write_text(PLAIN_MAP.replace("</objectgroup>", drawn))
    write_next(open_battle(tmp_path / "town.tmx"), tmp_path / "next.toml", 1)
    assert [unit.name for unit in open_battle(tmp_path / "next.toml").battle.units.values()] == ["Guard"]


def test_a_side_is_brought_in_whole_even_if_a_name_is_taken():
    earlier = act(battle_of(LEGION, HERO, HORDE), "heraldry", side="Legion", colour="teal")
    battle = battle_of(HORDE | {"name": "Dragon"}, CHIEF)
    after = resolve(battle, bring_in(battle, earlier, "legion", 0)).battle
    assert after.unit("Ilsabet").leads == (after.unit("Dragon 2").id,) and after.unit("Dragon 2").squares
    assert after.unit("Ilsabet").initiative is not None and after.side("Legion").colour == "teal"
    with pytest.raises(BadInput, match="cannot join"):
        bring_in(battle_of(system="fate"), earlier, "Legion", 0)


@pytest.mark.parametrize("system", NAMES)
def test_any_position_of_aimless_play_can_be_carried_on(system, tmp_path):
    session = open_battle(write_scenario(tmp_path, system=system))
    for seed in range(1, 5):
        for number, (battle, _, _) in enumerate(list(wander(skirmish(system, seed), seed, 60))[::12]):
            session.history.battle = battle
            if going := survivors(battle, number).units:
                write_next(session, tmp_path / "next.toml", number)
                after = open_battle(tmp_path / "next.toml").battle
                assert [(unit.name, unit.state) for unit in after.units.values()] == [
                    (keys["name"], "fighting") for keys in going
                ]


@pytest.mark.parametrize("system", NAMES)
def test_every_template_keeps_its_keys(system, tmp_path):
    (tmp_path / "wide.tmx").write_text(PLAIN_MAP.replace('width="24" height="16"', 'width="90" height="90"'))
    units = [{"name": each.name, "side": "All", "template": each.name} for each in templates(system_named(system))]
    session = open_battle(write_scenario(tmp_path, *units, system=system, map="wide.tmx", begin=False))
    write_next(session, tmp_path / "next.toml", 0, begin=False)
    after = open_battle(tmp_path / "next.toml").battle
    assert list(map(keys_of, after.units.values())) == [
        keys_of(unit) | {"stance": "attack"} for unit in session.battle.units.values()
    ]


def test_a_side_that_the_computer_finished_for_comes_back_to_the_table(tmp_path):
    session = open_battle(write_scenario(tmp_path, LEGION | {"computer": True}, HORDE))
    assert [keys.get("computer") for keys in survivors(session.battle, 0).units] == [None, None]


@pytest.mark.parametrize("path", [each.path for each in shipped()], ids=lambda path: path.stem)
def test_on_the_same_map_everyone_stands_where_they_began(path, tmp_path):
    session = open_battle(path)
    write_next(session, tmp_path / "next.toml", 0, begin=False)
    after = open_battle(tmp_path / "next.toml").battle
    began = {unit.name: unit.at for unit in session.battle.on_field() if not unit.attached}
    assert {name: after.unit(name).at for name in began} == began


def test_survivors_go_back_to_where_they_were_deployed_but_only_on_the_same_map(tmp_path):
    session = open_battle(write_scenario(tmp_path, LEGION, HORDE, begin=False))
    for keys in ({"to": [12, 11]}, None, {"to": [5, 5]}):
        action = {"do": "place", "unit": "Dragon", **keys} if keys else {"do": "begin"}
        session.submit(read_action(session.battle.system, action))
    write_next(session, tmp_path / "next.toml", 0, ["Legion"])
    assert open_battle(tmp_path / "next.toml").battle.unit("Dragon").at == (12, 11)
    (tmp_path / "other.tmx").write_text(PLAIN_MAP)
    write_next(session, tmp_path / "far.toml", 0, ["Legion"], tmp_path / "other.tmx")
    assert "\nat = " not in (tmp_path / "far.toml").read_text()
