import icepool
import pytest

from rules import play
from rules.base.errors import BadInput
from rules.model.questions import NeedsChoice
from tests.rules.systems.fate.builders import (
    PLAIN,
    aspects_on,
    attack,
    blue,
    fate_battle,
    next_turn_of,
    red,
    status,
    stress,
    why_not,
    within,
)
from tests.support.battles import act


@pytest.mark.parametrize(("dice", "before", "harm"), [(0, 2, 1), (0, 0, 0), (2, 2, 3), (2, 0, 5), (1, 1, 3)])
def test_two_steps_of_scale_with_ability_2_against_3(dice, before, harm):
    battle = fate_battle(red(might=2, fight=2), blue(fight=3, physique=3))
    assert stress(attack(battle, dice, 0, before=before)) == harm


@pytest.mark.parametrize(("use", "harm"), [("before", 3), ("after", 1)])
def test_a_larger_defender_takes_one_on_its_roll_or_two_less_harm_a_step(use, harm):
    assert stress(attack(fate_battle(red(), blue(might=2, scale_use=use)), 4, -1)) == harm


def test_a_tie_and_a_defence_with_style_give_boosts():
    battle = fate_battle(red(), blue())
    assert aspects_on(attack(battle, 0, 0), "Red") == [("An opening", "boost", 1, "Reds")]
    assert aspects_on(attack(battle, 0, 2), "Blue") == []
    assert aspects_on(attack(battle, 0, 3), "Blue") == [("The upper hand", "boost", 1, "Blues")]


def test_an_attack_with_style_may_trade_a_shift_for_a_boost():
    battle = attack(fate_battle(red(), blue()), 3, 0, trade=True)
    assert (stress(battle), len(aspects_on(battle, "Red"))) == (2, 1)


def test_fate_dice_run_from_minus_four_to_four():
    with pytest.raises(BadInput, match="5 is outside -4 to 4"):
        attack(fate_battle(red(), blue()), 5, 0)


@pytest.mark.parametrize(
    ("shifts", "boxes", "taken"),
    [(4, 4, []), (5, 3, ["mild"]), (8, 4, ["moderate"]), (16, 4, ["mild", "moderate", "severe"])],
)
def test_stress_and_the_least_consequences_absorb_a_hit(shifts, boxes, taken):
    seen = status(act(fate_battle(red(), blue()), "damage", unit="Blue", amount=shifts), "Blue")
    assert (seen["stress"], seen["consequences"]) == (boxes, taken)


def test_anything_left_takes_it_out():
    assert act(fate_battle(red(), blue()), "damage", unit="Blue", amount=17).outcome.winner == "Reds"
    assert act(fate_battle(red(), blue(consequences=0)), "damage", unit="Blue", amount=5).unit("Blue").state == "out"


def test_the_defender_picks_its_consequence_and_the_attacker_may_invoke_it():
    battle = attack(fate_battle(red(), blue()), 4, -1, choices=["severe"])
    assert (stress(battle), aspects_on(battle, "Blue")) == (0, [("Maimed", "severe", 1, "Reds")])


def advantage(battle, *rolls, **keys):
    return act(battle, "create_advantage", unit="Red", aspect="Flanked", rolls=rolls, **keys)


@pytest.mark.parametrize(("dice", "invokes"), [(1, 1), (2, 1), (3, 2)])
def test_an_advantage_gives_a_free_invoke_or_two_with_style(dice, invokes):
    battle = advantage(fate_battle(red(), blue()), dice, 0, target="Blue")
    assert aspects_on(battle, "Blue") == [("Flanked", "situation", invokes, "Reds")]


def test_a_tied_advantage_is_a_boost_and_a_failed_one_nothing():
    assert aspects_on(advantage(fate_battle(red(), blue()), 0, 0, target="Blue"), "Red")[0][1] == "boost"
    assert aspects_on(advantage(fate_battle(red(), blue()), -1, 0, target="Blue"), "Blue") == []


def test_scale_kept_until_after_the_roll_buys_extra_invokes():
    battle = advantage(fate_battle(red(might=2), blue()), 1, 0, target="Blue", before=0)
    assert aspects_on(battle, "Blue")[0][2] == 3


def test_a_free_invoke_adds_two_or_rerolls_and_is_then_spent():
    battle = next_turn_of(advantage(fate_battle(red(), blue()), 1, 0, target="Blue"), "Red")
    added = attack(battle, 1, 0, choices=["Flanked (free)", "+2"])
    assert (stress(added), aspects_on(added, "Blue")[0][2]) == (3, 0)
    assert stress(attack(battle, -4, 0, 4, choices=["Flanked (free)", "Reroll"])) == 4


def test_a_fate_point_pays_for_each_aspect_once_a_roll():
    battle = fate_battle(red(aspects=["Bold"], fate_points=3), blue())
    action = play.read_action(battle.system, {"do": "attack", "unit": "Red", "rolls": [0, 0]})
    with pytest.raises(NeedsChoice) as asked:
        play.resolve(battle, action, ask_choices=True)
    assert asked.value.options == ("Let it stand", "Bold (fate point)")
    action = action.answered(asked.value, "Bold (fate point)").answered(asked.value, "+2")
    after = play.resolve(battle, action, ask_choices=True).battle
    assert (stress(after), after.unit("Red").fate_points) == (2, 2)


def test_nobody_spends_a_person_s_fate_points_unasked():
    assert attack(fate_battle(red(aspects=["Bold"], fate_points=1), blue()), -1, 0).unit("Red").fate_points == 1


def test_each_side_may_answer_the_other_s_invoke():
    battle = fate_battle(red(aspects=["Bold"], fate_points=1), blue(aspects=["Wary"], fate_points=1))
    choices = ["Let it stand", "Wary (fate point)", "+2", "Bold (fate point)", "+2"]
    assert stress(attack(battle, 1, 0, choices=choices)) == 1


def test_a_boost_is_gone_once_invoked():
    battle = next_turn_of(attack(fate_battle(red(), blue()), 0, 0), "Red")
    assert aspects_on(attack(battle, 0, 0, choices=["An opening (free)", "+2"]), "Red") == []


def test_an_aspect_of_a_zone_is_shown_there_and_can_be_overcome():
    battle = advantage(fate_battle(red(), blue()), 1)
    assert battle.system.zone_notes(battle) == {"a1": ("Flanked",)}
    battle = next_turn_of(battle, "Blue")
    assert act(battle, "overcome", unit="Blue", aspect="flanked", rolls=[1]).settings.aspects
    assert not act(battle, "overcome", unit="Blue", aspect="flanked", rolls=[2]).settings.aspects


def test_an_aspect_on_a_misspelt_zone_is_an_error():
    with pytest.raises(BadInput, match='aspect "Fog": the map has no zone "B22"'):
        fate_battle(red(), settings={"aspects": [{"name": "Fog", "zone": "B22"}]})


def test_full_defence_lasts_until_its_next_turn():
    battle = next_turn_of(act(fate_battle(red(), blue()), "defend", unit="Red"), "Blue")
    assert stress(attack(battle, 3, 0, unit="Blue", target="Red"), "Red") == 1
    assert stress(attack(next_turn_of(battle, "Blue"), 3, 0, unit="Blue", target="Red"), "Red") == 3


def test_athletics_and_cover_defend_against_a_shot():
    picture = PLAIN[:8] + "_" + PLAIN[9:]
    battle = fate_battle(red(shoot=3), blue(at=[8, 0], fight=8, athletics=1), picture=picture)
    assert stress(attack(battle, 1, 0)) == 3 + 1 - 1 - 2


def test_conceding_earns_a_fate_point_and_one_for_each_consequence():
    battle = act(act(fate_battle(red(), blue()), "damage", unit="Blue", amount=5), "concede", unit="Blue")
    assert (battle.unit("Blue").fate, battle.unit("Blue").fate_points) == ("withdrew", 2)


def test_turns_go_by_notice_and_each_has_one_action():
    battle = fate_battle(red(notice=1), blue(notice=2), blue("Green", notice=1, athletics=3, at=[5, 5]))
    assert [battle.units[slot.unit].name for slot in battle.system.order(battle)] == ["Blue", "Green", "Red"]
    assert "used its action" in why_not(act(battle, "defend", unit="Blue"), "defend", unit="Blue")


def test_a_template_is_one_roll_against_each_defence():
    battle = fate_battle(red(), blue(at=[20, 10]), blue("Green", at=[21, 10]))
    shape = {"kind": "circle", "points": [[20.5, 10.5], [23, 10.5]]}
    battle = act(battle, "area_attack", unit="Red", shape=shape, rolls=[3, 0, 2])
    assert (stress(battle), stress(battle, "Green"), battle.unit("Red").action_used) == (3, 1, True)
    assert "used its action" in why_not(battle, "area_attack", unit="Red", shape=shape)


EVERYONE = {"kind": "box", "points": [[0, 0], [23, 17]]}


@pytest.mark.parametrize("held_by", ["Red", "Friend"])
@pytest.mark.parametrize("rolls", [[0, 0, 0], [0, 1, 0], [-4, 4, 0], [4, -4, 0]])
def test_a_template_over_a_friend_spends_no_boost_twice_and_earns_nothing(held_by, rolls):
    units = [red(), red("Friend", at=[3, 3], notice=0), blue(fight=12)]
    boost = {"passing": [{"name": "Momentum", "kind": "boost", "invokes": 1, "side": "Reds"}]}
    battle = fate_battle(*[unit | {"computer": True} | (boost if unit["name"] == held_by else {}) for unit in units])
    battle = act(battle, "area_attack", unit="Red", shape=EVERYONE, rolls=rolls)
    held = [each for name in ("Red", "Friend") for each in aspects_on(battle, name) if each[2]]
    assert held == [("Momentum", "boost", 1, "Reds")]
    assert battle.unit("Friend").attackers == ()


def test_a_computer_keeps_its_boost_for_the_foe_under_a_template():
    boost = [{"name": "Momentum", "kind": "boost", "invokes": 1, "side": "Reds"}]
    battle = fate_battle(red(computer=True, passing=boost), red("Friend", at=[3, 3], notice=0, computer=True), blue())
    battle = act(battle, "area_attack", unit="Red", shape=EVERYONE, rolls=[0, 0, 0])
    assert (stress(battle, "Friend"), stress(battle), aspects_on(battle, "Red")) == (0, 2, [])


def test_a_template_strikes_the_hidden_and_spares_the_attackers_own_characters():
    group = red(troops=10)
    battle = fate_battle(group, within(group, "Piper", "relay"), blue(hidden=True, troops=10))
    battle = act(battle, "area_attack", unit="Red", shape=EVERYONE, rolls=[1, 0])
    assert (stress(battle, "Piper"), stress(battle)) == (0, 1)


FOUR_DICE = 4 @ icepool.Die([-1, 0, 1])


def forecast(battle, **keys):
    return play.read_action(battle.system, {"unit": "Red", **keys}).forecast(battle)


def same(odds, die):
    return list(odds.damage) == pytest.approx([float(die.probability(n)) for n in range(len(odds.damage))])


@pytest.mark.parametrize("before", [0, 1, 2])
@pytest.mark.parametrize("fight", [0, 3, 7])
def test_the_odds_of_an_attack_are_exact(before, fight):
    (odds,) = forecast(fate_battle(red(might=2, fight=fight), blue(fight=3)), do="attack", before=before).targets
    shifts = FOUR_DICE + fight + before - FOUR_DICE - 3
    assert same(odds, shifts.map(lambda n: n + 2 * (2 - before) if n > 0 else 0))
    assert odds.hit == pytest.approx(float(shifts.probability(">", 0)))


def test_the_odds_count_a_mob_s_drill_roll():
    (odds,) = forecast(fate_battle(red(magnitude=2, drill=0), blue(magnitude=2, at=[5, 5])), do="attack").targets
    assert same(odds, icepool.map(lambda drill, n: max(0, n) if drill > 2 else 0, FOUR_DICE, FOUR_DICE - FOUR_DICE))


def test_the_odds_count_the_computer_s_invokes_as_it_makes_them():
    opening = {"name": "Opening", "kind": "boost", "invokes": 1, "side": "Reds"}
    means = {
        "computer": True,
        "fate_points": 1,
        "aspects": ["Bold"],
        "physique": 3,
        "magnitude": 3,
        "drill": 3,
    }
    battle = fate_battle(red(passing=[opening], **means), blue(**means), settings={"stress_per_magnitude": 9})
    (odds,) = forecast(battle, do="attack").targets
    assert same(odds, icepool.map(lambda ours, theirs: stress(attack(battle, ours, theirs)), FOUR_DICE, FOUR_DICE))


def test_the_odds_of_overcoming_are_exact():
    success, style, tie = forecast(fate_battle(red(athletics=3)), do="overcome", difficulty=2).chances
    assert (success.chance, style.chance, tie.chance) == pytest.approx((50 / 81, 15 / 81, 16 / 81))
