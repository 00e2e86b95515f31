"""Two battles that differ only in a secret must give the players the same bytes."""

import sys
from itertools import product
from random import Random

import msgspec
import numpy as np
import pytest
from msgspec.structs import replace

from rules import play
from rules.actions.fog import with_fog
from rules.actions.moves import Move
from rules.actions.turns import Begin
from rules.base.dice import tiebreak
from rules.engine.history import History
from rules.field.field import Field, Zone
from rules.field.terrain import TERRAINS
from rules.mechanics import fog
from rules.mechanics.setup import new_battle
from rules.model.questions import NeedsRoll
from rules.model.sides import Goal
from rules.opponent.turn import play_turn
from rules.players_actions import players_refusal
from rules.systems import NAMES, system_named
from rules.views.encoding import encode_for_players
from rules.views.knowledge import as_known
from rules.views.players_history import players_log, steps_for_players
from rules.views.public_log import public_cues
from rules.views.view import View, view_of
from tests.support.ascii_fields import plain

_OPEN = plain(60, 24)
HILL = Zone("zone", "Hill", "", frozenset((x, y) for x in range(2, 12) for y in range(6, 16)))
FIELD = Field(_OPEN.palette, _OPEN.kinds, zones=(HILL,))
SPEARS = {"name": "Spears", "side": "Legion", "troops": 200, "at": [5, 10]}
HOST = {"name": "Host", "side": "Horde", "troops": 600, "at": [20, 11]}
LURKER = {"name": "Lurker", "side": "Horde", "troops": 50, "at": [57, 21], "hidden": True}
END = {"do": "end_turn"}


class Table:
    """A battle, and all that the players have been sent of it."""

    def __init__(self, *units, system="ex3", mode="off", sight=6, begin=True, **scenario):
        battle = new_battle(system_named(system), FIELD, units, players=["Legion"], **scenario)
        battle = replace(battle, fog=replace(battle.fog, sight=sight))
        self.history, self.cues = History(with_fog(battle, mode)), []
        if begin:
            self.do(do="begin")

    @property
    def battle(self):
        return self.history.battle

    @property
    def view(self):
        return view_of(self.battle, players=True)

    def take(self, action):
        before, step = self.view, play.resolve(self.battle, action)
        self.history.commit(step)
        self.cues += public_cues(before, self.view, step.cues)

    def do(self, /, **action):
        self.take(play.read_action(self.battle.system, action))
        return self

    def pass_unseen(self):
        while self.battle.turn in fog.unseen(self.battle) and self.view.turn:
            self.do(**END)

    def play_to(self, round):
        while self.battle.round < round:
            self.do(**END)
        self.pass_unseen()
        return self

    def sent(self):
        """Decoded again, so that a failure says where they differ."""
        return msgspec.json.decode(encode_for_players(self.battle, self.history.lines(), self.cues))


def armies(random):
    places = [(x + random.randrange(3), y) for y in (5, 14) for x in (5, 11)]
    return [
        {
            "name": f"Unit {n}",
            "side": ("Legion", "Horde")[n % 2],
            "troops": random.choice([50, 200]),
            "at": at,
        }
        for n, at in enumerate(map(list, places))
    ]


def play_alike(first, second, turns=30):
    """The computer plays the first, and the second copies it. The unseen do nothing."""
    for _ in range(turns):
        assert first.sent() == second.sent()
        if not first.battle.turn or first.battle.turn in fog.unseen(first.battle) & fog.unseen(second.battle):
            actions = [play.read_action(first.battle.system, END)]
        else:
            actions = [step.action for step in play_turn(first.battle)]
        for action in actions:
            while second.battle.turn and second.battle.turn not in first.battle.units:
                second.do(**END)
            assert first.sent() == second.sent()
            first.take(action)
            second.take(action)


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("secret", ["hidden", "hidden with a hero", "fogged"])
@pytest.mark.parametrize("seed", range(3))
def test_an_unseen_unit_changes_no_byte_through_a_battle(system, secret, seed):
    random = Random(f"{system} {secret} {seed}")
    units, mode = armies(random), "sight" if secret == "fogged" else "off"
    extra = [LURKER | {"side": random.choice(["Horde", "Fair Folk"]), "hidden": secret != "fogged"}]
    if secret == "hidden with a hero":
        extra.append({"name": "Chief", "side": extra[0]["side"], "attached": "Lurker", "troops": 1})
    place = random.randrange(len(units) + 1)
    first, second = (
        Table(*listed, system=system, seed=seed, mode=mode, sight=12)
        for listed in (units, [*units[:place], *extra, *units[place:]])
    )
    assert view_of(first.battle).pieces.keys() < view_of(second.battle).pieces.keys()
    play_alike(first, second)


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(2))
def test_notes_goals_marks_and_unseen_ground_change_no_byte_through_a_battle(system, seed):
    random = Random(f"{system} {seed}")
    units = armies(random)
    noted = [unit | {"notes": "A traitor", "conditions": ["Cursed"]} for unit in units]
    goals = [Goal("Horde", "last", rounds=900)]
    first = Table(*units, system=system, seed=seed, mode="sight", sight=12)
    second = Table(*noted, system=system, seed=seed, mode="sight", sight=12, goals=goals, description="A trap")
    second.do(do="draw", points=[[6, 6]], text="A pit", secret=True)
    second.do(do="draw", points=[[55, 3]], text="Their camp")
    second.do(do="draw", points=[[55, 3], [58, 9]])
    second.do(do="terrain", squares=[[random.randrange(50, 60), y] for y in range(8, 12)], terrain="wall")
    play_alike(first, second, turns=12)


@pytest.mark.parametrize("system", NAMES)
def test_the_seed_and_an_enemys_numbers_change_no_byte(system):
    numbers = {
        "ex3": lambda n: {"defense": 2 + n, "soak": 3 + n, "might": n, "health": 7 + n},
        "ex2": lambda n: {"wits": 2 + n, "might": n},
        "many-hands": lambda n: {"wounds": n},
        "fate": lambda n: {"fight": 1 + n, "fate_points": n, "aspects": [f"Secret {n}"]},
        "large-scale": lambda n: {"charms": n, "presence": 2 + n},
    }[system]
    first, second = (Table(SPEARS, HOST | numbers(n), system=system, seed=n, begin=False) for n in (0, 1))
    assert first.battle.unit("Host") != second.battle.unit("Host")
    assert first.sent() == second.sent()
    for table in (first, second):
        table.do(do="move", unit="Host", to=[22, 11])
    assert first.sent() == second.sent()


@pytest.mark.parametrize("system", NAMES)
def test_a_view_is_decoded_as_it_was_encoded(system):
    view = Table(SPEARS, HOST, system=system, mode="sight").do(do="draw", points=[[5, 9]], text="Here").view
    again = msgspec.json.decode(msgspec.json.encode(view), type=View)
    assert msgspec.structs.astuple(again) == msgspec.structs.astuple(view)


def test_a_hero_hides_with_its_group_and_shows_with_it():
    chief = {"name": "Chief", "side": "Horde", "attached": "Host"}
    table = Table(SPEARS, HOST, chief).do(do="edit", unit="Host", values={"hidden": True})
    assert set(table.view.pieces) == {"#spears"}
    table.do(do="edit", unit="Host", values={"hidden": False})
    assert set(table.view.pieces) == {"#spears", "#host", "#chief"}


def test_a_hero_saved_in_the_open_with_a_hidden_group_is_not_shown():
    battle = Table(SPEARS, LURKER, {"name": "Chief", "side": "Horde", "attached": "Lurker"}).battle
    battle = replace(battle, units=battle.units | {"#chief": replace(battle.unit("Chief"), hidden=False)})
    assert set(view_of(battle, players=True).pieces) == {"#spears"}


@pytest.mark.parametrize("leaving", [{"do": "place", "to": [50, 20]}, {"do": "remove"}])
def test_ranks_are_not_left_bent_round_a_hidden_group_that_has_gone(leaving):
    first, second = Table(SPEARS, HOST), Table(SPEARS, LURKER | {"at": [21, 11]}, HOST)
    assert set(first.battle.unit("Host").squares) != set(second.battle.unit("Host").squares)
    second.do(unit="Lurker", **leaving).pass_unseen()
    assert first.sent() == second.sent()
    for table in (first, second):
        table.do(do="edit", unit="Host", values={"troops": 400})
    assert first.sent() == second.sent()


def test_true_ranks_are_shown_once_the_hidden_group_is():
    table = Table(SPEARS, LURKER | {"at": [21, 11]}, HOST).do(do="edit", unit="Lurker", values={"hidden": False})
    assert table.view.pieces["#host"].squares == table.battle.unit("Host").squares


def test_ranks_that_losses_left_ragged_are_not_straightened_beside_a_hidden_group():
    first, second = Table(SPEARS, HOST), Table(SPEARS, HOST, LURKER | {"at": [18, 11], "troops": 10})
    for table in (first, second):
        table.do(do="edit", unit="Host", values={"troops": 350}).pass_unseen()
    assert first.sent() == second.sent()
    for x in (19, 20, 21, 22):
        for y in (10, 11, 12):
            second.do(do="add", values=LURKER | {"name": f"Spy {x} {y}", "at": [x, y], "troops": 10})
    assert first.sent() == second.sent()


@pytest.mark.parametrize("system", NAMES)
def test_a_zone_seems_held_until_the_one_hidden_in_it_shows_itself(system):
    goals = [Goal("Legion", "hold", "Hill", 2)]
    first, second = (
        Table(SPEARS, HOST, *extra, system=system, goals=goals).play_to(3)
        for extra in ([], [LURKER | {"at": [10, 14]}])
    )
    assert first.view.outcome.winner == "Legion" and not second.battle.outcome
    assert first.sent() == second.sent()
    assert not second.do(do="edit", unit="Lurker", values={"hidden": False}).view.outcome


@pytest.mark.parametrize("goal", [Goal("Fair Folk", "last"), Goal("Fair Folk", "hold", "Hill")])
@pytest.mark.parametrize("mode", ["off", "painted"])
def test_a_side_that_was_never_seen_is_not_named_when_it_wins(goal, mode):
    spears, fae = (
        SPEARS | {"at": [30, 5]},
        LURKER | {"side": "Fair Folk", "at": [5, 10], "hidden": mode == "off"},
    )
    first, second = Table(spears, HOST, mode=mode), Table(spears, HOST, fae, goals=[goal], mode=mode)
    assert second.play_to(2).battle.outcome.winner == "Fair Folk"
    assert first.play_to(2).sent() == second.sent()
    second.do(do="fog", mode="off").do(do="edit", unit="Lurker", values={"hidden": False})
    assert second.view.outcome.winner == "Fair Folk"


def test_a_ward_that_falls_in_the_fog_is_not_mourned():
    table = Table(SPEARS, HOST, mode="sight", goals=[Goal("Horde", "protect", unit="Host")])
    table.do(do="edit", unit="Host", values={"state": "out"})
    assert table.battle.outcome and not table.view.outcome


@pytest.mark.parametrize("system", NAMES)
def test_an_apparent_victory_stands_while_an_ambusher_waits(system):
    goals = [Goal("Horde", "last", rounds=2)]
    first, second = (Table(SPEARS, HOST, *extra, system=system, goals=goals) for extra in ([], [LURKER]))
    for table in (first, second):
        table.pass_unseen()
        table.do(do="damage", unit="Spears", amount=1).do(do="edit", unit="Host", values={"state": "out"})
        table.play_to(4)
    assert (first.battle.outcome.winner, second.battle.outcome.winner) == ("Legion", "Horde")
    assert first.sent() == second.sent()


@pytest.mark.parametrize("seed", range(12))
def test_a_wall_casts_no_shadow_until_it_is_seen(seed):
    random, scout = Random(seed), {"name": "Scout", "side": "Legion", "at": [5, 10]}
    posts = [[random.randrange(6, 12), random.randrange(6, 15)] for _ in range(5)]

    def walled():
        return Table(scout, HOST, mode="sight", sight=14).do(do="terrain", squares=posts, terrain="wall")

    first = walled()
    unseen = np.argwhere(~fog.clear_ground(first.battle))[:, ::-1].tolist()
    wall = [square for square in unseen if square[0] < 16 and square not in posts]
    second = walled().do(do="terrain", squares=wall, terrain="wall")
    assert first.sent() == second.sent()
    second.do(do="paint_fog")
    assert {square for square, _ in second.view.terrain} == {*map(tuple, posts + wall)}


def test_explored_ground_stays_as_it_was_last_seen():
    table = Table(SPEARS, HOST, mode="sight").do(do="terrain", squares=[[8, 10]], terrain="wall")
    table.do(do="place", unit="Spears", to=[40, 10]).do(do="terrain", squares=[[8, 10]], terrain="ruins")
    assert table.view.terrain == (((8, 10), "wall"),)
    assert as_known(table.battle).field.terrain((8, 10)).name == "wall"
    assert table.do(do="place", unit="Spears", to=[5, 10]).view.terrain == (((8, 10), "ruins"),)


@pytest.mark.parametrize("mode", ["painted", "sight"])
def test_nobody_turns_to_face_an_army_in_the_fog(mode):
    spears = SPEARS | {"at": [25, 12]}
    first, second = (Table(spears, HOST | {"at": at}, mode=mode, begin=False) for at in ([55, 12], [4, 12]))
    assert first.battle.side("Legion").edge != second.battle.side("Legion").edge
    for table in (first, second):
        table.do(do="add", values=SPEARS | {"name": "Bows", "at": [25, 4]})
    assert first.sent() == second.sent()


def test_a_fogged_units_join_war_delays_nobody():
    quick = LURKER | {"hidden": False}
    first, second = (Table(SPEARS, quick, system="ex2", mode="sight", begin=False) for _ in range(2))
    assert first.do(do="begin", rolls=[1, 0]).sent() == second.do(do="begin", rolls=[1, 5]).sent()
    assert second.battle.turn == "#lurker"


@pytest.mark.parametrize("mode", ["off", "sight"])
@pytest.mark.parametrize("target", [None, "Host"])
def test_an_aspect_made_by_someone_unseen_is_not_shown(mode, target):
    lurker = LURKER | {"at": [16, 10], "hidden": mode == "off"}
    host = HOST | {"at": [12, 10], "troops": 50}
    first, second = (Table(SPEARS, host, lurker, system="fate", mode=mode, sight=7) for _ in range(2))
    for table in (first, second):
        table.do(do="take_turn", unit="Lurker")
    second.do(do="create_advantage", unit="Lurker", target=target, aspect="Pit", difficulty=-4, rolls=[4, 4])
    assert "Pit" in [aspect.name for aspect in (*second.battle.settings.aspects, *second.battle.unit("Host").passing)]
    assert "#host" in second.view.pieces
    assert first.sent() == second.sent()


def test_a_mob_is_shown_once_the_groups_that_cause_it_are():
    bands = [HOST | {"name": f"Band {n}", "troops": 10, "at": [20, 4 * n]} for n in range(3)]
    first, second = Table(SPEARS, *bands, system="fate"), Table(SPEARS, *bands, LURKER, system="fate")
    assert second.battle.unit("Band 0").ungoverned
    for table in (first, second):
        table.do(do="take_turn", unit="Band 0")
    first.do(do="move", unit="Band 0", to=[19, 0])
    second.do(do="move", unit="Band 0", to=[19, 0], rolls=[4])
    assert first.sent() == second.sent()
    second.do(do="edit", unit="Lurker", values={"hidden": False}).play_to(2)
    assert "Mob" in second.view.pieces["#band 0"].badge.tags


def test_a_stratagem_does_not_name_a_side_that_is_wholly_hidden():
    table = Table(SPEARS, LURKER, begin=False)
    table.do(do="stratagem", stratagem={"name": "demoralized", "side": "Horde"})
    assert "Horde" not in str(table.sent())


@pytest.mark.parametrize("troops", [100, 200, 350])
def test_a_depleted_group_keeps_its_ranks_when_a_group_is_added_beside_it_and_then_hidden(troops):
    for at in ([x, y] for x in range(18, 23) for y in range(10, 14)):
        table = Table(SPEARS, HOST).do(do="edit", unit="Host", values={"troops": troops})
        before = table.view.pieces["#host"]
        table.do(do="add", values=LURKER | {"at": at, "hidden": False})
        assert (
            table.do(do="edit", unit="Lurker", values={"hidden": True}).view.pieces["#host"].squares == before.squares
        )


# Numbers that set how many dice are rolled, or that lie in reserve. A Defense shows by what hits it.
DICE = {
    "ex3": lambda n: {
        "join_battle": 4 + n,
        "soak": 3 + n,
        "command": 5 + n,
        "attacks": [{"name": "Spear", "pool": 7 + n, "damage": 9 + n}],
    },
    "ex2": lambda n: {"wits": 3 + n, "ranged_damage": 2 + n},
    "many-hands": lambda n: {"notes": f"Secret {n}"},
    "fate": lambda n: {"provoke": n, "aspects": [f"Secret {n}"]},
    "large-scale": lambda n: {"presence": 2 + n},
}


def typed(table, action, random):
    """The action with every roll typed in."""
    while True:
        try:
            play.resolve(table.battle, action, ask_rolls=True)
            return action
        except NeedsRoll as question:
            action = action.answered(question, random.randint(question.lowest, min(question.highest, 7)))


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_the_seed_and_an_enemys_numbers_change_no_byte_through_play_with_the_same_rolls(system, seed, monkeypatch):
    system_named(system)
    for name, module in list(sys.modules.items()):  # a tie in the turn order is a roll too, and all see its result
        if name.startswith("rules.systems") and hasattr(module, "tiebreak"):
            monkeypatch.setattr(module, "tiebreak", lambda seed, *names: tiebreak(0, *names))
    random, units = Random(f"{system} {seed}"), armies(Random(seed))
    first, second = (
        Table(
            *(unit | DICE[system](n) if unit["side"] == "Horde" else unit for unit in units),
            system=system,
            seed=n,
            begin=False,
        )
        for n in (0, 1)
    )
    assert first.battle.unit("Unit 1") != second.battle.unit("Unit 1")

    def rolled():
        return any(line.get("rolls") for line in first.sent()["log"])

    actions = [Begin()]
    for turn in range(100):
        if turn >= 16 and rolled():  # wary armies take longer to meet
            break
        for action in actions:
            action = typed(first, action, random)
            first.take(action)
            second.take(action)
            assert first.sent() == second.sent()
        actions = [step.action for step in play_turn(first.battle)] if first.battle.turn else []
    assert rolled()


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("terrain", ["wall", "water", "marsh"])
def test_a_refusal_does_not_tell_of_terrain_under_fog(system, terrain):
    scout = SPEARS | {"troops": 10}
    first, second = (
        Table(scout, HOST, system=system, mode="painted").do(do="take_turn", unit="Spears") for _ in range(2)
    )
    field = FIELD.changed({(x, y): TERRAINS[terrain] for x in (6, 7, 12) for y in range(24)})
    second.history = History(replace(second.battle, base=field, field=field))
    marches = [Move(unit="Spears", to=(x, 10)) for x in (6, 7, 8, 12, 30)]

    def answers(table):
        return [players_refusal(table.battle, march) for march in marches]

    assert answers(first) == answers(second)
    assert answers(first) != answers(second.do(do="paint_fog")) or (system, terrain) == ("fate", "marsh")


@pytest.mark.parametrize("system", ["ex3", "ex2", "many-hands"])
def test_a_march_does_not_seem_to_bend_round_a_hidden_friend(system):
    host = HOST | {"troops": 10} | ({"move": 4} if system == "ex3" else {})
    first, second = (
        Table(SPEARS, host, system=system),
        Table(SPEARS, host, LURKER | {"at": [21, 11], "troops": 10}, system=system),
    )
    for table in (first, second):
        table.do(do="take_turn", unit="Host").do(do="move", unit="Host", to=[22, 11])
    assert second.battle.unit("Lurker").squares == ((21, 11),)
    assert first.cues[-1].path == ((20, 11), (21, 11), (22, 11))
    assert first.sent()["cues"] == second.sent()["cues"]
    assert first.view.pieces["#host"].facing == second.view.pieces["#host"].facing


@pytest.mark.parametrize("system", ["ex3", "ex2", "many-hands"])
@pytest.mark.parametrize("friend", [[21, 11], [22, 11], [21, 12]])
def test_any_march_near_a_hidden_friend_could_have_been_made_without_it(system, friend):
    host = HOST | {"troops": 10} | ({"move": 3} if system == "ex3" else {})
    worlds = [SPEARS, host], [SPEARS, host, LURKER | {"at": friend, "troops": 10}]
    marched = 0
    for to in product(range(21, 24), range(9, 14)):
        first, second = (Table(*units, system=system).do(do="take_turn", unit="Host") for units in worlds)
        move = play.read_action(first.battle.system, {"do": "move", "unit": "Host", "to": to})
        if not play.refusal(second.battle, move):
            first.take(move)
            second.take(move)
            assert first.sent()["view"]["pieces"] == second.sent()["view"]["pieces"]
            assert first.sent()["cues"] == second.sent()["cues"]
            marched += 1
    assert marched


@pytest.mark.parametrize("system", NAMES)
def test_the_clock_stops_with_the_last_unit_in_sight(system):
    first, second = Table(SPEARS, HOST, system=system), Table(SPEARS, HOST, LURKER, system=system)
    second.pass_unseen()
    for table in (first, second):
        for name in ("Spears", "Host"):
            table.do(do="edit", unit=name, values={"state": "out"})
    for _ in range(8):
        assert first.sent() == second.do(**END).sent()
    assert second.battle.clock != first.view.clock
    assert second.do(do="edit", unit="Lurker", values={"hidden": False}).view.clock == second.battle.clock


@pytest.mark.parametrize("system", NAMES)
def test_a_renamed_units_first_name_is_not_sent(system):
    guard = {"name": "Guard", "side": "Horde", "attached": "The Traitor's Host", "troops": 1}
    table = Table(SPEARS, HOST | {"name": "The Traitor's Host"}, guard, system=system, begin=False)
    table.do(do="edit", unit="The Traitor's Host", values={"name": "Pilgrims"}).do(do="begin")
    table.do(do="take_turn", unit="Pilgrims").do(do="move", unit="Pilgrims", to=[21, 11])
    sent = table.sent()
    assert sent["view"]["turn"] == sent["cues"][-1]["unit"] == sent["view"]["pieces"]["Guard"]["attached"] == "Pilgrims"
    assert "traitor" not in str(sent).lower()


def test_only_the_seen_part_of_a_drawing_or_a_place_is_sent():
    box = {"kind": "box", "points": [[0.5, 8.5], [7.5, 12.5]]}
    first, second = (Table(SPEARS, HOST, mode="painted").do(do="paint_fog", shape=box) for _ in range(2))
    first.do(do="draw", points=[[2, 9.5], [6, 9.5], [20, 9.5], [20, 11.5], [3, 11.5]])
    second.do(do="draw", points=[[2, 9.5], [6, 9.5], [31, 9.5], [40, 2], [9, 11.5], [3, 11.5]])
    assert [part.points for part in first.view.drawings] == [((2, 9.5), (6, 9.5), (8, 9.5)), ((8, 11.5), (3, 11.5))]
    assert first.sent() == second.sent()
    assert first.view.places[0].squares == {(x, y) for x in range(2, 8) for y in range(8, 13)}


def test_a_side_that_was_only_guessed_keeps_its_secrets_until_it_is_confirmed():
    battle = new_battle(system_named("ex3"), FIELD, [LURKER, HOST, SPEARS])
    history = History(replace(battle, players=("Horde",)))

    def shown_after(**action):
        history.commit(play.resolve(history.battle, play.read_action(battle.system, action)))
        views = [view_of(each, players=True) for _, _, each in steps_for_players(history)]
        return msgspec.json.encode([*views, *players_log(history)]) + encode_for_players(
            history.battle, history.lines()
        )

    shown_after(do="begin")
    shown_after(do="take_turn", unit="Lurker")
    assert b"Lurker" not in shown_after(do="move", unit="Lurker", to=[56, 21])
    assert b"Lurker moves" in shown_after(do="players", sides=["Horde"])


def test_losses_are_not_counted_while_an_enemy_may_be_left_in_the_fog():
    host = HOST | {"at": [6, 10]}
    first, second = (
        Table(SPEARS, host, *extra, system="large-scale", mode="sight") for extra in ([], [LURKER | {"hidden": False}])
    )
    for table in (first, second):
        table.do(do="damage", unit="Spears", amount=1).do(do="edit", unit="Host", values={"state": "out"}).play_to(3)
    assert first.battle.outcome and not second.battle.outcome
    assert first.sent() == second.sent()
    survivors = first.battle.system.survivors(first.battle.unit("Spears"))
    assert first.battle.unit("Spears").troops == 200 > survivors
    assert first.do(do="fog", mode="off").play_to(4).battle.unit("Spears").troops == survivors


@pytest.mark.parametrize("routed", [2, 6])
@pytest.mark.parametrize("unseen", [1, 3, 7])
def test_a_fleeing_unit_does_not_wait_for_an_unseen_units_tick(routed, unseen):
    units = SPEARS, HOST, HOST | {"name": "Rear", "at": [30, 4]}
    first = Table(*units, system="ex2", begin=False).do(do="begin", rolls=[5, routed, 4])
    second = Table(*units, LURKER, system="ex2", begin=False).do(do="begin", rolls=[5, routed, 4, unseen])
    second.pass_unseen()
    for table in (first, second):
        table.do(do="edit", unit="Host", values={"state": "fleeing"})
    for _ in range(20):
        assert first.do(**END).sent() == second.do(**END).sent()
        second.pass_unseen()
    assert first.battle.unit("Host").at == second.battle.unit("Host").at != tuple(HOST["at"])


@pytest.mark.parametrize("initiative", [1, 6, 12, 20])
@pytest.mark.parametrize("routed", [3, 15])
@pytest.mark.parametrize("state", ["routing", "fleeing"])
def test_a_routed_group_does_not_wait_for_an_unseen_units_turn(initiative, routed, state):
    units = (
        SPEARS | {"initiative": 9},
        HOST | {"initiative": routed},
        HOST | {"name": "Rear", "at": [30, 4], "initiative": 8},
    )
    first, second = Table(*units), Table(*units, LURKER | {"initiative": initiative})
    second.pass_unseen()
    for table in (first, second):
        table.do(do="edit", unit="Host", values={"state": state})
    for _ in range(6):
        assert first.do(**END).sent() == second.do(**END).sent()
        second.pass_unseen()
    assert first.battle.unit("Host").at == second.battle.unit("Host").at != tuple(HOST["at"])


@pytest.mark.parametrize("system", ["ex3", "ex2", "many-hands"])
def test_a_fleeing_group_gets_as_far_as_it_would_with_no_hidden_friend_behind_it(system):
    wall = LURKER | {"at": [21, 11], "troops": 500, "width": 1}
    squads = [{"members": [{"athletics": 0, "mobility": 3}]}]
    slow = {"ex3": {}, "ex2": {"troop_dexterity": 1}, "many-hands": {"squads": squads}}[system]
    units = SPEARS, HOST | {"troops": 100} | slow, HOST | {"name": "Rear", "at": [30, 4]}
    first, second = Table(*units, system=system), Table(*units, wall, system=system)
    for table in (first, second):
        table.do(do="edit", unit="Host", values={"state": "fleeing"}).play_to(2)
    assert first.battle.unit("Host").squares == second.battle.unit("Host").squares
    assert first.battle.unit("Host").at[0] > wall["at"][0] - 1


CHIEF = {"name": "Chief", "side": "Horde", "at": [57, 21], "hidden": True, "initiative": 6, "leads": ["Host"]}


@pytest.mark.parametrize("initiative", [1, 6, 12, 20])
@pytest.mark.parametrize("routed", [3, 10, 15])
@pytest.mark.parametrize("computer", [False, True])
def test_an_unseen_leader_who_does_not_save_a_routing_group_leaves_no_trace(initiative, routed, computer):
    rear = HOST | {"name": "Rear", "at": [30, 4], "initiative": 2}
    units = SPEARS | {"initiative": 9}, HOST | {"initiative": routed}, rear
    chief = CHIEF | {"initiative": initiative, "command": 0, "computer": computer}
    first, second = Table(*units), Table(*units, chief)
    for table in (first, second):
        while table.battle.turn != "#spears":
            table.do(**END)
        table.do(do="edit", unit="Host", values={"state": "routing"})
    for _ in range(6):
        assert first.do(**END).sent() == second.do(**END).sent()
        second.pass_unseen()
    assert second.battle.unit("Host").dissolved


@pytest.mark.parametrize(
    ("initiative", "choice", "state", "done"),
    [(6, "Rally", "fighting", ("command",)), (6, "No", "fleeing", ()), (2, "Flee", "fleeing", ())],
)
def test_an_unseen_leader_rallies_only_in_time_and_for_its_action(initiative, choice, state, done):
    table = Table(SPEARS | {"initiative": 9}, HOST | {"initiative": 3}, CHIEF | {"initiative": initiative})
    table.do(do="edit", unit="Host", values={"state": "routing"}).do(**END, choices=[choice], rolls=[5])
    chief = table.battle.unit("Chief")
    assert (table.battle.unit("Host").state, table.battle.turn, chief.done) == (state, chief.id, done)


def test_a_routing_group_waits_for_an_unseen_leader_if_the_storyteller_would_play_its_turn():
    table = Table(SPEARS | {"initiative": 9}, HOST | {"initiative": 3}, CHIEF)
    table.do(do="edit", unit="Host", values={"state": "routing"}).do(**END, choices=["Play its turn"])
    assert (table.battle.turn, table.battle.unit("Host").state) == ("#chief", "routing")
