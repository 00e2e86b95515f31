"""Motes and Willpower in 2e and Many Hands."""

import msgspec
import pytest

from rules import play
from rules.base.errors import BadInput, Refusal
from rules.views.public_log import public_lines
from rules.views.view import view_of
from tests.support.battles import act, battle_of

HERO = {"name": "Hero", "side": "A", "personal": 13, "peripheral": 29, "willpower": 6}
pytestmark = pytest.mark.parametrize("name", ["ex2", "many-hands"])


def start(name):
    return battle_of(HERO, {"name": "Foe", "side": "B"}, system=name, players=["B"])


def left(battle):
    status = battle.system.status(battle, battle.unit("Hero"))
    return tuple(status[key] for key in ("personal", "peripheral", "committed", "willpower", "anima"))


def test_a_charm_is_paid_for_and_shows_in_the_anima(name):
    battle = act(start(name), "charm", unit="Hero", name="Cut", cost="5m, 1wp", amount=3)
    assert left(battle) == (13, 24, 0, 5, "glowing") and battle.unit("Hero").boosts("dice") == [(3, "Cut")]
    assert left(act(battle, "charm", unit="Hero", cost="6m")) == (13, 18, 0, 5, "bonfire")
    assert left(act(battle, "charm", unit="Hero", cost="6m", personal=True)) == (7, 24, 0, 5, "glowing")


def test_a_lasting_charm_commits_its_motes_until_it_ends(name):
    battle = act(start(name), "charm", unit="Hero", name="Hide", cost="3m", what="soak", lasting=True)
    assert left(battle) == (13, 26, 3, 6, "dim")
    ended = act(battle, "end_charm", unit="Hero", name="hide")
    assert left(ended) == (13, 26, 0, 6, "dim") and not ended.unit("Hero").modifiers
    assert left(act(ended, "adjust", unit="Hero", meter="Peripheral", by=2))[1] == 28


def test_a_cost_that_cannot_be_paid_is_refused(name):
    with pytest.raises(Refusal, match="Hero has only 42 motes"):
        act(start(name), "charm", unit="Hero", cost="43m")
    with pytest.raises(BadInput, match="cost: only motes and Willpower"):
        act(start(name), "charm", unit="Hero", cost="3i")


def test_enemies_see_the_anima_and_nothing_else(name):
    def seen(cost):
        battle = start(name)
        step = play.resolve(battle, play.read_action(battle.system, {"do": "charm", "unit": "Hero", "cost": cost}))
        return msgspec.json.encode([view_of(step.battle, players=True), [*public_lines(step.battle, step.lines)]])

    assert seen("1m") == seen("3m, 2wp") != seen("4m")
