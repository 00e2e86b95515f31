import icepool
import pytest

from rules import play
from rules.views.losses import losses
from tests.rules.systems.large_scale.builders import (
    act_now,
    blue,
    casualties,
    fight_day,
    large_scale_battle,
    red,
    traits,
    why_not,
)
from tests.support.battles import act, step_of


def pools(battle, *rolls, **keys):
    return [
        (roll.label, roll.dice) for line in step_of(battle, "fight", rolls=rolls, **keys).lines for roll in line.rolls
    ]


def test_firepower_that_armor_does_not_cancel_becomes_casualty_points():
    assert casualties(fight_day(large_scale_battle(red(), blue()), 0, 0, 7, 3, 5, 4)) == [0, 3]


def test_mobility_successes_become_dice_on_the_trait_that_the_general_picks():
    rolled = pools(large_scale_battle(red(), blue()), 2, 1, choices=["Armor", "Firepower"])
    assert rolled[2:] == [("Firepower", 10), ("Firepower", 11), ("Armor", 12), ("Armor", 10)]


def test_an_army_that_has_its_orders_is_not_asked_again():
    battle = act_now(large_scale_battle(red(), blue()), "Red", "attack", favours="armor")
    assert pools(battle, 2, 1, choices=["Firepower"])[3:5] == [("Firepower", 11), ("Armor", 12)]


def test_they_are_also_dice_on_the_next_day_s_mobility():
    assert pools(fight_day(large_scale_battle(red(), blue()), 2, 0, 0, 0, 0, 0))[:2] == [
        ("Mobility", 3),
        ("Mobility", 1),
    ]


def test_each_casualty_point_takes_a_success_from_every_later_roll():
    battle = fight_day(large_scale_battle(red(casualties=2), blue()), 3, 0, 7, 4, 5, 4)
    assert casualties(battle) == [2 + 4 - 3, 5 - 4]
    assert battle.unit("Red").dug_in == 1


def test_an_army_that_is_destroyed_still_strikes():
    battle = fight_day(large_scale_battle(red(), blue()), 0, 0, 20, 6, 0, 0)
    assert (battle.unit("Blue").fate, battle.unit("Blue").troops) == ("destroyed", 0)
    assert battle.outcome.winner == "Reds"
    assert battle.unit("Red").troops == 12_500 * 14 // 20


def test_16_casualty_points_against_a_pool_of_20_defeat_80_percent():
    battle = act_now(fight_day(large_scale_battle(red(), blue()), 0, 1, 16, 0, 0, 0), "Blue", "retreat")
    assert (battle.unit("Blue").troops, battle.unit("Blue").defeated) == (2500, 10_000)
    assert [side.lost for side in losses(battle)] == [0, 10_000]


def test_the_victor_settles_the_fate_of_the_defeated_who_live():
    battle = act_now(fight_day(large_scale_battle(red(), blue()), 0, 1, 16, 0, 0, 0), "Blue", "retreat")
    assert "Prisoners of Blue" in [offer.label for offer in play.offers(battle, battle.unit("Red"))]
    step = step_of(battle, "prisoners", unit="Blue", fate="release")
    assert (step.lines[0].note, step.battle.unit("Blue").captives) == ("5,000 troops", 0)


@pytest.mark.parametrize(("mobility", "leave", "gone"), [(2, "No", True), (1, "No", False), (0, "Yes", True)])
def test_a_retreat_needs_the_initiative_or_the_enemy_s_leave_and_a_tie_has_no_winner(mobility, leave, gone):
    battle = act_now(
        fight_day(large_scale_battle(red(), blue()), mobility, 1, 0, 0, 0, 0), "Red", "retreat", choices=[leave]
    )
    assert (battle.unit("Red").state == "out") == gone


def test_an_army_in_contact_cannot_just_march_off():
    assert "only fight or retreat" in why_not(large_scale_battle(red(), blue()), "Red", "move", to=[4, 5])


def test_an_army_moves_its_mobility_and_fights_only_in_contact():
    battle = large_scale_battle(red(speed=30), blue(at=[11, 5]))
    assert "too far" in why_not(battle, "Red", "move", to=[5, 9])
    assert "no enemy" in why_not(battle, "Red", "attack")
    battle = act(act_now(battle, "Red", "move", to=[8, 5]), "end_turn")
    after = act(battle, "end_turn", rolls=[0, 0, 5, 0, 0, 0])
    assert (after.round, casualties(after)) == (2, [0, 5])


def test_three_bloodless_days_are_a_draw():
    battle = large_scale_battle(red(), blue())
    for _ in range(3):
        assert battle.outcome is None
        battle = fight_day(battle, 0, 0, 1, 1, 1, 1)
    assert battle.outcome.winner is None


def test_a_day_of_fighting_makes_green_troops_trained_and_trained_troops_elite():
    battle = fight_day(
        large_scale_battle(red(), blue(experience="trained"), settings={"promotion": True}), 0, 0, 0, 0, 0, 0
    )
    assert [unit.experience for unit in battle.units.values()] == ["trained", "elite"]
    assert (traits(battle)[0], battle.unit("Red").strength) == (11, 20)


def test_losses_slow_an_army_unless_it_travels_hard_and_rolls_a_die_of_casualties():
    battle = act(large_scale_battle(red(speed=60), blue(at=[20, 5])), "damage", unit="Red", amount=1)
    assert traits(battle)[1] == 1
    battle = act_now(battle, "Red", "travel_hard", rolls=[1])
    assert (traits(battle)[1], battle.unit("Red").move_left, casualties(battle)) == (4, 4, [2, 0])
    assert traits(act(act(battle, "end_turn"), "end_turn"))[1] == 1


def three():
    return large_scale_battle(red(), blue(), blue("Green", at=[2, 5]))


def test_with_three_armies_each_picks_a_target_and_one_armor_roll_meets_all():
    assert casualties(fight_day(act_now(three(), "Red", "attack", target="Green"), 0, 0, 0, 6, 4, 3, 5, 2)) == [2, 0, 4]


def exalt(**keys):
    return {"name": "Dawn", "side": "Blues", "at": [7, 5], "charms": 5} | keys


def test_an_exalt_takes_lethal_damage_and_loses_dice_rather_than_successes():
    battle = fight_day(large_scale_battle(red(), exalt()), 0, 0, 4, 0, 0, 0)
    assert pools(battle, 0, 0)[3::2] == [("Firepower", 10 - 2), ("Armor", 0)]
    assert casualties(fight_day(battle, 0, 0, 0, 3, 0, 0)) == [3, 4]
    assert fight_day(battle, 0, 0, 3, 0, 0, 0).unit("Dawn").fate == "incapacitated"


def test_a_general_does_not_also_fight():
    battle = large_scale_battle(red(), blue(), exalt(attached="Blue", at=None))
    assert len(pools(battle)) == 6
    assert "cannot command an army and fight" in why_not(battle, "Dawn", "attack")


def test_stunts_and_charms_count_once():
    battle = act(large_scale_battle(red(), blue()), "modify", unit="Red", what="successes", amount=3)
    battle = fight_day(act(battle, "modify", unit="Blue", what="soak", amount=1), 0, 0, 2, 0, 0, 0)
    assert casualties(battle) == [0, 4] and not any(unit.modifiers for unit in battle.units.values())


def test_a_split_in_mid_war_leaves_both_halves_as_badly_hurt():
    battle = act(act(large_scale_battle(red(), blue(at=[20, 5])), "damage", unit="Red", amount=10), "split", unit="Red")
    halves = [battle.unit(name) for name in ("Red", "Red 2")]
    assert [(half.casualties, half.strength) for half in halves] == [(7, 14)] * 2
    assert losses(battle)[0].lost == 6250


DIE = icepool.Die([0] * 6 + [1] * 3 + [2])


def net(dice, points):
    return (dice @ DIE - points).clip(0, None) if dice else icepool.Die([0])


def with_initiative(dice, mobility, points):
    return net(mobility, points).map(lambda bonus: net(dice + bonus, points))


@pytest.mark.parametrize(("ours", "theirs"), [("firepower", "firepower"), ("firepower", "armor"), ("armor", "armor")])
def test_the_odds_of_a_day_are_exact(ours, theirs):
    battle = large_scale_battle(red(speed=30, casualties=1), blue(speed=15, casualties=2, favours=theirs))
    forecast = play.read_action(battle.system, {"do": "attack", "unit": "Red", "favours": ours}).forecast(battle)
    hits = with_initiative(10, 3 * (ours == "firepower"), 1)
    lost = (hits - with_initiative(10, 2 * (theirs == "armor"), 2)).clip(0, None)
    (odds,) = forecast.targets
    assert list(odds.damage) == pytest.approx([float(lost.probability(n)) for n in range(len(odds.damage))])
    assert forecast.chances[0].chance == pytest.approx(float((net(3, 1) - net(2, 2)).probability(">", 0)))


def test_the_odds_count_allies_who_attack_the_same_army():
    battle = three()
    (odds,) = battle.system.attack(battle, battle.unit("Blue"), None).forecast(battle).targets
    lost = (2 @ with_initiative(10, 1, 0) - net(10, 0)).clip(0, None)
    assert odds.mean == pytest.approx(float(lost.mean()))


@pytest.mark.parametrize("troops", [2, 3, 5, 9])
def test_the_aftermath_never_leaves_a_standing_army_without_troops(troops):
    start = large_scale_battle(red(troops=troops, weapons="magic", charms=20), blue())
    strength = start.system.status(start, start.unit("Red"))["strength"]
    battle = act(act(start, "damage", unit="Red", amount=strength - 1), "damage", unit="Blue", amount=99)
    survivor = battle.unit("Red")
    assert (survivor.state, survivor.troops, survivor.defeated) == ("fighting", 2, troops - 2)


def test_an_army_edited_to_its_last_casualty_point_is_destroyed_in_the_aftermath():
    battle = act(large_scale_battle(red(), blue()), "edit", unit="Red", values={"casualties": 20})
    assert act(battle, "damage", unit="Blue", amount=99).unit("Red").fate == "destroyed"
