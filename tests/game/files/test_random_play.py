"""Whole battles of random legal actions: reopened on the way, and killed at random moments."""

import os
import subprocess
import sys
import time
from random import Random

import pytest

from game.files.folders import user_folder
from game.files.shipped import shipped
from game.session.opening import find_file, open_battle
from rules import play
from rules.actions.moves import Move
from rules.actions.overrides import Add, Damage, Remove, Split
from rules.actions.turns import Begin, EndTurn
from rules.base.errors import WartableError
from rules.views.previews import reach
from tests.support.any_action import any_steps
from tests.support.folders import ROOT
from tests.support.samples import state

KILLS = int(os.environ.get("WARTABLE_KILLS", "2"))
SEEDS = range(int(os.environ.get("WARTABLE_SEEDS", "1")))
ONE_OF_EACH_SYSTEM = list({each.system: each for each in reversed(shipped())}.values())


def candidates(battle, random):
    """A little of everything, with enough harm done that the battle ends."""
    anyone = random.choice(battle.on_field() or list(battle.units.values()))
    chance = random.random()
    if chance < 0.02:
        yield Add(values={"name": f"Recruit {random.randrange(10**6)}", "side": anyone.side})
    elif chance < 0.04:
        yield random.choice((Remove, Split))(unit=anyone.id)
    elif chance < 0.25:
        yield Damage(unit=anyone.id, amount=random.choice((1, 4, 9, 12, 60)))
    elif chance < 0.75 and battle.turn:
        unit = battle.units[battle.turn]
        if chance < 0.45 and (squares := sorted(reach(battle, unit))):
            yield Move(unit=unit.id, to=random.choice(squares))
        if offers := [offer for offer in play.offers(battle, unit) if not offer.refusal]:
            offer = random.choice(offers)
            yield play.with_target(offer, random.choice(offer.targets)) if offer.targets else offer.action
    yield Begin() if battle.deploying else EndTurn()


def random_step(battle, random):
    for action in candidates(battle, random):
        try:
            return play.resolve(battle, action)
        except WartableError:
            continue
    raise AssertionError("not even the turn can be ended")


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scenario", ONE_OF_EACH_SYSTEM, ids=lambda each: each.system)
def test_a_battle_is_played_to_its_end_saving_and_reopening_on_the_way(scenario, seed):
    random, opened = Random(seed), open_battle(scenario.path)
    states = {number: state(opened.history.at(number)) for number in (0, 1)}
    for _ in range(2000):
        step = random_step(opened.battle, random)
        states[opened.commit(step).number] = state(step.battle)
        if step.battle.outcome:
            break
        if random.random() < 0.05:
            opened.go_to(max(0, opened.history.head - random.randint(1, 4)))
        if random.random() < 0.04:
            opened = open_battle(opened.path)
        assert state(opened.battle) == states[opened.history.head]
    again = open_battle(opened.path)
    assert again.battle.outcome
    assert list(again.history.lines()) == list(opened.history.lines())
    for number in (*random.sample(sorted(states), len(states)), 0):
        again.history.go_to(number)
        assert state(again.battle) == states[number]


@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize("scenario", shipped(), ids=lambda each: each.path.stem)
def test_whatever_the_rules_allow_is_saved_and_reopens(scenario, seed):
    opened = open_battle(scenario.path)
    for step in any_steps(Random(seed), lambda: opened.battle, 120):
        opened.history.commit(step)
    opened.save_as(user_folder() / "any.battle")
    again = open_battle(opened.path)
    assert again.history.head > 20 and state(again.battle) == state(opened.battle)
    assert list(again.history.lines()) == list(opened.history.lines())


def next_step(history):
    return random_step(history.battle, Random(history.head))


def play_until_killed(file):
    opened = open_battle(file)
    print(opened.history.head, flush=True)
    while True:
        print(opened.commit(next_step(opened.history)).number, flush=True)


@pytest.mark.parametrize("name", ["streets", "hill-fort", "night-assault"], ids=["heroes", "siege", "events"])
def test_a_kill_at_any_moment_loses_no_finished_step(name, own_home):
    file, random = find_file(name), Random(name)
    expected = open_battle(file).history
    program = f"import sys; from {__name__} import play_until_killed; play_until_killed(sys.argv[1])"
    for _ in range(KILLS):
        command = [sys.executable, "-c", program, str(file)]
        with subprocess.Popen(command, stdout=subprocess.PIPE, cwd=ROOT) as child:
            told = b"".join(child.stdout.readline() for _ in range(random.randint(2, 30)))
            time.sleep(random.uniform(0, 0.03))
            child.kill()
            finished = int((told + child.stdout.read()).split(b"\n")[-2])
        (file,) = (own_home / "battles").glob("*.battle")
        history = open_battle(file).history
        assert finished <= history.head <= finished + 1
        while expected.head < history.head:
            expected.commit(next_step(expected))
        assert state(history.battle) == state(expected.battle)
        assert state(history.at(0)) == state(expected.at(0))
