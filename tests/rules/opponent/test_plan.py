"""The army's plan: goals, the line, tempers, the Storyteller's orders and deployment."""

import pytest
from msgspec.structs import replace

from rules.base.errors import BadInput
from rules.field.field import Zone
from rules.mechanics import ranges
from rules.mechanics.setup import new_battle
from rules.model.sides import Goal
from rules.opponent.arrows import arrow_of
from rules.opponent.turn import charge
from rules.simulation.playout import for_computer, play_out, steps_of
from rules.systems import system_named
from rules.systems.ex3 import tactics
from rules.systems.ex3.stratagems import THRESHOLDS
from tests.rules.opponent.test_opponent import BOW, foe, ours, rounds, turn
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of
from tests.support.sieges import troops

HILL = Zone("zone", "Hill", "", frozenset({(3, 12), (4, 12)}))


def field_with(*units, **scenario):
    return new_battle(system_named("ex3"), plain(40, 24, [HILL]), units, **scenario)


def wins(battle, side, count=5):
    return sum(play_out(battle, 1, n).winner == side for n in range(count))


def test_cavalry_ride_round_the_guard_to_kill_the_envoy():
    envoy = {"name": "Envoy", "side": "Escort", "at": [36, 4], "defense": 2, "soak": 3, "stance": "hold"}
    guard = troops("Legion Foot", "Escort", (14, 12), stance="hold")
    goals = [Goal("Escort", "protect", unit="Envoy")]
    assert wins(field_with(envoy, guard, troops("Light Cavalry", "Raiders", (4, 12)), goals=goals), "Raiders") == 5


def test_horse_archers_shoot_down_slower_foot():
    units = troops("Horse Archers", "Nomads", (14, 12)), troops("Legion Foot", "Legion", (28, 12), size=3)
    assert wins(field_with(*units), "Nomads") >= 4


def test_engines_stand_and_shoot_at_a_foe_whom_they_outrange():
    engines = troops("Siege Engines", "Host", (6, 12), name="Engines")
    battle = field_with(engines, troops("Militia", "Town", (20, 12), size=2, stance="hold"))
    *_, (_, last) = steps_of(for_computer(battle, 1))
    assert last.battle.outcome.winner == "Host" and last.battle.unit("Engines").at[0] <= 8


@pytest.mark.parametrize(("temper", "ahead"), [("steady", False), ("reckless", True)])
def test_only_a_reckless_side_lets_its_horsemen_outrun_the_line(temper, ahead):
    units = ours(size=4, at=[2, 3]), ours(name="Horse", mounted=True, at=[2, 8], initiative=9), foe(at=[38, 5])
    battle = rounds(act(act(field_with(*units), "temper", side="Legion", temper=temper), "begin"), 7)
    assert (battle.unit("Horse").at[0] > battle.unit("Ours").at[0] + 4) == ahead


@pytest.mark.parametrize(("temper", "leaves"), [("cautious", True), ("reckless", False)])
def test_the_remnant_of_a_cautious_side_leaves_a_lost_field(temper, leaves):
    battle = battle_of(ours(size=1), ours(name="Rest", size=4, at=[3, 12], initiative=2), foe(size=5))
    battle = act(act(battle, "temper", side="Legion", temper=temper), "surrender", unit="Rest")
    assert ("Withdraw" in turn(battle)[1]) == leaves


def test_one_who_must_escape_runs_when_the_road_is_clear():
    goals = [Goal("Legion", "escape", "Hill", unit="Ours")]
    battle = field_with(ours(size=0), ours(name="Escort", at=[5, 3]), foe(at=[38, 3]), goals=goals)
    result = play_out(battle, 1)
    assert result.winner == "Legion" and result.rounds <= 5


def test_an_order_to_wait_and_then_take_a_zone():
    battle = act(field_with(ours(), foe(at=[38, 3])), "begin")
    battle = act(battle, "standing_order", unit="Ours", zone="hill", from_round=4)
    assert rounds(battle, 3).unit("Ours").at == (3, 3)
    assert rounds(battle, 9).unit("Ours").at == rounds(battle, 12).unit("Ours").at in HILL.squares
    assert act(battle, "standing_order", unit="Ours").unit("Ours").standing_order is None


def test_a_unit_that_has_only_waited_then_follows_the_plan():
    battle = act(battle_of(ours(), foe()), "standing_order", unit="Ours", from_round=3)
    assert rounds(battle, 2).unit("Ours").at == (3, 3) != rounds(battle, 3).unit("Ours").at


def test_an_order_for_a_zone_that_is_not_there_says_so():
    with pytest.raises(BadInput, match="Hill"):
        act(field_with(ours(), foe()), "standing_order", unit="Ours", zone="Hilk")


def test_an_arrow_leads_to_the_enemy_and_shows_nothing_of_a_hidden_one():
    battle = battle_of(ours(), foe())
    arrow = arrow_of(battle, battle.unit("Ours"))
    assert arrow.why == "closes on Foe" and arrow.path[0] == (3, 3) and arrow.path[-1][0] == 14
    watched = battle_of(ours(), foe(), foe("Lurker", at=[6, 3], hidden=True))
    assert arrow_of(watched, watched.unit("Ours")) == arrow


def test_a_better_general_tries_for_a_greater_stratagem():
    def threshold(strategy):
        general = ours(name="General", size=0, at=[1, 1], strategy=strategy)
        battle = for_computer(field_with(ours(), general, foe()), 1)
        return THRESHOLDS[next(iter(battle.system.preparations(battle))).action.first.stratagem]

    assert threshold(20) == 3 and threshold(20) >= threshold(1)


def test_a_remembered_worth_is_always_the_true_one():
    army = [{"size": 4}, {"size": 3, "attacks": [BOW]}, {"size": 3, "mounted": True}, {"hero": True, "command": 9}]
    units = [{"name": f"{side}{n}", "side": side} | keys for side in "AB" for n, keys in enumerate(army)]
    for _, step in steps_of(for_computer(battle_of(*units, begin=False), 3), quiet=True):
        battle = step.battle
        for target in battle.on_field() if battle.acting else ():
            for band, distance in enumerate((1, 3, 5)):
                known = tactics.worth(battle, battle.acting, target, distance)
                assert known == tactics.worth_at(battle, battle.acting, target, band)


def test_the_plan_follows_from_the_position_alone():
    start = for_computer(field_with(ours(size=4), ours(name="Bows", attacks=[BOW], at=[1, 8]), foe(size=4)), 5)
    battles = [step.battle for _, step in steps_of(start)]
    middle = next(each for each in battles if each.round == 4)
    assert [step.battle for _, step in steps_of(replace(middle))][-1] == battles[-1]


def test_it_breaks_the_enemys_hold_on_a_zone_that_both_sides_want():
    goals = [Goal(side, "hold", "Hill", 4) for side in ("Legion", "Horde")]
    units = (
        ours(at=[9, 12], health=90),
        ours(name="Rest", at=[30, 3], size=4),
        foe(at=[3, 12], stance="hold", health=90),
    )
    assert not rounds(act(field_with(*units, goals=goals), "begin"), 6).outcome


@pytest.mark.parametrize("other", [(1, 5), (1, 1), (0, 3), (2, 6)])
def test_a_group_in_a_melee_never_loses_its_attack_by_shifting_to_a_better_target(other):
    weak = foe("Weak", at=other, defense=0, soak=0, attacks=[{"name": "Axe", "pool": 14, "damage": 20}])
    battle = battle_of(ours(at=[4, 3], size=1), foe(at=[5, 3], size=1, defense=6, soak=12), weak)
    after, did = turn(battle)
    assert "Attack" in did and ranges.gap(after.unit("Ours"), after.unit("Foe")) <= 1.5


def test_one_who_has_only_to_last_runs_once_its_troops_are_gone():
    goals = [Goal("Horde", "slay", unit="Ours"), Goal("Legion", "last", rounds=8)]
    battle = field_with(ours(size=0, at=[20, 12]), foe(size=4, at=[28, 12]), goals=goals)
    result = play_out(battle, 1)
    assert result.winner == "Legion" and not result.units[0].taken


def army(side, x):
    kinds = {"Foot": {"size": 4}, "Spears": {"size": 3}, "Bows": {"size": 3, "attacks": [BOW]}}
    return [
        {"name": f"{side} {kind}", "side": side, "at": [x, 4 + 6 * n]} | kinds[kind] for n, kind in enumerate(kinds)
    ]


def at_first_blood(battle, seed, **policies):
    return next(
        step.battle for _, step in steps_of(for_computer(battle, seed), policies) if step.battle.last_harm_round
    )


def test_a_steady_side_closes_up_and_lets_an_oncoming_enemy_come():
    battle = at_first_blood(field_with(*army("West", 3), *army("East", 36)), 1, East=charge)
    foot = battle.unit("West Foot")
    assert foot.at[0] <= 5 and ranges.gap(foot, battle.unit("West Spears")) <= 1.5


@pytest.mark.parametrize("seed", range(6))
def test_two_steady_armies_do_not_wait_for_each_other(seed):
    assert at_first_blood(field_with(*army("West", 3), *army("East", 36)), seed).round <= 17  # one marches 33 squares


@pytest.mark.parametrize(("until", "closes"), [(10, True), (40, False)])
def test_shooters_come_close_when_the_enemy_is_about_to_win_by_lasting(until, closes):
    units = ours(attacks=[BOW], at=[10, 12], stance="skirmish"), foe(at=[17, 12], health=400, move=0)
    battle = rounds(act(field_with(*units, goals=[Goal("Horde", "last", rounds=until)]), "begin"), 5)
    assert (ranges.gap(battle.unit("Ours"), battle.unit("Foe")) <= 3.5) == closes


def test_a_holder_in_a_melee_strikes_rather_than_braces():
    units = ours(at=[4, 12]), foe(size=1, at=[5, 12], attacks=[{"name": "Axe", "pool": 12, "damage": 20}], soak=20)
    battle = act(field_with(*units, goals=[Goal("Legion", "hold", "Hill", 9, held=1)]), "begin")
    assert "Attack" in turn(battle)[1]


def test_foot_do_not_chase_a_quarry_who_is_as_quick_as_they_are():
    units = ours(at=[10, 12]), foe("General", size=0, at=[20, 12], initiative=30), foe(at=[15, 14], stance="hold")
    battle = act(field_with(*units, goals=[Goal("Horde", "protect", unit="General")]), "begin")
    battle = act(act(battle, "move", unit="General", to=[22, 12]), "end_turn")
    assert arrow_of(battle, battle.unit("Ours")).why == "closes on Foe"


@pytest.mark.parametrize(("pool", "fights"), [(20, True), (2, False)])
def test_a_ward_who_is_caught_fights_only_if_it_is_the_stronger(pool, fights):
    ward = ours(size=0, soak=pool, attacks=[{"name": "Blade", "pool": pool, "damage": pool}], movement=20)
    units = ward, ours(name="Rest", at=[3, 12], initiative=2), foe(size=1, at=[4, 3])
    battle = act(field_with(*units, goals=[Goal("Legion", "protect", unit="Ours")]), "begin")
    assert ("Attack" in turn(battle)[1]) == fights


def test_the_worth_of_a_shot_by_day_is_not_reused_at_night():
    day = battle_of(ours(attacks=[BOW]), foe(at=[6, 3]))
    night = replace(day, sky=replace(day.sky, light="night"))
    by_day, by_night = (tactics.worth(each, each.unit("Ours"), each.unit("Foe"), 3) for each in (day, night))
    assert by_night < by_day
