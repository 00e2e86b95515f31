"""Shaping, countermagic, and what a spell does."""

import icepool
import msgspec
import pytest

from rules import play
from rules.base.errors import BadInput
from rules.opponent.turn import play_turn
from rules.views.public_log import public_lines
from rules.views.view import view_of
from tests.rules.systems.ex3.fighters import asked, fight, one, refused, status, until
from tests.support.battles import act, step_of

D10 = icepool.Die([0] * 6 + [1] * 3 + [2])
SINGLE = icepool.Die([0] * 6 + [1] * 4)
STORM = {"name": "Glass Storm", "cost": "15sm, 1wp", "area": "line", "length": 5, "width": 2, "pool": 10, "damage": 9}
BURST = {"name": "Burst", "cost": "5sm, 1wp", "area": "circle", "length": 0, "range": "medium", "pool": 10, "damage": 9}
HORDE = one("Horde", "Blue", [8, 8], size=2, drill="poor")


def field(*others, spells=(STORM, BURST), **keys):
    sorcerer = one("A", "Red", [3, 8], sorcery=9, willpower=5, spells=list(spells), **keys)
    return fight(sorcerer, *(others or [HORDE]), players=["Blue"])


def shape(battle, *rolls, spell="Glass Storm", **aim):
    return step_of(battle, "shape", unit="A", spell=spell, rolls=list(rolls), **(aim or {"target": "Horde"}))


def odds(battle, spell="Glass Storm", **aim):
    action = {"do": "shape", "unit": "A", "spell": spell, **(aim or {"target": "Horde"})}
    return play.read_action(battle.system, action).forecast(battle)


def progress(battle):
    return status(battle, "A")["shaping"], status(battle, "A")["willpower"]


def test_the_worked_case_goes_off_on_the_third_turn():
    battle = shape(field(), 6).battle
    assert progress(battle) == (6, 4)
    battle = shape(until(battle, "A"), 5).battle
    assert (progress(battle), battle.unit("Horde").magnitude) == ((11, 4), 9)
    step = shape(until(battle, "A"), 4, 6, 2)
    assert [n for _, n in asked(step)] == [9, 10, 9]
    assert (progress(step.battle), step.battle.unit("Horde").magnitude) == ((0, 5), 9 - 2 - 3)
    assert step.battle.unit("A").initiative == 20


def test_a_miss_costs_no_initiative():
    assert shape(field(), 15, 0).battle.unit("A").initiative == 20


def test_in_crash_it_costs_three_more_and_no_willpower_comes_back():
    crashed = until(field(initiative=0), "A")
    assert progress(shape(crashed, 17).battle) == (17, 4)
    step = shape(crashed, 18, 6, 2)
    assert (progress(step.battle), step.battle.unit("Horde").magnitude) == ((0, 4), 4)


@pytest.mark.parametrize(("settings", "left"), [({}, 3), ({"shaping_loss": 0}, 6), ({"shaping_loss": 9}, 0)])
def test_a_turn_without_shaping_loses_motes(settings, left):
    battle = until(shape(act(field(), "settings", values=settings), 6).battle, "A")
    assert progress(battle)[0] == 6
    assert progress(act(battle, "end_turn"))[0] == left


def test_changing_spell_loses_all_and_pays_again():
    assert progress(shape(until(shape(field(), 6).battle, "A"), 2, spell="burst").battle) == (2, 3)


def test_what_is_refused():
    keys = {"unit": "A", "spell": "Glass Storm", "target": "Horde"}
    refused(act(field(), "flurry", unit="A"), "flurry", "shape", **keys)
    refused(field(willpower_spent=5), "Willpower", "shape", **keys)
    assert progress(act(field(willpower_spent=5), "shape", rolls=[3], overrule=True, **keys))[0] == 3
    refused(field(), "medium range", "shape", unit="A", spell="Burst", square=[20, 8])
    refused(field(), "off the map", "shape", unit="A", spell="Burst", square=[-1, 8])
    with pytest.raises(BadInput, match="Glass Storm"):
        shape(field(), spell="Glas Storm")


def test_an_aim_is_remembered_and_a_spell_with_none_waits():
    unaimed = {"unit": "A", "spell": "Glass Storm"}
    battle = act(field(), "shape", rolls=[16], **unaimed)
    assert (progress(battle), battle.unit("Horde").magnitude) == ((15, 4), 9)
    battle = act(until(shape(field(), 6).battle, "A"), "shape", rolls=[9, 6, 2], **unaimed)
    assert battle.unit("Horde").magnitude == 4


@pytest.mark.parametrize(("settings", "rolled", "left"), [({}, 5, 4), ({"countermagic": 1}, 5, 1), ({}, 14, 0)])
def test_countermagic(settings, rolled, left):
    battle = act(field(HORDE, one("B", "Blue", [5, 3], sorcery=7)), "settings", values=settings)
    refused(until(battle, "B"), "not shaping", "countermagic", unit="B", target="A")
    battle = until(shape(battle, 6).battle, "B")
    assert progress(act(battle, "countermagic", unit="B", target="A", rolls=[rolled]))[0] == left


def test_a_line_is_measured_in_range_bands():
    places = {"end": [14, 8], "beyond": [15, 8], "edge": [9, 10], "aside": [9, 11], "behind": [2, 8]}
    battle = field(*(one(name, "Blue", at) for name, at in places.items()))
    assert {each.name for each in odds(battle, square=[9, 8]).targets} == {"end", "edge"}
    narrow = act(battle, "settings", values={"band_squares": 1})
    assert not odds(narrow, square=[9, 8]).targets


def test_the_odds_are_exact_and_give_the_chance_of_rout():
    forecast = odds(field())
    (horde,) = forecast.targets
    damage = (10 @ D10).map(lambda rolled: 9 @ SINGLE + 3 if rolled >= 4 else 0)
    fails = (4 @ D10).probability("<", 3)  # 1, + 1 for poor Drill, + 1 for a supernatural assault
    assert horde.mean == pytest.approx(float(damage.mean()))
    assert {each.label: each.chance for each in horde.chances}["routs"] == pytest.approx(
        float(damage.probability(">=", 9) * fails)
    )
    assert forecast.chances[0].chance == pytest.approx(float((9 @ D10).probability(">=", 15)))


def test_friends_are_marked_and_can_be_left_out():
    battle = field(one("Friend", "Red", [5, 8]), HORDE)
    assert [each.name for each in odds(battle).targets if each.friendly] == ["Friend"]
    assert shape(battle, 15, 6, 2, 2).battle.unit("Friend").wounds == 2
    assert shape(battle, 15, 6, 2, target="Horde", spare=["friend"]).battle.unit("Friend").wounds == 0


def test_a_hidden_unit_is_struck_but_not_listed():
    battle = field(HORDE, one("Lurker", "Blue", [11, 8], hidden=True))
    assert [each.name for each in odds(battle).targets] == ["Horde"]
    assert shape(battle, 15, 6, 0, 2).battle.unit("Lurker").wounds == 2


def test_everyone_sees_a_spell_gather_but_not_the_others_that_it_knows():
    step = shape(field(hidden=True), 6)
    seen = msgspec.json.encode([view_of(step.battle, players=True), list(public_lines(step.battle, step.lines))])
    assert b"Shaping 6/15" in seen and b"Glass Storm" in seen and b"Burst" not in seen


def cast(*others, aim, **effects):
    battle = field(*others, HORDE, spells=[{"name": "S", "cost": "5sm", **effects}])
    return shape(battle, 5, spell="S", **aim).battle


def test_a_spell_leaves_terrain_or_a_hazard_over_its_area():
    ring = {"area": "circle", "length": 0, "aim": {"square": [3, 3]}}
    block = {(x, y) for x in (2, 3, 4) for y in (2, 3, 4)}
    assert dict(cast(terrain="marsh", **ring).terrain) == dict.fromkeys(block, "marsh")
    battle = cast(hazard=4, **ring)
    assert battle.system.dangerous_squares(battle) == block


def test_a_spell_summons_where_it_is_aimed():
    hound = cast(summon={"name": "Hound"}, aim={"square": [3, 4]}).unit("Hound")
    assert (hound.side, hound.at) == ("Red", (3, 4))


def test_a_spell_helps_the_group_at_which_it_is_aimed():
    guards = one("Guards", "Red", [3, 4], size=2, magnitude=3)
    battle = cast(guards, might=1, restore_magnitude=4, lasts="scene", aim={"target": "Guards"})
    assert (battle.unit("Guards").magnitude, status(battle, "Guards")["attack"]) == (7, 7 + 2 + 1)


def shapings(battle):
    return [step.action for step in play_turn(battle) if step.action.__struct_config__.tag != "move"]


def test_the_computer_aims_at_the_thickest_enemy_and_spares_its_friends():
    crowd = [one(f"Crowd {n}", "Blue", [3, y], size=1) for n, y in enumerate((3, 1))]
    battle = field(one("Alone", "Blue", [8, 8], size=1), one("Friend", "Red", [3, 6]), *crowd, spells=[STORM], move=0)
    action = shapings(battle)[0]
    assert {each.name for each in action.forecast(battle).targets} == {"Crowd 0", "Crowd 1"}


def test_the_computer_sees_its_spell_through():
    battle = field(one("Horde", "Blue", [12, 8], size=3), spells=[STORM | {"pool": 20}], move=0)
    for _ in range(6):
        *_, last = play_turn(battle)
        battle = until(last.battle, "A")
    horde = battle.unit("Horde")
    assert (horde.size, horde.magnitude) < (3, 10)


def test_the_computer_counters_a_spell_that_is_nearly_ready():
    battle = until(shape(field(HORDE, one("B", "Blue", [7, 3], sorcery=12, move=0)), 11).battle, "B")
    assert shapings(battle)[0].__struct_config__.tag == "countermagic"


def test_the_computer_does_not_give_up_a_spell_that_has_a_target():
    battle = until(shape(field(move=0), 1).battle, "A")
    assert (shapings(field(move=0))[0].spell, shapings(battle)[0].spell) == ("Burst", "Glass Storm")


def test_a_friend_who_was_left_out_is_still_left_out_next_turn():
    battle = field(one("Friend", "Red", [5, 8]), HORDE)
    battle = until(shape(battle, 6, target="Horde", spare=["friend"]).battle, "A")
    offer = next(each for each in play.offers(battle, battle.unit("A")) if each.label == "Glass Storm")
    assert [each.name for each in offer.action.forecast(battle).targets] == ["Horde"]


def test_by_night_a_spell_is_aimed_no_farther_than_sight_unless_the_place_is_lit():
    night = act(field(spells=[BURST | {"range": "long"}]), "sky", light="night")
    for aim in {"square": [8, 8]}, {"target": "Horde"}:
        refused(night, "cannot see", "shape", unit="A", spell="Burst", **aim)
        assert odds(act(night, "fire", at=[8, 8]), "Burst", **aim).targets
    assert progress(shape(night, 1, spell="Burst", square=[7, 8]).battle)[0] == 1
