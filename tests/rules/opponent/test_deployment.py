"""What the computer does before a battle begins, in playtests and at the table."""

import pytest
from msgspec.structs import replace

from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from game.session.session import Session
from rules.actions.turns import Begin
from rules.engine.history import History
from rules.mechanics import ranges
from rules.mechanics.deployment import zone_of
from rules.mechanics.setup import new_battle
from rules.model.sides import Stratagem
from rules.opponent.turn import charge
from rules.simulation.playout import for_computer, play_out, replay, steps_of
from rules.systems import NAMES, system_named
from tests.support.battles import act, battle_of
from tools.bench.armies import BOW, COMMON, MIXED, generated, mirrored_battle

FOOT = {"name": "Foot", "side": "West", "size": 4}
BOWS = {"name": "Bows", "side": "West", "size": 2, "attacks": [BOW]}
GENERAL = {"name": "General", "side": "West", "hero": True, "strategy": 40}
FOE = {"name": "Foe", "side": "East", "size": 3, "at": [21, 1]}


def deploying(*units, **scenario):
    return battle_of(*units, begin=False, **scenario)


def begun(battle, **policies):
    return next(step.battle for _, step in steps_of(for_computer(battle, 1), policies) if not step.battle.deploying)


def places(battle):
    return {unit.name: unit.at for unit in battle.units.values()}


def test_its_troops_face_the_enemy_close_together_with_their_general_behind():
    start = deploying(FOOT, BOWS, GENERAL | {"strategy": None}, FOE)
    battle = begun(start)
    foot, bows, foe = map(battle.unit, ("Foot", "Bows", "Foe"))
    assert ranges.gap(foot, foe) < min(ranges.gap(battle.unit("General"), foe), ranges.gap(start.unit("Foot"), foe))
    assert ranges.gap(foot, bows) <= 2 and foe.at == (21, 1)
    assert {foot.at, bows.at} <= zone_of(battle, "West")


def test_a_garrison_puts_its_shooters_on_the_wall():
    field = generated("castle", (44, 30), 2)
    army = [FOOT | {"side": "Defenders"}, BOWS | {"side": "Defenders"}, FOE | {"side": "Attackers", "at": None}]
    battle = begun(new_battle(system_named("ex3"), field, army))
    assert [field.terrain(battle.unit(name).at).work for name in ("Foot", "Bows")] == ["", "battlement"]


@pytest.mark.parametrize(
    "placing",
    [
        {"do": "move", "unit": "Foot", "to": [2, 13]},
        {"do": "place", "unit": "Foot", "to": [2, 13]},
        {"do": "edit", "unit": "Foot", "values": {"at": [2, 13]}},
        {"do": "place_several", "units": ["Foot"], "by": [-2, 4]},
    ],
)
def test_a_unit_stays_where_the_storyteller_put_it(placing):
    start = act(deploying(FOOT, BOWS, FOE), **placing)
    was, now = places(start), places(begun(start))
    assert now["Foot"] == was["Foot"] and now["Bows"] != was["Bows"]


def test_a_side_with_another_policy_neither_deploys_nor_plots():
    start = deploying(FOOT, BOWS, GENERAL, FOE)
    battle = begun(start, West=charge)
    assert places(battle) == places(start) and not battle.stratagem


def test_a_strategist_wins_a_stratagem_and_moves_nobody_who_was_placed():
    battle = begun(deploying(FOOT, BOWS, GENERAL | {"at": [0, 0]}, FOE))
    assert battle.stratagem.side == "West"
    assert (battle.unit("General").at, battle.unit("Foe").at) == ((0, 0), (21, 1))


def test_no_stratagem_is_tried_for_once_that_is_settled():
    chosen = Stratagem("demoralized", "East")
    assert begun(deploying(FOOT, GENERAL, FOE, stratagem=chosen)).stratagem == chosen
    assert not begun(deploying(FOOT | {"at": [3, 8]}, GENERAL, FOE)).stratagem
    assert not begun(deploying(FOOT, GENERAL | {"strategy": None, "command": 40}, FOE)).stratagem
    tie = {"first": {"side": "West"}, "second": {"side": "East"}, "rolls": [2, 2]}
    assert not begun(act(deploying(FOOT, GENERAL, FOE), "strategic_maneuver", **tie)).stratagem


def test_where_a_stratagem_put_the_armies_they_stay():
    start = deploying(FOOT, BOWS, FOE | {"at": None}, stratagem=Stratagem("ambush", "East"))
    assert places(begun(start)) == places(start)


def test_it_does_not_form_up_against_a_hidden_enemy():
    lurker = FOE | {"name": "Lurker", "hidden": True}
    seen = [places(begun(deploying(FOOT, FOE, lurker | {"at": at})))["Foot"] for at in ([21, 4], [21, 14])]
    assert seen[0] == seen[1]


@pytest.mark.parametrize("system", NAMES)
def test_a_replay_is_the_battle_that_was_counted(system):
    army = MIXED | {"Captain": MIXED["Captain"] | {"strategy": 12}} if system == "ex3" else COMMON
    start = act(mirrored_battle(generated("forest", (30, 20), 1), army, system), "fog", mode="sight")
    for number in 1, 2:
        result, history = play_out(start, 5, number), replay(start, 5, number)
        assert history.records[1].action["do"] == "deploy"
        assert (result.winner, result.rounds) == (history.battle.outcome.winner, history.battle.round)


def test_beginning_at_the_table_prepares_the_computers_side_and_asks_for_the_others_stratagem():
    start = act(deploying(FOOT, BOWS, GENERAL, FOE | {"at": None}), "hand_over", side="West")
    session = Session(open_battle().map, History(start))
    session.submit(Begin())
    assert session.question.prompt == "Which stratagem does East try for?"
    assert places(session.battle)["Foe"] == places(start)["Foe"] and places(session.battle) != places(start)
    session.answer("Demoralized")
    assert (session.battle.round, session.battle.stratagem.side) == (1, "West")


def test_a_general_who_is_no_better_than_his_rival_does_not_risk_the_roll():
    rival = GENERAL | {"name": "Rival", "side": "East", "at": [22, 3]}
    assert not begun(deploying(FOOT, GENERAL, FOE, rival)).settings.maneuvered
    assert begun(deploying(FOOT, GENERAL, FOE, rival | {"strategy": 39})).settings.maneuvered


def test_a_person_who_wins_the_stratagem_may_deploy_before_the_battle_begins():
    rival = GENERAL | {"name": "Rival", "side": "East", "strategy": 39}
    start = act(deploying(FOOT, GENERAL, FOE, rival), "hand_over", side="West")
    for seed in range(30):  # until the lesser general has the luck
        session = Session(open_battle().map, History(replace(start, seed=seed)))
        session.submit(Begin())
        session.answer("Ambush")
        if session.battle.stratagem == Stratagem("ambush", "East"):
            break
    assert session.battle.deploying and session.battle.stratagem == Stratagem("ambush", "East")
    session.submit(Begin())
    assert session.battle.round == 1


def test_the_computer_at_the_table_opens_as_it_does_in_a_playtest():
    start = for_computer(deploying(FOOT, BOWS, GENERAL, FOE), 1)
    session, computer = Session(open_battle().map, History(start)), ComputerPlayer()
    while session.battle.deploying:
        session.submit_planned(computer.next_step(session.battle))
    assert session.battle.stratagem and places(session.battle) == places(begun(start))
