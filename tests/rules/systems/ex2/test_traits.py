import pytest

from rules.base.errors import BadInput
from rules.systems.ex2 import traits
from tests.rules.systems.ex2.builders import OFFICER, ex2_battle, status
from tests.support.battles import act, battle_of


@pytest.mark.parametrize(
    ("nature", "dv"), [("solar", 8), ("celestial", 8), ("terrestrial", 8), ("heroic-mortal", 7), ("extra", 7)]
)
def test_war_dv_counts_specialties_and_only_the_divine_round_up(nature, dv):
    battle = ex2_battle({"wits": 4, "war": 4, "specialty": 3, "drill": 4, "nature": nature})
    assert status(battle, "Red")["war_dv"] == dv


@pytest.mark.parametrize(
    ("sources", "bonus"),
    [
        ([("solar", 2), ("terrestrial", 1)], 3),
        ([("solar", 1), ("terrestrial", 2)], 2),
        ([("terrestrial", 1), ("terrestrial", 1)], 1),
        ([("celestial", 3), ("terrestrial", 1)], 2),
        ([("mortal", 3)], 0),
    ],
)
def test_leadership_is_held_to_each_cap_and_to_the_highest(sources, bonus):
    leadership = [{"source": source, "bonus": amount} for source, amount in sources]
    assert status(ex2_battle({"leadership": leadership}), "Red")["might"] == bonus


def test_might_runs_to_twelve():
    red = {"might": 5, "equipment": 4, "leadership": [{"source": "solar", "bonus": 3}]}
    assert status(ex2_battle(red), "Red")["might"] == 12


@pytest.mark.parametrize(("armor", "soaks"), [(0, [7, 4, 0]), (5, [12, 9, 5])])
def test_soak_adds_drill_and_might_to_stamina_and_rounds_up(armor, soaks):
    battle = ex2_battle({"stamina": 3, "drill": 3, "might": 1, "armor": armor})
    kinds = ("bashing", "lethal", "aggravated")
    assert [traits.soak(battle, battle.unit("Red"), harm).total for harm in kinds] == soaks


@pytest.mark.parametrize(
    ("keys", "levels"),
    [
        ({"nature": "extra"}, 3 + 2 + 1),
        ({"nature": "heroic-mortal", "morale_points": 1}, 6 + 2 + 2),
        ({"nature": "terrestrial", "morale_points": 1, "drill_points": 1}, 6 + 4 + 3),
        ({"nature": "celestial", "morale_points": 3, "drill_points": 2}, 12 + 6 + 4),
        ({"nature": "solar", "troop_valor": 2}, 2 + 2 + 5),
    ],
)
def test_health_levels_come_from_morale_drill_and_the_commander(keys, levels):
    assert status(ex2_battle({"valor": 3, "drill": 2} | keys), "Red")["health_max"] == levels


def test_a_scenario_can_change_the_health_formula():
    assert status(ex2_battle(settings={"morale_health": 2, "drill_health": 0}), "Red")["health_max"] == 6 + 2


def test_morale_is_the_lower_valor_and_endurance_is_drill_and_stamina():
    red = status(ex2_battle({"valor": 2, "troop_valor": 4, "drill": 3, "troop_stamina": 2}), "Red")
    assert (red["morale"], red["endurance"]) == (2, 5)


@pytest.mark.parametrize(
    ("troops", "magnitude"),
    [(1, 0), (2, 1), (10, 1), (11, 2), (75, 2), (76, 3), (650, 5), (651, 6), (10_000, 9)],
)
def test_magnitude_follows_from_troops(troops, magnitude):
    red = {"magnitude": None, "troops": troops, "formation": "close", "width": None, "at": [2, 5]}
    battle = ex2_battle(red, {"at": [20, 5]})
    assert status(battle, "Red")["magnitude"] == magnitude
    assert battle.unit("Red").group == (magnitude > 0)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"troops": 20}, "Magnitude 2, not 4"),
        ({"magnitude": None, "troops": 10_001}, "10,000 at most"),
        ({"morale_points": 3, "drill_points": 3}, "5 at most"),
        ({"attacks": [{"name": "Axe"}, {"name": "AXE"}]}, "same name"),
    ],
)
def test_impossible_units_are_refused_with_the_cause(keys, cause):
    with pytest.raises(BadInput, match=cause):
        ex2_battle(keys)


@pytest.mark.parametrize(
    ("formation", "squares", "speed"),
    [("unordered", 3, 3), ("skirmish", 12, 10), ("relaxed", 3, 7), ("close", 1, 4)],
)
def test_formation_sets_footprint_and_pace(formation, squares, speed):
    red = ex2_battle({"formation": formation, "width": None, "at": [2, 5]}).unit("Red")
    assert (len(red.squares), red.move_left) == (squares, speed)


def test_from_magnitude_three_too_few_relays_cost_formation_and_drill():
    short = status(ex2_battle({"relays": 3, "drill": 3, "formation": "close"}), "Red")
    small = status(ex2_battle({"relays": 0, "drill": 3, "magnitude": 2}), "Red")
    assert (short["formation"], short["drill"]) == ("unordered", 1)
    assert (small["formation"], small["drill"]) == ("relaxed", 3)


def test_an_officer_counts_as_a_relay_until_they_fall():
    battle = ex2_battle({"relays": 3, "formation": "close"}, None, OFFICER)
    assert status(battle, "Red")["formation"] == "close"
    red = act(battle, "damage", unit="Officer", amount=7).unit("Red")
    assert (red.formation, len(red.squares)) == ("unordered", 3)


def test_only_solo_units_suffer_wound_penalties():
    battle = ex2_battle({"wounds": 5}, {"magnitude": None, "wounds": 3})
    assert (status(battle, "Red")["attack"], status(battle, "Blue")["defense"]) == (6, 3 - 1)
    assert status(act(battle, "damage", unit="Blue", amount=3), "Blue")["defense"] == 0


def test_editing_troops_magnitude_or_spacing_brings_the_others_into_line():
    battle = ex2_battle(None, {"at": [20, 5]})
    assert act(battle, "edit", unit="Red", values={"magnitude": 5}).unit("Red").troops == 650
    assert act(battle, "edit", unit="Red", values={"troops": 70}).unit("Red").magnitude == 2
    assert act(battle, "edit", unit="Red", values={"spacing": "tight"}).unit("Red").formation == "close"
    assert not act(battle, "edit", unit="Red", values={"magnitude": 0}).unit("Red").group


def test_a_split_and_a_merge_keep_the_troops_and_the_order():
    battle = act(ex2_battle(), "split", unit="Red", troops=70, name="Wing")
    assert [(u.troops, u.magnitude) for u in map(battle.unit, ("Red", "Wing"))] == [(230, 4), (70, 2)]
    assert len(battle.system.order(battle)) == 3
    battle = act(battle, "merge", unit="Red", target="Wing")
    assert (battle.unit("Wing").troops, battle.unit("Wing").magnitude) == (300, 4)
    assert battle.turn in battle.units


def test_the_commander_of_a_destroyed_unit_can_be_brought_back_alone():
    battle = act(act(ex2_battle(), "damage", unit="Blue", amount=99), "settings", values={"exhausted": 3})
    assert (battle.unit("Blue").state, battle.system.survivors(battle.unit("Blue"))) == ("out", 0)
    blue = act(battle, "edit", unit="Blue", values={"state": "fighting"}).unit("Blue")
    assert (blue.group, len(blue.squares)) == (False, 1)


@pytest.mark.parametrize("number, change", [("Soak", (3, 0)), ("Attack", (0, 3))])
def test_soak_and_attack_are_changed_on_the_sheet_through_armor_and_accuracy(number, change):
    battle = battle_of({"name": "A", "side": "Red", "at": [2, 2], "attacks": [{"name": "Sword"}]}, system="ex2")
    old, new = battle.unit("A"), act(battle, "adjust", unit="A", meter=number, by=3).unit("A")
    assert (new.armor - old.armor, new.attacks[0].accuracy - old.attacks[0].accuracy) == change
