"""What a playtest tells besides who wins, and the searches that stop once they are sure."""

import math
import random
from statistics import fmean

import pytest
from msgspec.structs import replace

from game.files.shipped import shipped
from game.playtest.runner import Runner
from game.playtest.summary import describe_aim, describe_drag, summary, table_minutes
from game.session.opening import open_battle
from rules import play
from rules.actions.events import SetEvent
from rules.base.errors import BadInput
from rules.model.events import Trigger
from rules.model.sides import Goal
from rules.simulation import whatifs
from rules.simulation.aims import AimProgress, aim_for
from rules.simulation.balance import balance
from rules.simulation.playout import for_computer, play_out, seed_of, starting_point, steps_of
from rules.simulation.ranking import everything_to_try, what_matters
from rules.simulation.results import BattleResult, UnitResult
from rules.simulation.totals import Totals
from rules.simulation.traits import traits, value_of
from rules.simulation.trials import Trials, compare
from rules.simulation.turning_point import turning_point
from rules.simulation.whatifs import WhatIf
from tests.support.battles import battle_of
from tools.bench.rows.balance import in_full

WEST = {"name": "Red", "side": "West", "size": 3, "at": [7, 8]}
EAST = {"name": "Blue", "side": "East", "size": 3, "at": [11, 8]}
SCENARIOS = {scenario.system: scenario.path for scenario in reversed(shipped())}


def duel(*more, **east):
    return battle_of(WEST, EAST | east, *more, begin=False)


def run(battle, battles):
    return Runner(jobs=1).run(battle, battles, 1)


def shipped_start(system):
    return starting_point(open_battle(SCENARIOS[system]).history)


def result(winner, rounds, red_out_in=0, turns=0, players_turns=0):
    units = UnitResult(0, False, bool(red_out_in), out_in=red_out_in), UnitResult(0, False, False)
    return BattleResult(1, 1, winner, rounds, turns, 0.5, units, {}, {}, players_turns=players_turns)


def totals_of(*results):
    totals = Totals(duel(), 1)
    for each in results:
        totals.add(each)
    return totals


@pytest.mark.parametrize("system", SCENARIOS)
def test_damage_taken_is_what_floats_up_and_each_sides_is_dealt_by_the_other(system):
    start = shipped_start(system)
    floated = sum(
        -int(cue.text)
        for _, step in steps_of(for_computer(start, seed_of(1, 1)))
        for cue in step.cues
        if cue.kind == "harm"
    )
    units = run(start, 1).units
    taken = sum(unit.taken for unit in units)
    # In Many Hands, those who leave before the tick ends escape what was aimed at them.
    assert taken >= floated > 0 if system == "many-hands" else taken == pytest.approx(floated)
    for side in start.sides:
        suffered = sum(unit.taken for unit in units if unit.side != side.name)
        assert 0.7 * suffered <= sum(unit.dealt for unit in units if unit.side == side.name) <= suffered + 1e-9


def test_wins_are_counted_by_the_way_of_winning():
    totals = run(replace(duel(stance="hold", at=[20, 8]), goals=(Goal("East", "last", rounds=1),)), 5)
    assert (totals.how("East"), totals.how("West")) == ({"last": 5}, {})
    assert summary(totals)[0] == "Victory goes to East 100% of the time, by lasting to the end of round 1."
    assert run(duel(size=5, might=3), 5).how("East") == {"rout": 5}


def test_round_by_round_in_a_worked_case():
    odds = totals_of(result("West", 2), result("West", 2), result("East", 3), result(None, 4)).by_round()
    assert [[rate.count for rate in each.won.values()] for each in odds] == [[0, 0, 0], [2, 0, 0], [2, 1, 0], [2, 1, 1]]
    assert [each.to_win["East"].share for each in odds] == [1 / 4, 1 / 2, 0, 0]


def test_from_mid_battle_the_rounds_keep_the_battles_own_numbers():
    totals = Totals(replace(duel(), round=8), 1)
    totals.add(result("West", 2))
    assert [(each.round, each.won["West"].count) for each in totals.by_round()] == [(8, 0), (9, 1)]


def test_the_summary_tells_of_a_stratagem_that_is_rolled_for():
    general = {"name": "General", "side": "West", "strategy": 60}
    totals = run(battle_of(WEST | {"at": None}, EAST, general, begin=False), 3)
    assert "The generals roll for a stratagem: West gains Ambush in 100% of battles." in summary(totals)
    assert not run(duel(general), 2).stratagems


def test_an_early_loss_is_the_turning_point_only_if_it_foretells_the_winner():
    telling = [result("East", 9, 3)] * 36 + [result("West", 9, 3)] * 4 + [result("West", 9)] * 45
    point = turning_point(totals_of(*telling, *[result("East", 9, 9)] * 15))
    assert (point.unit, point.round, point.if_out.share, point.otherwise.share) == ("Red", 3, 0.1, 0.75)
    idle = [result(side, 9, out_in) for side in ("East", "West") for out_in in (0, 3)] * 25
    assert turning_point(totals_of(*idle)) is None
    assert turning_point(totals_of(*[result("East", 9, 3)] * 3, *[result("West", 9)] * 2)) is None


def test_time_at_the_table_allows_longer_for_the_players():
    totals = totals_of(result("West", 10, turns=100, players_turns=30))
    assert table_minutes(totals) == 30 * 2 + 70 / 2
    assert summary(totals)[-1] == "It lasts 10 rounds or so, which is about 1 hour 30 minutes at the table."


@pytest.mark.parametrize(("stance", "chance"), [("attack", "100%"), ("withdraw", "0%")])
def test_a_character_who_gets_away_has_not_fallen(stance, chance):
    dawn = {"name": "Dawn", "side": "West", "at": [1, 8], "health": 1, "defense": 0, "soak": 0, "stance": stance}
    battle = battle_of(dawn, EAST | {"size": 5, "at": [16, 8]}, begin=False)
    id = battle.unit("Dawn").id
    totals = run(replace(battle, units=battle.units | {id: replace(battle.units[id], stand_in="Any")}), 4)
    assert f"The chance of falling: Dawn {chance}." in summary(totals)
    assert 0 < totals.players_turns < totals.turns


def with_relief(battle):
    added = {"do": "add", "values": {"name": "Relief", "side": "West", "size": 5, "might": 3, "at": [13, 4]}}
    return play.resolve(battle, SetEvent(when=Trigger(round=1), say="Horns", actions=(added,))).battle


def test_those_who_come_later_are_counted():
    totals = run(with_relief(duel({"name": "Late", "side": "East", "size": 3, "arrives": 2, "at": [7, 4]})), 4)
    assert [(unit.name, unit.battles) for unit in totals.units] == [("Red", 4), ("Blue", 4), ("Late", 4), ("Relief", 4)]
    assert totals.units[2].taken > 0 and totals.units[3].dealt > 0


@pytest.mark.parametrize("system", SCENARIOS)
@pytest.mark.parametrize("trait", ["attack", "damage"])
def test_attack_and_damage_can_be_varied_in_every_rule_set(system, trait):
    start = shipped_start(system)
    side, entry = start.sides[0].name, traits(start)[trait]
    unit = whatifs.units_called(start, side)[0]
    values = [-6 if entry.minimum < 0 else 0, 10]
    weak, strong = compare(Runner(jobs=1).trials(start, 1), whatifs.over_trait(start, side, trait, values))
    assert [value_of(start, each.totals.start.unit(unit.id), entry) for each in (weak, strong)] == values
    foe, battles = next(each for each in start.enemies(unit) if each.group), (weak.totals.start, strong.totals.start)
    less, more = (start.system.worth(each, each.unit(unit.id), foe, 1) for each in battles)
    assert less < more


def test_other_weapons_move_with_the_first():
    battle = duel(attacks=[{"name": "Bow", "range": "long", "pool": 8}, {"name": "Knife", "pool": 5}])
    (what_if,) = whatifs.over_trait(battle, "Blue", "attack", ["10"])
    assert [(each.name, each.pool) for each in what_if.applied(battle).unit("Blue").attacks] == [
        ("Bow", 10),
        ("Knife", 7),
    ]


def test_essence_arrival_and_presence_can_be_varied():
    battle = duel({"name": "Dawn", "side": "West", "at": [2, 2], "exalt": "solar"})

    def varied(trait, value):
        return whatifs.over_trait(battle, "Dawn", trait, [value])[0].applied(battle)

    assert varied("essence", 3).unit("Dawn").pools == (3 * 3 + 10, 3 * 7 + 26)
    assert [(unit.name, unit.arrives) for unit in varied("arrives", 4).reinforcements] == [("Dawn", 4)]
    assert [unit.name for unit in varied("present", "no").roster] == ["Red", "Blue"]
    with pytest.raises(BadInput, match=r"Without Blue.*two sides"):
        whatifs.over_trait(battle, "Blue", "present", ["no"])[0].applied(battle)


@pytest.mark.parametrize("system", SCENARIOS)
def test_everything_that_is_weighed_can_be_played(system):
    start = shipped_start(system)
    tried = everything_to_try(start)
    labels = [each.label for each in tried]
    assert len(set(labels)) == len(labels) > len(start.roster) + 4
    assert all(each.applied(start).roster != start.roster or "event" in each.label for each in tried)
    assert all(play_out(each.applied(start), 1) for each in tried[::5])


def test_an_event_that_wins_the_battle_matters_most():
    battle = with_relief(duel(size=4))
    found = what_matters(Runner(jobs=1).trials(battle, 12), "West")
    first = found.effects[0]
    assert (first.trial.what_if.label, first.clear) == ('Without event 1: "Horns"', True)
    assert first.change < -0.6


def test_an_aim_gives_three_different_changes_that_hold_with_other_dice():
    found = aim_for(Runner(jobs=1).trials(duel(), 100, 1), "West", 0.75)
    assert len({each.what_if.label.split(": ")[1].split()[0] for each in found.changes}) == 3
    for each in found.changes:
        assert each.totals.battles == 100
        assert Runner(jobs=1).run(each.totals.start, 100, 2).win_rate("West").share == pytest.approx(0.75, abs=0.16)


@pytest.mark.parametrize(("side", "chance"), [("West", 0.7), ("East", 0.3)])
def test_an_aim_combines_changes_in_a_fight_too_lopsided_for_one(side, chance):
    strong = {"drill": "elite", "might": 3, "defense": 8, "soak": 16, "attacks": [{"name": "Axe", "pool": 16}]}
    found = aim_for(Runner(jobs=1).trials(duel(size=5, **strong), 30, 1), side, chance)
    first = found.changes[0]
    assert found.usual.count in (0, 30) and found.target.is_met(first) and "; " in first.what_if.label
    assert Runner(jobs=1).run(first.totals.start, 60, 2).win_rate(side).share == pytest.approx(chance, abs=0.25)


def aim_with_lengths(rounds_of, progress=None, watch=lambda: None):
    """West wins half as it is, in 11 rounds, and 70% with any change, in as many as `rounds_of` its label."""

    def extend(trial, battles):
        watch()
        wins, rounds = (7, rounds_of(trial.what_if.label)) if trial.what_if.actions else (5, 11)
        for number in range(trial.totals.battles, battles):
            trial.totals.add(result("West" if number * wins % 10 < wins else "East", rounds))

    return aim_for(Trials(duel(), 40, 1, extend), "West", 0.7, progress)


def test_an_aim_passes_over_changes_that_drag_the_battle_out():
    first = [each.what_if.label for each in aim_with_lengths(lambda label: 11).changes]
    found = aim_with_lengths(lambda label: 60 if label in first else 12)
    assert [each.totals.rounds_within(0.5) for each in found.changes] == [12, 12, 12]
    assert all(found.target.is_met(each) and not describe_drag(found, each.totals) for each in found.changes)


def test_an_aim_puts_the_shortest_first_and_warns_when_every_change_drags():
    last = aim_with_lengths(lambda label: 11).changes[-1].what_if.label
    found = aim_with_lengths(lambda label: 30 if label == last else 60)
    warnings = [describe_drag(found, each.totals) for each in found.changes]
    assert warnings == [f"Much longer: about {rounds} rounds instead of 11." for rounds in (30, 60, 60)]


def test_an_aims_progress_rises():
    progress, shares = AimProgress("West", 0.7), []
    aim_with_lengths(lambda label: 11, progress, lambda: shares.append(progress.share))
    assert shares == sorted(shares) and shares[0] == 0 and len(set(shares)) > 3 and progress.found == 3


def test_an_aim_says_so_when_nothing_reaches_it():
    battle = replace(duel(stance="hold", at=[22, 8]), goals=(Goal("East", "last", rounds=1),))
    found = aim_for(Runner(jobs=1).trials(battle, 20, 1), "West", 0.7)
    assert not found.changes and "No change of traits that was tried makes it 70%" in describe_aim(found)


def test_a_clear_what_if_stops_early():
    battle = duel()
    small, equal = compare(Runner(jobs=1).trials(battle, 60), whatifs.over_trait(battle, "Blue", "size", [1, 3]))
    assert small.totals.wins == {"West": 24, "East": 0} and equal.totals.battles == 60


def test_every_answer_is_the_same_on_any_number_of_cores(monkeypatch):
    general = {"name": "General", "side": "West", "strategy": 6, "health": 1, "defense": 0, "soak": 0}
    armies = WEST | {"at": None, "size": 2}, EAST | {"at": [7, 2], "size": 2}, general
    battle = battle_of(*armies, picture="\n".join(["." * 9] * 5), begin=False)
    monkeypatch.setattr(type(battle.system), "main_traits", ("size",))  # fewer to try
    sizes, answers = whatifs.over_trait(battle, "Blue", "size"), []
    for runner in Runner(jobs=1), Runner(jobs=2, background=True), Runner(jobs=3, background=True):
        with runner:
            trials = runner.trials(battle, 10, 3)
            found = [
                *compare(trials, [whatifs.AS_IT_IS, *sizes[:2]]),
                *balance(trials, "East", sizes).trials,
                *(each.trial for each in what_matters(trials, "West").effects),
                *aim_for(trials, "East", 0.7).changes,
            ]
        answers.append([trials.played, *((each.what_if, each.totals.wins, each.totals.fighting) for each in found)])
    assert answers[0] == answers[1] == answers[2]


def test_the_balance_search_is_as_sure_as_the_full_one_with_a_third_of_the_battles():
    """Battles are coin tosses of known chance, so that each search's answer can be judged against the truth."""
    rng, start, outcomes = random.Random(1), duel(), (result("East", 1), result("West", 1))
    played, misses = {balance: 0, in_full: 0}, {balance: [], in_full: []}
    for case in range(300):
        count, slope = rng.choice([5, 13]), rng.uniform(0.25, 1.6)
        middle = rng.uniform(-0.5, count - 0.5)
        chances = {str(value): 1 / (1 + math.exp(slope * (middle - value))) for value in range(count)}
        for search in played:
            coins = {label: random.Random(f"{case} {label}") for label in chances}

            def extend(trial, battles, coins=coins, chances=chances):
                for _ in range(battles - trial.totals.battles):
                    trial.totals.add(outcomes[coins[trial.what_if.label].random() < chances[trial.what_if.label]])

            trials = Trials(start, 200, 0, extend)
            found = search(trials, "West", [WhatIf(label) for label in chances])
            chance = chances[getattr(found, "fairest", found).what_if.label]
            played[search] += trials.played
            misses[search].append(abs(chance - 0.5))
    assert played[in_full] >= 3 * played[balance]
    assert fmean(misses[balance]) <= fmean(misses[in_full]) + 0.003
    assert sum(miss > 0.1 for miss in misses[balance]) <= sum(miss > 0.1 for miss in misses[in_full]) + 3


def test_a_change_to_a_whole_side_takes_each_unit_as_far_as_it_goes():
    battle = duel({"name": "Host", "side": "East", "size": 5, "at": [18, 8]})
    army, size = [battle.unit("Blue"), battle.unit("Host")], traits(battle)["size"]
    changed = whatifs.by_steps(battle, army, size, -3).applied(battle)
    assert (changed.unit("Blue").size, changed.unit("Host").size) == (1, 2)
    assert whatifs.by_steps(battle, army, size, -5) is None


def test_a_switch_that_is_turned_on_was_off():
    battle = duel()
    change = whatifs.by_steps(battle, [battle.unit("Blue")], traits(battle)["perfect_morale"], 1)
    assert change.label == "Blue: Perfect morale on (was off)"
