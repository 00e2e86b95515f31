import pytest

from rules.base.errors import BadInput
from rules.simulation.playout import play_out
from tests.rules.systems.fate.builders import (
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


@pytest.mark.parametrize(
    ("troops", "magnitude"),
    [(1, 0), (2, 1), (10, 1), (11, 2), (100, 2), (101, 3), (1000, 3), (10_000, 4), (10_001, 5)],
)
def test_magnitude_follows_from_troops(troops, magnitude):
    assert status(fate_battle(red(troops=troops)), "Red")["magnitude"] == magnitude


def test_scale_is_might_plus_magnitude():
    assert status(fate_battle(red(troops=5, might=2)), "Red")["scale"] == 3


def test_editing_either_troops_or_magnitude_sets_the_other():
    battle = fate_battle(red(magnitude=2))
    assert battle.unit("Red").troops == 100
    assert act(battle, "edit", unit="Red", values={"magnitude": 3}).unit("Red").troops == 1000
    assert act(battle, "edit", unit="Red", values={"troops": 8}).unit("Red").magnitude == 1
    assert not act(battle, "edit", unit="Red", values={"magnitude": 0}).unit("Red").group


def test_troops_and_magnitude_that_disagree_are_an_error():
    with pytest.raises(BadInput, match="500 troops are Magnitude 3, not 1"):
        fate_battle(red(troops=500, magnitude=1))


@pytest.mark.parametrize(("physique", "boxes"), [(0, 3), (1, 4), (2, 4), (3, 6), (7, 6)])
def test_a_group_has_a_member_s_stress_plus_its_magnitude(physique, boxes):
    battle = fate_battle(red(physique=physique), blue(physique=physique, magnitude=2))
    assert [status(battle, name)["stress_max"] for name in ("Red", "Blue")] == [boxes, boxes + 2]


@pytest.mark.parametrize(("magnitude", "mob"), [(3, False), (4, True)])
def test_drill_3_under_war_2_is_a_mob_at_magnitude_4_and_not_at_3(magnitude, mob):
    group = red(magnitude=magnitude, drill=3)
    seen = status(fate_battle(group, within(group, "Chief", "leader", war=2)), "Red")
    assert (seen["drill"], seen["mob"]) == (2, mob)


@pytest.mark.parametrize(("war", "drill"), [(5, 3), (2, 2)])
def test_a_relay_adds_to_drill_before_the_leader_s_cap(war, drill):
    group = red(magnitude=2, drill=2)
    battle = fate_battle(group, within(group, "Pipers", "relay"), within(group, "Chief", "leader", war=war))
    assert status(battle, "Red")["drill"] == drill


def test_a_relay_may_enhance_another_ability():
    group = red(magnitude=2, fight=1)
    assert status(fate_battle(group, within(group, "Banner", "relay", enhances="fight")), "Red")["fight"] == 2


def test_a_relay_is_part_of_its_group():
    group = blue(magnitude=1)
    battle = fate_battle(red(), group, within(group, "Pipers", "relay"))
    assert "relay" in why_not(battle, "attack", unit="Red", target="Pipers")
    assert act(battle, "damage", unit="Blue", amount=99).unit("Pipers").state == "out"


def leaderless(count, *others):
    groups = [red(f"Band {n}", magnitude=1, at=[1 + 2 * n, 1]) for n in range(count)]
    return fate_battle(*groups, red("Queen", commander=True, war=2, at=[1, 8]), blue(), *others)


@pytest.mark.parametrize(("count", "mobs"), [(2, False), (3, True)])
def test_under_war_2_two_leaderless_groups_are_orderly_and_three_are_mobs(count, mobs):
    battle = leaderless(count)
    assert [status(battle, f"Band {n}")["mob"] for n in range(count)] == [mobs] * count


def test_they_stay_mobs_for_the_battle_unless_led():
    battle = next_turn_of(act(leaderless(3), "damage", unit="Band 2", amount=99), "Blue")
    assert status(battle, "Band 0")["mob"]
    chief = {"name": "Chief", "side": "Reds", "attached": "Band 0", "role": "leader", "war": 1}
    assert not status(act(battle, "add", values=chief), "Band 0")["mob"]


def test_a_split_or_a_fallen_commander_can_make_mobs():
    assert status(act(leaderless(2), "split", unit="Band 0"), "Band 1")["mob"]
    assert status(act(leaderless(2), "damage", unit="Queen", amount=99), "Band 1")["mob"]


def mob(**keys):
    return fate_battle(red(magnitude=2, drill=0, **keys), blue(magnitude=2, fight=0, athletics=0, at=[5, 5]))


def test_a_mob_must_beat_its_magnitude_on_drill_to_attack():
    assert stress(attack(mob(), 3, 0, 0)) == 2
    ignored = attack(mob(), 2)
    assert stress(ignored) == 0
    assert "failed its Drill roll" in why_not(ignored, "attack", unit="Red", target="Blue")
    assert "failed its Drill roll" in why_not(ignored, "move", unit="Red", to=[8, 2])
    assert why_not(ignored, "defend", unit="Red") == ""


def test_one_drill_roll_holds_for_a_mob_s_whole_turn():
    assert act(mob(), "move", unit="Red", to=[2, 4], rolls=[0]).unit("Red").at == (2, 2)
    moved = act(mob(), "move", unit="Red", to=[2, 4], rolls=[4])
    assert moved.unit("Red").at == (2, 4)
    assert stress(attack(moved, 0, 0)) == 2


def test_a_mob_strikes_back_with_no_drill_roll():
    battle = attack(next_turn_of(mob(), "Blue"), -4, 0, unit="Blue", target="Red")
    assert stress(attack(next_turn_of(battle, "Red"), 0, 0)) == 2


def test_a_mob_never_takes_scale_before_the_roll():
    battle = mob(might=2, scale_use="before")
    assert "never takes its Scale" in why_not(battle, "attack", unit="Red", target="Blue", before=1)
    assert stress(attack(battle, 4, -1, 0)) == 1 + 4


@pytest.mark.parametrize(("ours", "leader_s", "used"), [(1, 4, 4), (3, 2, 3), (0, 4, 0), (2, 0, 2)])
def test_a_leader_uses_the_higher_rating_where_both_have_the_ability(ours, leader_s, used):
    group = red(magnitude=1, fight=ours)
    assert status(fate_battle(group, within(group, "Chief", "leader", fight=leader_s)), "Red")["fight"] == used


def test_a_leader_s_action_replaces_the_group_s_and_only_heroes_take_turns():
    group = red(magnitude=1)
    company = [within(group, role.title(), role) for role in ("leader", "relay", "hero")]
    battle = fate_battle(group, *company, blue())
    assert {battle.units[slot.unit].name for slot in battle.system.order(battle)} == {"Red", "Hero", "Blue"}
    battle = attack(battle, 0, 0, unit="Leader")
    assert "used its action" in why_not(battle, "attack", unit="Red", target="Blue")


def test_there_can_be_only_one_leader():
    group = red(magnitude=1, fight=1)
    battle = fate_battle(group, within(group, "First", "leader", fight=2), within(group, "Second", "leader", fight=5))
    assert status(battle, "Red")["fight"] == 2
    assert "only one" in why_not(battle, "serve", unit="Second", role="leader")
    assert status(act(battle, "serve", unit="First", role="hero"), "Red")["fight"] == 5


def with_hero(**keys):
    group = red(magnitude=1, fight=2, notice=5)
    return fate_battle(group, within(group, "Hero", "hero", **keys), blue(magnitude=1, fight=2))


def test_a_better_hero_gives_one_for_the_exchange():
    battle = act(with_hero(fight=3, notice=9), "aid", unit="Hero", ability="fight")
    assert status(battle, "Red")["fight"] == 3
    assert status(next_turn_of(battle, "Hero"), "Red")["fight"] == 2
    assert "no higher" in why_not(with_hero(fight=2, notice=9), "aid", unit="Hero", ability="fight")


def test_a_hero_may_give_it_when_the_group_rolls_and_has_then_used_its_action():
    battle = attack(with_hero(fight=3), 0, 0, choices=["Aid"])
    assert stress(battle) == 1
    assert "used its action" in why_not(next_turn_of(battle, "Hero"), "attack", unit="Hero", target="Blue")


def test_a_hero_defends_with_the_group_s_scale_and_attacks_without_it():
    group = blue(magnitude=2)
    battle = fate_battle(red(fight=2), group, within(group, "Hero", "hero", fight=2))
    assert stress(attack(battle, 4, -1, target="Hero"), "Hero") == 5 - 2 * 2
    assert stress(attack(next_turn_of(battle, "Hero"), 1, 0, unit="Hero", target="Red"), "Red") == 1


def test_a_hero_leaves_by_moving_away():
    assert act(with_hero(notice=9), "move", unit="Hero", to=[8, 2]).unit("Hero").attached is None


def test_a_leader_s_charm_counts_for_the_group_s_attack_and_is_used_up():
    group = red(magnitude=1)
    battle = fate_battle(group, within(group, "Chief", "leader", war=1), blue(magnitude=1))
    battle = attack(act(battle, "modify", unit="Chief", what="dice", amount=3), 0, 0)
    assert (stress(battle), battle.unit("Chief").modifiers) == (3, ())


@pytest.mark.parametrize(("single", "taken"), [(False, 3), (True, 0)])
def test_one_character_s_defence_shields_the_group_only_from_a_single_large_effect(single, taken):
    group = blue(magnitude=1)
    battle = fate_battle(red(magnitude=1), group, within(group, "Chief", "leader", war=1))
    battle = act(battle, "modify", unit="Chief", what="defense", amount=50, name="Perfect parry")
    assert stress(attack(battle, 3, 0, single=single)) == taken


def test_a_lull_adds_to_a_mob_s_drill_roll():
    battle = mob()
    for _ in range(4):
        assert stress(attack(battle, 2, 0, 0)) == 0
        battle = next_turn_of(battle, "Red")
    assert stress(attack(battle, 2, 0, 0)) == 2


def test_two_mobs_that_could_never_pass_their_drill_rolls_still_fight():
    host = {"troops": 3000, "drill": 0, "fight": 1, "consequences": 1}
    start = fate_battle(red(**host), blue(**host, at=[20, 14]))
    assert all(play_out(start, 1, number).winner for number in range(8))
