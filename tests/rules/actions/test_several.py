"""Overrides on several units, renaming, and conditions that count down."""

import pytest

from rules.base.errors import BadInput, Refusal
from rules.engine.history import History
from rules.mechanics.deployment import marked_zone
from rules.play import read_action, resolve
from rules.systems import NAMES
from rules.views.encoding import encode_for_players
from rules.views.players_history import players_log
from rules.views.view import view_of
from tests.rules.systems.random_play import scenario
from tests.support.battles import act, battle_of, step_of

UNITS = (
    {"name": "Van", "side": "Legion", "troops": 100, "at": [4, 4]},
    {"name": "Rear", "side": "Legion", "troops": 100, "at": [4, 9]},
    {"name": "Captain", "side": "Legion", "attached": "Van"},
    {"name": "Horde", "side": "Foe", "troops": 100, "at": [20, 4]},
)
every_system = pytest.mark.parametrize("system", NAMES)


def next_round(battle):
    began = battle.round
    while battle.round == began:
        battle = act(battle, "end_turn")
    return battle


@every_system
@pytest.mark.parametrize("chosen", [["Van", "Rear"], ["captain", "Rear", "Van", "Van"]])
def test_they_move_alike_even_onto_each_other_s_ground(system, chosen):
    units = [*UNITS[:2], UNITS[2] | ({"as_character": True, "player": True} if system == "many-hands" else {})]
    battle = battle_of(*units, system=system)
    after = act(battle, "place_several", units=chosen, by=[1, 5])
    for name in ("Van", "Rear", "Captain"):
        x, y = battle.unit(name).at
        assert after.unit(name).at == (x + 1, y + 5)
    assert after.unit("Captain").attached == after.unit("Van").id
    with pytest.raises(Refusal, match="off the map"):
        act(battle, "place_several", units=chosen, by=[0, 9])


@every_system
def test_together_is_the_same_as_one_by_one(system):
    battle = battle_of(UNITS[0], UNITS[1], UNITS[3], system=system)
    for do, keys in (("damage", {"amount": 2}), ("edit", {"values": {"hidden": True, "computer": True}})):
        singly = act(act(battle, do, unit="Van", **keys), do, unit="Horde", **keys)
        assert act(battle, f"{do}_several", units=["Van", "Horde"], **keys).units == singly.units != battle.units


@every_system
def test_a_renamed_side_keeps_everything_but_its_name(system):
    battle = scenario(system)
    old = battle.players[0]
    after = act(act(battle, "rename", side=old.upper(), name="Dawn <Host>"), "rename", name="Second Night")
    assert (after.name, after.players) == ("Second Night", ("Dawn <Host>",))
    assert old not in {unit.side for unit in after.units.values()} | {goal.side for goal in after.goals}
    assert marked_zone(after, "Dawn <Host>") == marked_zone(battle, old)
    assert view_of(after).heraldry["Dawn <Host>"] == view_of(battle).heraldry[old]
    assert act(after, "rename", side="Dawn <Host>", name=old).units == battle.units
    with pytest.raises(BadInput, match="Another side"):
        act(battle, "rename", side=old, name=next(side.name for side in battle.sides if side.name != old).lower())


def test_renaming_keeps_the_victory_and_the_players_log():
    history = History(battle_of(UNITS[0] | {"hidden": True}, UNITS[3]))
    for keys in ({"do": "damage", "unit": "Van"}, {"do": "edit", "unit": "Horde", "values": {"state": "out"}}):
        history.commit(resolve(history.battle, read_action(history.battle.system, keys)))
    log = list(players_log(history))
    history.commit(step := step_of(history.battle, "rename", side="Legion", name="Host"))
    assert (step.battle.outcome.winner, len(step.lines)) == ("Host", 1)
    assert list(players_log(history)) == log != []


@every_system
def test_a_condition_counts_down_and_is_secret_unless_shown(system):
    plain = battle_of(UNITS[0], UNITS[3], system=system)
    secret = act(act(plain, "condition", unit="Horde", name="cursed"), "condition", unit="Van", name="doomed", rounds=1)
    assert encode_for_players(secret) == encode_for_players(plain)
    battle = act(secret, "condition", unit="Horde", name="burning", rounds=2, public=True)
    seen = []
    for _ in range(3):
        seen.append([view_of(battle, players).pieces["#horde"].conditions for players in (False, True)])
        battle = next_round(battle)
    assert seen == [
        [("cursed", "burning (2)"), ("burning (2)",)],
        [("cursed", "burning (1)"), ("burning (1)",)],
        [("cursed",), ()],
    ]
    assert (battle.unit("Horde").conditions, battle.unit("Van").conditions) == (("cursed",), ())


def test_a_condition_that_is_edited_away_does_not_come_back_public():
    battle = act(battle_of(*UNITS), "condition", unit="Horde", name="marked", public=True)
    for conditions in ([], ["marked"]):
        battle = act(battle, "edit", unit="Horde", values={"conditions": conditions})
    assert view_of(battle, players=True).pieces["#horde"].conditions == ()
