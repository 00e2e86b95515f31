"""At the defaults a unit has War DV 4, soak 6, 7 health levels, and a rating and damage rating of 2."""

import pytest

from rules import play
from rules.base.errors import Refusal
from rules.systems.ex2.attacks import CoordinatedAttack, HeroicAssault, WarAttack
from tests.rules.systems.ex2.builders import OFFICER, dice_rolled, ex2_battle, log_text, status
from tests.rules.systems.ex2_common.oracle import assert_odds
from tests.support.battles import act, step_of

GENERAL = {"name": "General", "side": "A", "wits": 5, "war": 3, "charisma": 5, "at": [1, 1]}
WING = {"name": "Wing", "side": "A", "magnitude": 4, "at": [7, 5], "width": 1}
CASE = {"wits": 4, "war": 4, "charisma": 3, "drill": 3, "might": 1, "troop_dexterity": 5, "close_ability": 5}


def strike(battle, do="war_attack", unit="Red", rolls=(5, 0, 5), **keys):
    return step_of(battle, do, unit=unit, target="Blue", rolls=list(rolls), **keys)


def test_the_worked_war_based_attack():
    battle = ex2_battle(CASE)
    step = strike(battle)
    assert (status(battle, "Red")["attack"], status(battle, "Red")["damage"]) == (8, 7)
    assert "4 Close Combat Rating, capped by War" in log_text(step)
    # 5 rolled + 4 + 1 Might is 6 over the DV; 7 + 2 + 6 - 6 soak.
    assert dice_rolled(step)[:2] == [("War-based Attack", 8), ("damage to Blue", 9)]


def test_a_specialty_raises_the_cap_on_close_combat_rating():
    assert "+ 5 Close Combat Rating +" in log_text(strike(ex2_battle(CASE | {"specialty": 1})))


def test_the_cap_comes_before_close_formation_doubles_the_rating():
    assert "8 Close Combat Rating, capped by War, in close" in log_text(
        strike(ex2_battle(CASE | {"formation": "close"}))
    )


def test_in_a_heroic_assault_war_caps_the_ability_and_not_the_rating():
    step = strike(ex2_battle(CASE | {"war": 2, "attacks": [{"ability": 5}]}), "attack")
    assert dice_rolled(step)[0] == ("Heroic Assault: Sword", 3 + 2 + 2)
    assert "+ 5 Close Combat Rating +" in log_text(step)


def test_a_solo_unit_is_not_capped_and_faces_the_magnitude_difference():
    step = strike(ex2_battle({"magnitude": None, "war": 0}), "attack", rolls=[7])
    assert dice_rolled(step) == [("Solo attack: Sword", 8)]
    assert "4 = 7 rolled - 3 Magnitude" in log_text(step)


@pytest.mark.parametrize(("rolled", "hit"), [(2, False), (3, True)])
def test_an_attack_needs_one_success_over_the_dv(rolled, hit):
    assert ("Red strikes Blue" in log_text(strike(ex2_battle(), rolls=[rolled]))) == hit


def test_minimum_damage_is_the_attackers_magnitude():
    assert dice_rolled(strike(ex2_battle(None, {"armor": 50})))[1] == ("damage to Blue", 4)


def test_dodge_meets_a_war_based_attack_only_after_a_dedicated_stunt():
    battle = ex2_battle(None, {"dodge_dv": 9})
    assert "against DV 4" in log_text(strike(battle))
    assert "against DV 9" in log_text(strike(battle, "attack"))
    step = strike(act(battle, "dedicated_stunt", unit="Blue", defends=True))
    assert "against DV 9" in log_text(step)
    assert not step.battle.unit("Blue").stunt_defense


def test_a_solo_unit_has_no_war_dv():
    solo = {"magnitude": None, "wits": 9, "war": 9}
    assert "against DV 3" in log_text(strike(ex2_battle(None, solo)))
    assert "against DV 0" in log_text(strike(ex2_battle(None, solo, settings={"solos_stunt": False})))


def test_a_special_character_is_sheltered_by_its_unit():
    step = step_of(ex2_battle(None, None, OFFICER, turn="Blue"), "war_attack", unit="Blue", target="Officer", rolls=[3])
    assert "5 against DV 5" in log_text(step)


def test_a_charm_brought_by_a_dedicated_stunt_counts_once_and_regains_nothing():
    stunt = step_of(ex2_battle(), "dedicated_stunt", unit="Red", name="Excellency", amount=4)
    step = strike(stunt.battle)
    assert "no Essence or Willpower" in log_text(stunt)
    assert (dice_rolled(step)[0][1], step.battle.unit("Red").modifiers) == (10, ())


@pytest.mark.parametrize(("do", "speed", "dv"), [("war_attack", 3, 4), ("attack", 5, 3)])
def test_speed_and_dv_penalty_last_until_the_next_turn(do, speed, dv):
    battle = ex2_battle()
    after = strike(battle, do).battle
    assert (after.unit("Red").next_tick - battle.settings.tick, status(after, "Red")["defense"]) == (speed, dv)
    with pytest.raises(Refusal, match="already acted"):
        strike(after, do)
    assert status(act(after, "take_turn", unit="Red"), "Red")["defense"] == 4


@pytest.mark.parametrize(("ticks", "bonus"), [(1, 1), (3, 3), (None, 3), (5, 3)])
def test_position_troops_gives_a_die_a_tick(ticks, bonus):
    battle = act(ex2_battle(), "position_troops", unit="Red", ticks=ticks)
    assert (battle.unit("Red").next_tick - battle.settings.tick, status(battle, "Red")["defense"]) == (bonus, 3)
    step = strike(act(battle, "take_turn", unit="Red"))
    assert (dice_rolled(step)[0][1], step.battle.unit("Red").positioned) == (6 + bonus, 0)


def test_aim_helps_a_weapon_and_not_a_war_based_attack():
    battle = act(act(ex2_battle(), "aim", unit="Red"), "take_turn", unit="Red")
    assert (dice_rolled(strike(battle, "attack"))[0][1], dice_rolled(strike(battle))[0][1]) == (8 + 3, 6)


@pytest.mark.parametrize(("role", "do"), [("officer", "war_attack"), ("hero", "attack")])
def test_a_special_character_leads_the_units_attack_and_the_commander_may_fight_alone(role, do):
    step = strike(ex2_battle(None, None, OFFICER | {"role": role}, turn="Officer"), do, "Officer")
    assert "Red, under Officer, strikes Blue" in log_text(step)
    battle = act(step.battle, "edit", unit="Red", values={"next_tick": 0})
    battle = act(act(battle, "edit", unit="Blue", values={"next_tick": 9}), "end_turn")
    with pytest.raises(Refusal, match="cannot attack again"):
        strike(battle, "attack")
    assert "The commander of Red" in log_text(strike(battle, "attack", alone=True))


def test_troops_attack_only_once_within_the_speed_of_the_attack():
    battle = strike(ex2_battle(None, None, OFFICER, GENERAL, turn="Officer"), unit="Officer").battle
    with pytest.raises(Refusal, match="cannot attack again"):
        act(act(battle, "take_turn", unit="General"), "flurry", unit="General", orders=[order("Red")])


def test_a_hero_cannot_lead_a_war_based_attack():
    with pytest.raises(Refusal, match="neither a commander nor an Officer"):
        strike(ex2_battle(None, None, OFFICER | {"role": "hero"}, turn="Officer"), unit="Officer")


def order(unit):
    return {"unit": unit, "target": "Blue"}


def test_a_general_rolls_a_flurry_and_each_units_commander_gives_its_damage():
    battle = ex2_battle({"charisma": 2}, None, GENERAL, WING | {"charisma": 4}, turn="General")
    step = step_of(battle, "flurry", unit="General", orders=[order("Red"), order("Wing")], rolls=[6, 0, 6, 0])
    assert [count for _, count in dice_rolled(step)[:4]] == [8 - 2, 2 + 2 + 2 + 4 - 6, 8 - 3, 4 + 2 + 2 + 4 - 6]


@pytest.mark.parametrize(
    ("war_rating", "units", "cause"),
    [(1, ["Red", "Wing"], "which is 1"), (3, ["Red", "Red"], "only once"), (3, ["Blue"], "on the side of")],
)
def test_a_flurry_is_limited(war_rating, units, cause):
    battle = ex2_battle(None, None, GENERAL | {"war": war_rating}, WING, turn="General")
    with pytest.raises(Refusal, match=cause):
        act(battle, "flurry", unit="General", orders=[order(unit) for unit in units])


def test_a_coordinated_attack_is_one_roll_and_forgoes_position_troops():
    battle = act(ex2_battle(None, None, GENERAL, WING, turn="General"), "position_troops", unit="General")
    step = strike(act(battle, "take_turn", unit="General"), "coordinated_attack", "General", [6, 2, 3])
    assert dice_rolled(step)[:3] == [("War-based Attack", 8 + 1), ("damage to Blue", 5), ("damage to Blue", 5)]
    assert step.battle.unit("Blue").wounds == 5


def test_a_called_shot_costs_successes_and_leaves_a_penalty():
    step = strike(ex2_battle(), "attack", rolls=[5, 1], called_shot=True)
    assert "- 2 called shot" in log_text(step)
    assert status(step.battle, "Blue")["attack"] == 5


@pytest.mark.parametrize(("x", "successes"), [(10, 7), (11, 6), (15, 6), (20, 5)])
def test_range_costs_successes_by_the_increment(x, successes):
    assert f"{successes} against DV 4" in log_text(strike(ex2_battle({"range": 100}, {"at": [x, 5]})))


@pytest.mark.parametrize(
    ("red", "blue", "cause"),
    [
        ({"range": 100}, {"at": [21, 5]}, "out of range"),
        ({}, {"at": [8, 5]}, "not in contact"),
        ({}, {"hidden": True}, "does not know"),
        ({}, {"side": "A"}, "same side"),
    ],
)
def test_an_attack_that_cannot_be_made_says_why(red, blue, cause):
    with pytest.raises(Refusal, match=cause):
        strike(ex2_battle(red, blue))


def test_skirmishers_are_harder_to_shoot_but_not_to_strike():
    loose = {"formation": "skirmish", "magnitude": 1}
    assert "against DV 7" in log_text(strike(ex2_battle({"range": 100}, loose | {"at": [9, 5]})))
    assert "against DV 4" in log_text(strike(ex2_battle({"range": 100}, loose)))


def test_attacking_from_hiding_surprises_and_reveals():
    step = strike(ex2_battle({"hidden": True}))
    assert "against DV 2" in log_text(step)
    assert not step.battle.unit("Red").hidden


def test_the_players_read_no_numbers_and_not_who_directed_it():
    battle = ex2_battle(None, None, GENERAL, turn="General")
    step = step_of(battle, "flurry", unit="General", orders=[order("Red")], rolls=[5, 1, 0])
    assert [line.public for line in step.lines if line.public] == ["Red strikes Blue"]


def test_odds_agree_with_icepool():
    battle = ex2_battle(CASE, None, GENERAL, WING)
    war_based, heroic = WarAttack(unit="Red", target="Blue"), HeroicAssault(unit="Red", target="Blue")
    assert_odds(war_based.forecast(battle), 8, [(5 - 4, 9 - 6, 4)], left=7)
    assert_odds(heroic.forecast(battle), 8, [(6 - 4, 8 - 6, 4)], left=7)
    together = CoordinatedAttack(unit="General", target="Blue").forecast(battle)
    assert_odds(together, 9, [(4 - 4, 9 - 6, 4), (2 - 4, 7 - 6, 4)], left=7)


BLAST = {"kind": "box", "points": [[6, 0], [23, 15]]}


def test_an_area_attack_is_one_roll_and_the_units_action():
    battle = ex2_battle(None, None, WING)
    r = play.Resolution(battle, [5, 1, 2])
    battle.system.strike_all(r, battle.unit("Red"), [battle.unit("Blue"), battle.unit("Wing")])
    assert [unit.wounds for unit in r.units.values()] == [0, 1, 2]
    assert (r.units["#red"].next_tick, r.units["#red"].troops_ready) == (battle.settings.tick + 3,) * 2
    with pytest.raises(Refusal, match="already acted"):
        act(r.battle, "area_attack", unit="Red", shape=BLAST)


def test_an_area_attack_out_of_turn_puts_off_its_next_turn():
    battle = act(ex2_battle(turn="Blue"), "edit", unit="Red", values={"next_tick": 4})
    battle = act(battle, "area_attack", unit="Red", shape=BLAST, rolls=[0])
    assert battle.unit("Red").next_tick == 4 + 3
    with pytest.raises(Refusal, match="cannot attack again"):
        act(battle, "area_attack", unit="Red", shape=BLAST)


def test_an_area_attack_strikes_the_hidden_and_surprises_from_hiding():
    battle = ex2_battle({"hidden": True}, {"hidden": True})
    step = step_of(battle, "area_attack", unit="Red", shape=BLAST, rolls=[1, 3])
    assert "3 against DV 2: 3 damage" in log_text(step)  # Close Combat Rating 2, and War DV 4 less 2
