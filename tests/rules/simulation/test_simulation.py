import random

import pytest
from scipy.stats import binomtest

from game.playtest.runner import RunCancelled, Runner
from rules.base.errors import BadInput
from rules.field.travel import access_to
from rules.mechanics.setup import new_battle
from rules.simulation import whatifs
from rules.simulation.balance import balance
from rules.simulation.playout import for_computer, play_out, replay, starting_point, steps_of
from rules.simulation.totals import Rate
from rules.simulation.trials import compare
from rules.systems import NAMES, system_named
from tests.rules.field.reference import connected, random_field
from tests.support.battles import battle_of

WEST = {"name": "Red", "side": "West", "size": 3, "at": [7, 8]}
EAST = {"name": "Blue", "side": "East", "size": 3, "at": [15, 8]}


def duel(**east):
    return battle_of(WEST, EAST | east, begin=False)


def run(battle, battles, seed=1):
    return Runner(jobs=1).run(battle, battles, seed)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("keys", [{}, {"initiative": 5}])
def test_mirrored_armies_win_equally_often_in_either_order(order, keys):
    totals = run(battle_of(*[WEST | keys, EAST | keys][::order], begin=False), 150)
    assert totals.draws == 0 and binomtest(totals.wins["West"], 150).pvalue > 0.01


def test_the_same_seed_gives_the_same_battles_for_any_jobs():
    alone, shared = [], []
    Runner(jobs=1).run(duel(), 30, 5, alone.append)
    with Runner(jobs=2, background=True) as runner:
        runner.run(duel(), 30, 5, shared.append)
    assert alone == shared and [result.number for result in alone] == list(range(1, 31))
    assert alone != [play_out(duel(), 6, number) for number in range(1, 31)]


def test_cancelling_keeps_what_was_finished():
    runner = Runner(jobs=1, on_progress=lambda now: now.done == 5 and runner.cancel())
    with pytest.raises(RunCancelled) as stopped:
        runner.run(duel(), 10**9)
    assert stopped.value.totals.battles == 5 and runner.progress.seconds_left > 1000


def test_a_replay_is_the_battle_that_was_counted():
    totals = run(duel(), 30)
    for pick, number in totals.picks().items():
        result, history = play_out(totals.start, 1, number), replay(totals.start, 1, number)
        assert (history.battle.outcome.winner, history.battle.round) == (result.winner, result.rounds)
        assert pick == "closest" or (result.winner == totals.favourite) == (pick == "typical")


def test_join_battle_is_rolled_anew_only_before_the_first_turn():
    history = replay(duel(), 1, 1)
    history.go_to(1)
    assert starting_point(history).unit("Red").initiative is None
    history.go_to(2)
    assert starting_point(history) is history.battle


def test_totals_count_losses_routs_and_where_the_fighting_was():
    totals = run(duel(size=5, might=3, stance="hold", perfect_morale=True), 20)
    red, blue = totals.units
    assert totals.wins == {"West": 0, "East": 20} and sum(totals.rounds.values()) == 20
    assert (red.out_rate.share, blue.routs, red.began) == (1, 0, 200) and 0 < red.routs <= 20
    assert sum(totals.broken.values()) >= 20 and totals.fighting and all(x > 8 for x, _ in totals.fighting)


@pytest.mark.parametrize(("count", "of"), [(0, 10), (3, 10), (640, 1000), (50, 50)])
def test_intervals_are_wilsons(count, of):
    assert Rate(count, of).interval == pytest.approx(binomtest(count, of).proportion_ci(method="wilson"), abs=1e-6)


def test_one_side_alone_is_no_battle():
    with pytest.raises(BadInput, match="two sides"):
        run(battle_of(WEST, begin=False), 1)


def test_every_stratagem_is_played_for_each_side():
    trials = compare(Runner(jobs=1).trials(duel(), 2), whatifs.each_stratagem(duel()))
    laid = {(trial.totals.start.stratagem.name, trial.totals.start.stratagem.side) for trial in trials}
    assert len(laid) == len(trials) == 12 and all(trial.totals.draws == 0 for trial in trials)


def test_the_balance_search_finds_the_size_that_evens_the_fight():
    battle = duel(size=5, at=[16, 8])
    sizes = whatifs.over_trait(battle, "east", "Size")
    assert [each.label for each in sizes] == [f"Blue: Size {size}" for size in range(1, 6)]
    found = balance(Runner(jobs=1).trials(battle, 60), "East", sizes)
    assert found.fairest.what_if.label == "Blue: Size 3" and sum(each.totals.battles for each in found.trials) <= 2 * 60


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_footprints_stay_whole_through_any_battle_in_any_system(system, seed):
    rng = random.Random(seed)
    field = random_field(rng, 18, 12, "." * 16 + ",T#")
    units = [
        {"name": f"{side}{n}", "side": side, "troops": rng.choice([50, 200, 600]), "mounted": n == 1}
        for side in "AB"
        for n in range(3)
    ]
    rules = system_named(system)
    for _, step in steps_of(for_computer(new_battle(rules, field, units), seed), quiet=True):
        battle = step.battle
        for unit in battle.on_field():
            assert len(set(unit.squares)) == rules.footprint(unit) and unit.at in unit.squares
            assert connected(unit.squares) and all(map(access_to(field).passable, unit.squares))
        held = [square for unit in battle.on_field() if unit.standing and unit.group for square in unit.squares]
        assert rules.overlap or len(held) == len(set(held))
    assert battle.outcome


def test_a_what_if_takes_a_stratagems_short_name_as_a_scenario_does():
    battle = battle_of({"name": "A", "side": "Red"}, {"name": "B", "side": "Blue"}, begin=False)
    assert whatifs.with_stratagem(battle, "Pincer", "red").label == "Pincer attack for Red"
