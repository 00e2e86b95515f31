"""Night and weather. The numbers are those of the table in docs/events.md."""

import re
from random import Random

import pytest

from game.files.templates import Library, templates
from rules.base.errors import BadInput, Refusal
from rules.mechanics import fog, ranges
from rules.play import read_action
from rules.systems import NAMES, system_named
from rules.systems.large_scale.pools import firepower
from rules.views.encoding import encode_for_players
from rules.views.view import view_of
from tests.support.battles import act, battle_of, step_of

WATCH = {"name": "Watch", "side": "Legion", "at": [2, 8]}
RAIDER = {"name": "Raider", "side": "Horde", "at": [12, 8]}


def at_night(*units, **keys):
    return act(act(battle_of(*units, **keys), "sky", light="night"), "fog", mode="sight")


def sees(battle, a="Watch", b="Raider"):
    return ranges.sees(battle, battle.unit(a), battle.unit(b))


@pytest.mark.parametrize("keys, sight", [({"light": "dusk"}, 12), ({"light": "night"}, 4), ({"weather": "rain"}, 16),
                                         ({"weather": "mist", "light": "dusk"}, 5), ({"weather": "snow"}, 10),
                                         ({"light": "night", "effects": {"Night": {"Sight": 7}}}, 7)])  # fmt: skip
def test_sight_ends_where_the_table_says_for_the_rules_and_the_fog_alike(keys, sight):
    for apart in sight, sight + 1:
        battle = act(act(battle_of(WATCH, RAIDER | {"at": [2 + apart, 8]}), "sky", **keys), "fog", mode="sight")
        assert sees(battle) == (not fog.unseen(battle)) == (apart == sight)


def test_a_row_of_the_table_keeps_what_is_left_out_and_refuses_what_is_wrong():
    battle = act(battle_of(WATCH, RAIDER), "sky", effects={"night": {"sight": 7}})
    assert (battle.sky.table.night.sight, battle.sky.table.night.shots) == (7, -2)
    with pytest.raises(BadInput, match='Did you mean "night"'):
        act(battle, "sky", effects={"nigth": {"sight": 7}})


@pytest.mark.parametrize("light", [{"torches": True}, {"anima": 2}, "fire", "hazard"])
def test_light_gives_away_whoever_is_in_it_but_not_through_mist(light):
    battle = at_night(WATCH, RAIDER | (light if isinstance(light, dict) else {}))
    if light == "fire":
        battle = act(battle, "fire", at=[13, 9])
    if light == "hazard":
        battle = act(battle, "hazard", shape={"kind": "circle", "points": [[13.5, 8.5], [14, 8.5]]})
    assert sees(battle) and not sees(battle, "Raider", "Watch") and not fog.unseen(battle)
    assert len(view_of(battle, players=True).lights) == 1
    misty = act(battle, "sky", weather="mist")
    assert not sees(misty) and fog.unseen(misty) and not view_of(misty, players=True).lights


@pytest.mark.parametrize("seed", range(30))
def test_no_light_betrays_one_who_is_unseen(seed):
    random = Random(seed)
    picture = "\n".join("".join("#" if x > 3 and random.random() < 0.2 else "." for x in range(16)) for _ in range(12))
    free = [[x, y] for y, row in enumerate(picture.split()) for x, each in enumerate(row) if each == "." and x > 3]
    there, near = random.sample(free, 2)
    lurker = {"name": "Lurker", "side": "Horde", "at": there, "hidden": random.random() < 0.3}
    lit, dark = (at_night(WATCH, RAIDER | {"at": near}, lurker | keys, picture=picture) for keys in ({"anima": 3}, {}))
    if "#lurker" in fog.unseen(lit):
        assert encode_for_players(lit) == encode_for_players(dark)
    else:
        assert [each.unit for each in view_of(lit, players=True).lights] == ["#lurker"]


@pytest.mark.parametrize("system", ["ex3", "ex2", "many-hands", "fate"])
def test_darkness_spoils_a_shot_unless_the_target_is_lit(system):
    library = Library(system_named(system))
    template = next(each.name for each in templates(library.system) if re.search("archer|bow", each.name.lower()))
    archers = library.filled({"name": "Archers", "side": "Legion", "at": [5, 8], "template": template, "troops": 100})
    day = battle_of(archers, RAIDER | {"at": [8, 8], "troops": 100}, system=system)
    night = act(day, "sky", light="night")
    lit = act(night, "fire", at=[8, 8])

    def hit(battle):
        keys = {"ability": "shoot"} if system == "fate" else {}
        shot = read_action(battle.system, {"do": "attack", "unit": "Archers", "target": "Raider", **keys})
        return shot.forecast(battle).targets[0].hit

    assert hit(act(night, "sky", weather="rain")) < hit(night) < hit(lit) == hit(day)


def test_a_shot_loses_two_dice_at_night_and_cannot_be_made_beyond_sight():
    bow = {"name": "Bow", "pool": 9, "damage": 9, "range": "long"}
    day = battle_of(WATCH | {"attacks": [bow], "initiative": 20}, RAIDER | {"at": [5, 8]})
    night = act(day, "sky", light="night")
    shots = (step_of(battle, "attack", unit="Watch", target="Raider") for battle in (day, night))
    by_day, by_night = (next(roll for line in step.lines for roll in line.rolls) for step in shots)
    assert by_night.dice == by_day.dice - 2 and "2 night" in by_night.pool
    with pytest.raises(Refusal, match="cannot see"):
        act(act(night, "place", unit="Raider", to=[7, 8]), "attack", unit="Watch", target="Raider")


@pytest.mark.parametrize("system", [name for name in NAMES if name != "fate"])
def test_snow_slows_those_on_the_ground(system):
    clear = battle_of(WATCH | {"troops": 100}, RAIDER | {"travel": "fly"}, system=system)
    snow = act(clear, "sky", weather="snow", effects={"snow": {"move": 50}})
    (walks, flies), (wades, still_flies) = ([b.system.speed(b, u) for u in b.units.values()] for b in (clear, snow))
    assert wades == pytest.approx(walks / 2, abs=0.25) and still_flies == flies


def test_in_fate_snow_forbids_a_second_zone():
    battle = act(battle_of(WATCH, RAIDER, system="fate"), "sky", weather="snow")
    with pytest.raises(Refusal, match="second zone"):
        act(battle, "sprint", unit=battle.turn)


def test_in_large_scale_warfare_night_takes_only_what_ranged_units_gave():
    day = battle_of(WATCH | {"troops": 500, "ranged": True}, RAIDER | {"troops": 500}, system="large-scale")
    night = act(day, "sky", light="night", effects={"night": {"shots": -20}})
    shooters, others = (firepower(day, unit).dice.total for unit in day.units.values())
    assert shooters > others and [firepower(night, unit).dice.total for unit in night.units.values()] == [others] * 2


def test_the_unit_whose_turn_it_is_feels_a_change_of_weather_at_once():
    battle = battle_of(WATCH | {"move": 4}, RAIDER | {"move": 4})
    snowing = act(battle, "sky", weather="snow")
    assert (battle.acting.move_left, snowing.acting.move_left) == (4, 3)
    assert act(snowing, "sky", weather="clear").acting.move_left == 4
