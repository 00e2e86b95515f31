"""Reinforcements, events, and victory by escape and by slaying."""

from random import Random

import pytest
from msgspec.structs import replace

from game.files.saves.checks import check_history
from game.files.saves.codec import decoder_for, encode_battle
from rules import play
from rules.base.errors import BadInput, Refusal
from rules.engine.history import History
from rules.players_actions import players_refusal
from rules.simulation.playout import for_computer, play_out, steps_of
from rules.simulation.whatifs import over_trait
from rules.systems import NAMES
from rules.views.encoding import encode_for_players
from tests.support.battles import act, battle_of, step_of

SPEARS = {"name": "Spears", "side": "Legion", "troops": 200, "at": [3, 8]}
HOST = {"name": "Host", "side": "Horde", "troops": 200, "at": [20, 8]}
RELIEF = {"name": "Relief", "side": "Horde", "troops": 100, "arrives": 3}
FLOOD = {"do": "terrain", "squares": [[12, 1], [12, 2]], "terrain": "water"}
every_system = pytest.mark.parametrize("system", list(NAMES))


def until(battle, round):
    while battle.round < round:
        battle = act(battle, "end_turn")
    return battle


def rides(system):
    """In Many Hands, everyone is a Company."""
    return None if system == "many-hands" else "Relief"


def names(battle):
    return [unit.name for unit in battle.units.values()]


@every_system
def test_reinforcements_arrive_in_their_round_at_their_square_or_edge_and_take_a_turn(system):
    scouts = {"name": "Scouts", "side": "Legion", "troops": 20, "at": [10, 2], "arrives": 2}
    chiefs = [{"name": "Chief", "side": "Horde", "attached": "Relief"}] if rides(system) else []
    battle = battle_of(SPEARS, HOST, RELIEF, scouts, *chiefs, system=system)
    assert names(battle) == ["Spears", "Host"]
    battle = until(battle, 2)
    assert names(battle) == ["Spears", "Host", "Scouts"] and battle.unit("Scouts").at == (10, 2)
    battle = until(battle, 3)
    relief = battle.unit("Relief")
    assert max(x for x, _ in relief.squares) == 23 and len(battle.attached_units(relief)) == len(chiefs)
    turns = set()
    while battle.round < 12:
        turns.add(battle.turn)
        battle = act(battle, "end_turn")
    assert relief.id in turns


@every_system
def test_a_side_that_awaits_relief_has_not_lost(system):
    by_event = {"when": {"round": 3}, "actions": [{"do": "add", "values": {"name": "Relief", "side": "horde"}}]}
    alone = battle_of(SPEARS, HOST, system=system)
    for battle in battle_of(SPEARS, HOST, RELIEF, system=system), act(alone, "event", **by_event):
        battle = act(battle, "edit", unit="Host", values={"state": "out"})
        assert battle.outcome is None
        battle = act(until(battle, 3), "edit", unit="Relief", values={"state": "out"})
        assert battle.outcome.winner == "Legion"


@every_system
def test_reinforcements_come_to_an_empty_field(system):
    battle = battle_of(SPEARS | {"arrives": 2}, HOST | {"arrives": 4}, system=system)
    assert names(battle) == ["Spears"] and battle.turn and battle.outcome is None


def test_reinforcements_are_edited_called_early_removed_and_held_back():
    battle = battle_of(SPEARS, HOST | {"guards": "Relief"}, RELIEF)
    with pytest.raises(Refusal, match="Relief has not arrived yet"):
        act(battle, "damage", unit="Relief")
    with pytest.raises(BadInput, match="another unit has this name"):
        act(battle, "add", values={"name": "relief", "side": "Horde"})
    later = act(battle, "edit", unit="Relief", values={"arrives": 5, "troops": 700})
    assert "Relief" not in names(until(later, 4)) and until(later, 5).unit("Relief").first_troops == 700
    assert act(battle, "arrive", unit="Relief").unit("Relief").squares
    assert act(battle, "hand_over", side="Horde").reinforcements[0].computer
    gone = act(battle, "remove", unit="Relief")
    assert not gone.reinforcements and gone.unit("Host").guards is None
    acting = battle.acting
    held = act(battle, "edit", unit=acting.name, values={"arrives": 2})
    assert (
        acting.name not in names(held) and held.turn != acting.id and until(held, 2).unit(acting.name).at == acting.at
    )


def test_reinforcements_wait_for_room():
    battle = battle_of({**SPEARS, "at": [0, 0]}, {"name": "Chief", "side": "Horde", "at": [3, 0]},
                       RELIEF | {"arrives": 2, "troops": 300}, picture="....")  # fmt: skip
    battle = until(battle, 2)
    assert battle.reinforcements[0].arrives == 3
    assert "Relief" in names(
        until(act(battle, "edit", unit="Spears", values={"troops": 20, "at": [0, 0], "width": 1}), 3)
    )


@every_system
def test_an_event_fires_once_in_its_round_and_is_logged_saved_and_undone(system):
    battle = battle_of(SPEARS, HOST, RELIEF, system=system)
    actions = [FLOOD, {"do": "sky", "light": "night"}]
    history = History(act(battle, "event", when={"round": 2}, say="The dam breaks.", actions=actions))
    while history.battle.round < 2:
        assert not history.battle.terrain
        history.commit(step_of(history.battle, "end_turn"))
    after = history.battle
    assert after.field.terrain((12, 2)).name == "water" and after.sky.light == "night"
    assert {"The dam breaks.", "Night falls"} <= {line.public for line in history.lines()}
    assert not until(act(after, "terrain", squares=[[12, 1], [12, 2]]), 4).terrain
    history.undo()
    before = history.battle
    assert not before.terrain and before.sky.light == "day" and not before.events[0].fired
    loaded = decoder_for(before.system).battle(encode_battle(before), before.base)
    assert (loaded.events, loaded.reinforcements) == (before.events, before.reinforcements)
    assert act(loaded, "end_turn").terrain == after.terrain


def test_an_event_can_change_the_victory_conditions():
    goal = {"side": "Horde", "kind": "last", "rounds": 5}
    battle = act(battle_of(SPEARS, HOST), "event", when={"round": 2}, actions=[{"do": "victory", "goals": [goal]}])
    battle = until(battle, 2)
    assert not battle.events[0].refusals
    assert [(each.side, each.kind, each.rounds) for each in battle.goals] == [("Horde", "last", 5)]


def test_an_event_follows_a_side_that_is_renamed():
    actions = [
        {"do": "add_several", "units": [{"name": "Wolves", "side": "Horde"}]},
        {"do": "victory", "goals": [{"side": "Horde", "kind": "last", "rounds": 9}]},
        {"do": "players", "sides": ["Horde"]},
    ]
    battle = act(battle_of(SPEARS, HOST), "event", when={"round": 2}, actions=actions)
    battle = until(act(battle, "rename", side="Horde", name="Fae"), 2)
    assert (battle.unit("Wolves").side, battle.goals[0].side, battle.players) == ("Fae", "Fae", ("Fae",))


@every_system
def test_a_battle_reopens_after_a_destroyed_group_is_held_back(system):
    history = History(battle_of(SPEARS, HOST, RELIEF, system=system))
    history.commit(step_of(history.battle, "damage", unit="Host", amount=500))
    history.commit(step_of(history.battle, "edit", unit="Host", values={"arrives": 2}))
    assert "Host" not in names(history.battle)
    while history.battle.round < 3:
        history.commit(step_of(history.battle, "end_turn"))
    check_history(history)


def test_one_whose_round_had_passed_stays_when_the_clock_is_set_back():
    battle = act(until(battle_of(SPEARS, HOST), 3), "add", values=RELIEF)
    battle = act(battle, "edit", unit="Host", values={"arrives": 2})
    battle = act(act(battle, "stratagem", stratagem={"name": "demoralized", "side": "Legion"}), "begin")
    assert names(act(battle, "merge", unit="Host", target="Relief")) == ["Spears", "Relief"]
    assert names(act(battle, "merge", unit="Relief", target="Host")) == ["Spears", "Host"]


def test_reinforcements_count_toward_the_most_units(monkeypatch):
    monkeypatch.setattr("rules.base.limits.UNITS", 3)
    with pytest.raises(Refusal, match="at most 3 units"):
        act(battle_of(SPEARS, HOST, RELIEF), "add_several", units=[{"name": "Wolves", "side": "Horde"}])


def test_events_that_set_each_other_off_come_to_an_end():
    battle = battle_of(SPEARS, HOST)
    for state, then in ("out", "fighting"), ("fighting", "out"):
        actions = [{"do": "edit", "unit": "Host", "values": {"state": then}}]
        battle = act(battle, "event", when={"round": 2, "unit": "Host", "state": state}, actions=actions)
    battle = until(battle, 2)
    assert [event.fired for event in battle.events] == [2, 2] and battle.unit("Host").state == "fighting"
    assert battle.outcome is None


@pytest.mark.parametrize("quiet", [False, True])
def test_marching_through_a_zone_enters_it_but_standing_there_and_other_sides_do_not(quiet):
    rider = {"name": "Rider", "side": "Legion", "at": [3, 3], "move": 6, "initiative": 20}
    battle = battle_of(rider, HOST)
    for when in {"side": "Legion"}, {"side": "Horde"}, {"unit": "Rider"}:
        battle = act(battle, "event", when=when | {"squares": [[5, y] for y in range(16)]}, say="Halt!")
    battle = act(battle, "event", when={"squares": [[20, 8]]}, say="It was there already.")
    battle = act(battle, "edit", unit="Rider", values={"name": "Herald"})
    move = play.read_action(battle.system, {"do": "move", "unit": "Herald", "to": [8, 3]})
    assert [event.fired for event in play.resolve(battle, move, quiet=quiet).battle.events] == [1, 0, 1, 0]


def test_a_refused_action_is_told_to_the_storyteller_alone_and_the_rest_go_on():
    too_big = {"do": "add", "values": {"name": "Multitude", "side": "Fae", "troops": 9_000_000}}
    battle = act(battle_of(SPEARS, HOST), "event", when={"unit": "Host", "state": "routing"}, actions=[too_big, FLOOD])
    step = step_of(battle, "edit", unit="Host", values={"state": "fleeing"})
    assert step.battle.unit("Host").state == "fleeing" and step.battle.terrain
    assert names(step.battle) == ["Spears", "Host"] and step.battle.sides == battle.sides
    (refusal,) = step.battle.events[0].refusals
    assert "more than the whole map" in refusal
    assert [line.public for line in step.lines if line.note == refusal] == [""]


@pytest.mark.parametrize(
    "keys, words",
    [
        ({"when": {}}, 'when: give a "round"'),
        ({"when": {"state": "out"}}, '"unit" is missing'),
        ({"when": {"unit": "Hots", "state": "out"}}, 'Did you mean "Host"'),
        ({"when": {"zone": "Bridge"}}, 'no zone "Bridge"'),
        ({"when": {"squares": [[99, 1]]}}, "off the map"),
        ({"actions": [FLOOD | {"terrain": "watter"}]}, 'actions: number 1: terrain: "watter"'),
        ({"actions": [FLOOD, {"do": "damage", "unit": "Nobody"}]}, 'number 2: unit: There is no unit "Nobody"'),
        ({"actions": [{"do": "edit", "unit": "Host", "values": {"trops": 1}}]}, 'Did you mean "troops"'),
        ({"actions": [{"do": "fire_event", "number": 1}]}, 'unknown action "fire_event"'),
        ({"say": ""}, "something to say or to do"),
    ],
)
def test_a_mistake_in_an_event_is_found_when_it_is_made(keys, words):
    with pytest.raises(BadInput, match=words):
        act(battle_of(SPEARS, HOST), "event", **{"when": {"round": 5}, "say": "Hm."} | keys)


@every_system
@pytest.mark.parametrize("side", ["Legion", "Horde", "Fae"])
@pytest.mark.parametrize("fog", ["off", "sight"])
def test_what_is_still_to_come_changes_no_byte_for_the_players(system, side, fog):
    plain = battle_of(SPEARS, HOST, system=system, players=["Legion"])
    secret = battle_of(RELIEF | {"side": side, "arrives": 900}, SPEARS, HOST, system=system, players=["Legion"])
    added = [{"do": "add", "values": {"name": "Ghost", "side": "Dead"}}, FLOOD]
    secret = act(secret, "event", when={"round": 900}, say="The dead rise.", actions=added)
    twins = [act(battle, "fog", mode=fog) for battle in (plain, secret)]
    fall = {"do": "edit", "unit": "Host", "values": {"state": "out"}}
    for typed in [{"do": "end_turn"}] * 6 + [fall] + [{"do": "end_turn"}] * 3:
        steps = [step_of(battle, **typed) for battle in twins]
        assert encode_for_players(steps[0].battle, steps[0].lines) == encode_for_players(
            steps[1].battle, steps[1].lines
        )
        twins = [step.battle for step in steps]
    probe = play.read_action(plain.system, {"do": "move", "unit": "Relief", "to": [1, 1]})
    assert players_refusal(twins[0], probe) == players_refusal(twins[1], probe)


@every_system
@pytest.mark.parametrize("seed", range(2))
def test_a_simulation_brings_reinforcements_and_events_and_counts_every_unit(system, seed):
    random = Random(seed)
    units = [
        SPEARS | {"at": [9, 8]},
        HOST | {"at": [14, 8]},
        {"name": "Relief", "side": "Horde", "troops": 100, "guards": "Host"},
        {"name": "Chief", "side": "Horde", "attached": rides(system)},
        {"name": "Captain", "side": "Legion", "stance": "guard", "guards": "Spears"},
    ]
    start = battle_of(*(unit | {"arrives": random.randrange(4)} for unit in units), system=system, begin=False)
    start = act(start, "event", when={"round": 3}, actions=[{"do": "sky", "weather": "snow"}])
    *_, (_, last) = steps_of(for_computer(start, seed), quiet=True)
    assert last.battle.outcome and last.battle.sky.weather == "snow" and not last.battle.reinforcements
    assert len(play_out(start, seed).units) == 5


def test_the_round_of_arrival_can_be_varied():
    start = battle_of(SPEARS, HOST, RELIEF, begin=False)
    now, late = (each.applied(start) for each in over_trait(start, "Relief", "arrives", [0, 6]))
    assert now.unit("Relief").squares and late.reinforcements[0].arrives == 6


def with_goal(battle, **goal):
    return act(battle, "victory", goals=[goal])


@every_system
def test_the_computer_wins_by_escape(system):
    battle = battle_of(SPEARS | {"at": [3, 5]}, HOST | {"troops": 2000}, system=system)
    battle = with_goal(battle, side="Legion", kind="escape", unit="Spears", zone="North Edge")
    *_, (_, last) = steps_of(for_computer(battle, 1), quiet=True)
    assert (last.battle.outcome.winner, last.battle.outcome.reason) == ("Legion", "Spears reached North Edge.")
    assert act(last.battle, "place", unit="Spears", to=[3, 12]).outcome == last.battle.outcome


@every_system
def test_slaying_wins_though_the_army_stands_but_one_who_withdrew_is_not_slain(system):
    chief = {"name": "Chief", "side": "Horde", "at": [20, 2]}
    battle = with_goal(battle_of(SPEARS, HOST, chief, system=system), side="Legion", kind="slay", unit="Chief")
    assert act(battle, "edit", unit="Chief", values={"state": "out"}).outcome.winner == "Legion"
    left = replace(battle.unit("Chief"), state="out", fate="withdrew", squares=())
    assert act(replace(battle, units=battle.units | {left.id: left}), "end_turn").outcome is None


def test_the_computer_goes_for_the_one_it_must_slay():
    hunter = {"name": "Hunter", "side": "Legion", "at": [10, 8], "initiative": 20}
    guard, chief = {"name": "Guard", "side": "Horde", "at": [5, 8]}, {"name": "Chief", "side": "Horde", "at": [18, 8]}
    battle = with_goal(battle_of(hunter, guard, chief), side="Legion", kind="slay", unit="Chief")
    _, step = next(steps_of(for_computer(battle, 1)))
    assert step.battle.unit("Hunter").at[0] > 10
