import pytest
from msgspec.structs import replace

from rules.field.field import Zone
from rules.field.squares import distance
from rules.mechanics import ranges
from rules.mechanics.setup import new_battle
from rules.model.fog import Fog
from rules.model.sides import Goal, Stratagem
from rules.opponent.turn import charge, play_turn
from rules.simulation.playout import for_computer, play_out, steps_of
from rules.systems import system_named
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of

BOW = {"name": "Bow", "kind": "archery", "range": "long", "pool": 9, "damage": 12}
RIVER = " ".join(["........~~~........"] * 8 + ["........===........"] + ["........~~~........"] * 2)


def ours(**keys):
    return {"name": "Ours", "side": "Legion", "size": 2, "at": [3, 3], "initiative": 20} | keys


def foe(name="Foe", **keys):
    return {"name": name, "side": "Horde", "size": 2, "at": [15, 3], "initiative": 1} | keys


def turn(battle):
    """The battle after the computer's turn, and what it did."""
    steps = list(play_turn(battle))
    return steps[-1].battle, [type(step.action).__name__ for step in steps]


def rounds(battle, count):
    """Only the Legion acts."""
    last = battle.round + count
    while battle.round < last and not battle.outcome:
        battle = turn(battle)[0] if battle.units[battle.turn].side == "Legion" else act(battle, "end_turn")
    return battle


def test_it_finds_the_bridge():
    battle = rounds(battle_of(ours(size=5), foe(health=400), picture=RIVER), 22)
    assert ranges.in_contact(battle, battle.unit("Ours"))


def test_it_finds_a_far_bridge_on_a_large_map():
    picture = " ".join(["." * 45 + ("=" if y == 70 else "~") + "." * 44 for y in range(90)])
    battle = rounds(battle_of(ours(at=[42, 2], move=8), foe(at=[49, 2], health=400), picture=picture), 22)
    assert ranges.in_contact(battle, battle.unit("Ours"))


def test_it_seeks_contact_with_several_enemies_and_says_so():
    battle = battle_of(ours(), foe(at=[5, 3]), foe("Other", at=[5, 5]))
    steps = list(play_turn(battle))
    assert len(ranges.in_contact(steps[0].battle, steps[0].battle.unit("Ours"))) == 2
    assert steps[0].lines[0].note.endswith("at once") and not steps[0].lines[0].public


def test_archers_shoot_from_range():
    battle, did = turn(battle_of(ours(attacks=[BOW]), foe(at=[6, 3])))
    assert "Attack" in did and ranges.gap(battle.unit("Ours"), battle.unit("Foe")) > 1.5


def test_archers_do_not_shoot_into_a_friends_duel():
    duel = (
        foe(size=0, at=[6, 3], soak=20),
        ours(name="Friend", size=0, at=[7, 3], initiative=2, defense=1, soak=0),
    )
    assert "Attack" not in turn(battle_of(ours(attacks=[BOW], stance="hold", move=0), *duel))[1]


def test_it_lets_an_oncoming_enemy_come_within_its_charge_first():
    battle, _ = turn(battle_of(ours(), foe(at=[8, 3])))
    assert ranges.gap(battle.unit("Ours"), battle.unit("Foe")) > 3.5


def test_a_holding_unit_plugs_the_bridge_and_stays():
    battle = battle_of(ours(at=[5, 6], stance="hold"), foe(), picture=RIVER)
    assert rounds(battle, 4).unit("Ours").at == rounds(battle, 9).unit("Ours").at == (8, 8)


def test_the_winner_of_fortifications_waits_behind_them():
    stratagem = Stratagem("fortifications", "Legion")
    battle = battle_of(ours(at=None), foe(at=None), stratagem=stratagem)
    post = battle.unit("Ours").at
    for _ in range(6):
        battle = turn(battle)[0]
    assert battle.unit("Ours").at == post and ranges.gap(battle.unit("Ours"), battle.unit("Foe")) < 6


def test_a_guard_keeps_by_its_ward():
    ward = ours(name="Ward", at=[3, 12], stance="hold", initiative=2)
    battle = rounds(battle_of(ours(stance="guard", guards="Ward"), ward, foe(at=[20, 3])), 8)
    assert ranges.gap(battle.unit("Ours"), battle.unit("Ward")) <= 2


@pytest.mark.parametrize("keys", [{"stance": "withdraw"}, {"size": 0, "wounds": 5, "movement": 12}])
def test_it_withdraws_when_told_to_or_badly_hurt(keys):
    others = ours(name="Rest", at=[3, 12], stance="hold", initiative=2), foe()
    assert rounds(battle_of(ours(at=[12, 3], **keys), *others), 15).unit("Ours").fate == "withdrew"


def test_a_hero_rallies_a_routing_group():
    hero = ours(size=0, leads=["Troops"], command=9)
    battle = battle_of(hero, ours(name="Troops", at=[4, 3], size=3, initiative=2), foe())
    assert "Rally" in turn(act(battle, "damage", unit="Troops", amount=10, rolls=[0]))[1]


def test_a_hidden_enemy_changes_nothing_that_it_does():
    lurker = foe("Lurker", at=[3, 5], hidden=True)
    plainly, watched = (turn(battle_of(ours(), foe(), *more))[0] for more in ([], [lurker]))
    assert plainly.unit("Ours") == watched.unit("Ours")


def test_under_fog_it_does_not_know_what_is_behind_a_wall():
    def goes_to(y):
        battle = battle_of(ours(at=[2, 6]), foe(at=[8, y]), picture=" ".join(["......T............."] * 13))
        return turn(replace(battle, fog=Fog(mode="sight")))[0].unit("Ours").at

    assert goes_to(0) == goes_to(12)


def test_it_goes_for_the_zone_that_wins():
    field = plain(24, 16, [Zone("zone", "Hill", "", frozenset({(3, 12), (4, 12)}))])
    goals = [Goal("Legion", "hold", "Hill", 2)]
    battle = new_battle(system_named("ex3"), field, [ours(), foe(at=[22, 0], stance="hold")], goals=goals)
    assert list(steps_of(for_computer(battle, 1)))[-1][1].battle.outcome.reason == "It held Hill."


def test_armies_that_cannot_meet_draw():
    battle = battle_of(ours(), foe(), picture=RIVER.replace("=", "~"), begin=False)
    assert play_out(battle, 1).winner is None


def test_it_beats_a_plain_charge_with_the_same_army():
    army = [{"size": 4}, {"size": 3}, {"size": 3, "attacks": [BOW]}, {"size": 3, "mounted": True}]
    units = [{"name": f"{side}{n}", "side": side} | keys for side in "AB" for n, keys in enumerate(army)]
    battle = battle_of(*units, begin=False)
    wins = sum(play_out(battle, 1, n, {"AB"[n % 2]: charge}).winner == "BA"[n % 2] for n in range(40))
    assert wins >= 26


def test_the_winner_of_fortifications_brings_its_reserve_up_to_the_line():
    units = ours(size=4, at=[9, 8]), ours(name="Reserve", at=[2, 14], initiative=2), foe(at=[22, 8])
    battle = rounds(battle_of(*units, stratagem=Stratagem("fortifications", "Legion")), 6)
    assert battle.unit("Ours").at == (9, 8) and ranges.gap(battle.unit("Ours"), battle.unit("Reserve")) <= 2.5


def test_it_changes_its_front_to_strike_a_second_enemy():
    near = foe(size=1, at=[7, 10]), foe("Other", size=1, at=[7, 6])
    battle, did = turn(battle_of(ours(size=4, width=3, at=[5, 8], move=1), *near))
    assert len(ranges.in_contact(battle, battle.unit("Ours"))) == 2
    assert did[:2] == ["Reform", "Attack"]


def test_defenders_do_not_leave_the_line_to_join_their_archers():
    units = (
        ours(at=[9, 8]),
        ours(name="Bows", size=4, at=[2, 2], initiative=2, attacks=[BOW]),
        foe(at=[22, 8]),
    )
    battle = turn(battle_of(*units, stratagem=Stratagem("fortifications", "Legion")))[0]
    assert battle.unit("Ours").at == (9, 8)


@pytest.mark.parametrize("name", ["ambush", "pincer attack"])
def test_a_great_stratagem_tips_a_fight_between_equal_armies(name):
    army = [{"size": 4}, {"size": 3}, {"size": 3, "attacks": [BOW]}, {"size": 3, "mounted": True}]
    units = [{"name": f"{side}{n}", "side": side} | keys for side in "AB" for n, keys in enumerate(army)]
    battle = battle_of(*units, begin=False, stratagem=Stratagem(name, "A"))
    assert sum(play_out(battle, 1, n).winner == "A" for n in range(40)) >= 25


def fortified(*units):
    return battle_of(*units, stratagem=Stratagem("fortifications", "Legion"))


def test_archers_step_back_from_a_slowed_enemy_and_shoot_all_the_while():
    battle = fortified(ours(at=[12, 8], attacks=[BOW]), foe(at=[15, 8], size=3, health=400))
    for _ in range(5):
        battle, did = turn(battle)
        battle = turn(battle)[0]
        assert "Attack" in did and not ranges.in_contact(battle, battle.unit("Ours"))


def test_archers_leave_a_rampart_before_a_slowed_enemy_can_storm_it():
    picture = " ".join(["........^........"] * 9)
    units = ours(at=[8, 4], attacks=[BOW]), foe(at=[10, 4], size=3, might=3)
    battle = battle_of(*units, picture=picture, stratagem=Stratagem("fortifications", "Legion"))
    battle = turn(turn(battle)[0])[0]
    assert not ranges.in_contact(battle, battle.unit("Ours"))


@pytest.mark.parametrize(("other", "sallies"), [([15, 9], False), ([22, 15], True)])
def test_defenders_sally_only_against_a_group_that_has_strayed(other, sallies):
    battle = turn(fortified(ours(size=3, at=[8, 8]), foe(at=[15, 8]), foe("Other", at=other)))[0]
    assert (battle.unit("Ours").at[0] > 8) == sallies


@pytest.mark.parametrize(("size", "fights"), [(1, True), (5, False)])
def test_the_faster_side_does_not_meet_a_stronger_group_alone(size, fights):
    edge = 11 if size == 1 else 12
    _, did = turn(fortified(ours(at=[8, 8]), foe(size=size, at=[edge, 8])))
    assert ("Attack" in did) == fights


def test_a_group_that_withdraws_while_spreading_out_goes_no_faster_than_its_move():
    battle = battle_of(ours(size=4, at=[12, 8], movement=1), foe(at=[23, 8]))
    battle = act(act(act(battle, "reform", unit="Ours", spacing="dispersed"), "end_turn"), "end_turn")
    before = battle.unit("Ours")
    after = act(battle, "withdraw", unit="Ours").unit("Ours")
    assert before.forming and after.forming and after.at != before.at
    assert max(distance([square], before.squares) for square in after.squares) <= 2


def test_a_group_that_flees_while_spreading_out_goes_no_faster_than_its_move():
    battle = act(battle_of(ours(size=4, at=[12, 8]), foe(at=[23, 8])), "reform", unit="Ours", spacing="dispersed")
    before = battle.unit("Ours")
    battle = replace(battle, units=battle.units | {before.id: replace(before, state="fleeing")})
    after = act(act(battle, "end_turn"), "end_turn").unit("Ours")
    assert after.at != before.at
    assert max(distance([square], before.squares) for square in after.squares) <= 2
