"""The players' picture must be the same, pixel for pixel, whatever is being kept from them."""

from random import Random

import pygame
import pytest
from msgspec.structs import replace

from game.render.export.picture import picture
from game.render.players_picture import news_of
from rules import play
from rules.actions.turns import Begin, EndTurn
from rules.engine.history import History
from rules.mechanics.setup import new_battle
from rules.opponent.turn import play_turn
from rules.systems import NAMES, system_named
from rules.views.view import view_of
from tests.support.meadow import SECRETS, meadow

MEADOW = meadow()


def started(units, system="ex3", seed=0, actions=(), **scenario):
    history = History(new_battle(system_named(system), MEADOW.field, units, seed=seed, players=["Legion"], **scenario))
    history.commit(play.resolve(history.battle, Begin()))
    for action in actions:
        do(history, **action)
    return history


def do(history, /, **action):
    history.commit(play.resolve(history.battle, play.read_action(history.battle.system, action)))


def pixels(history, players=True):
    return hash(pygame.image.tobytes(picture(MEADOW, history.battle, (480, 300), players, history.lines()), "RGB"))


def armies(random):
    rows = random.sample(range(2, 21, 6), 4)
    sides = "Legion", "Horde", "Legion", random.choice(["Horde", "Guild"])
    units = [
        {"name": f"Unit {n}", "side": side, "troops": random.choice([50, 200, 600])} for n, side in enumerate(sides)
    ]
    return [unit | {"at": [random.randrange(4, 30), row]} for unit, row in zip(units, rows, strict=True)]


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(3))
def test_a_hidden_unit_changes_no_pixel_through_a_round_and_more(system, seed):
    random = Random(f"{system} {seed}")
    units = armies(random)
    lurker = {"name": "Lurker", "side": random.choice(["Horde", "Fair Folk"]), "troops": 50, "hidden": True}
    lurker["at"] = [random.randrange(2, 34), 23]
    place = random.randrange(len(units) + 1)
    fog = [{"do": "fog", "mode": "sight", "sight": 12}] * (seed == 1)
    plain, ambushed = (
        started(units, system, seed, fog),
        started([*units[:place], lurker, *units[place:]], system, seed, fog),
    )
    assert pixels(plain, players=False) != pixels(ambushed, players=False)
    for _ in range(6):
        assert pixels(plain) == pixels(ambushed)
        if ambushed.battle.turn != "#lurker":
            plain.commit(play.resolve(plain.battle, EndTurn()))
        ambushed.commit(play.resolve(ambushed.battle, EndTurn()))


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("seed", range(4))
def test_a_hidden_unit_anywhere_in_the_file_changes_nothing_through_a_played_battle(system, seed):
    """Not the players' side, nor the way that anyone faces, nor where they are drawn up."""
    random = Random(f"{system} {seed}")
    units = armies(random)
    lurker = {"name": "Lurker", "side": ("Horde", "Fair Folk")[seed % 2], "troops": 50, "hidden": True}
    lurker["at"] = [random.choice([1, 34]), 23]
    if seed > 1:
        units = [{key: value for key, value in unit.items() if key != "at"} for unit in units]
    plain, ambushed = (
        History(new_battle(system_named(system), MEADOW.field, listed, seed=seed))
        for listed in (units, [lurker, *units])
    )
    assert pixels(plain) == pixels(ambushed)
    for history in (plain, ambushed):
        do(history, do="begin")
    for _ in range(24):
        while ambushed.battle.turn == "#lurker":
            do(ambushed, do="end_turn")
        assert shown(plain) == shown(ambushed)
        steps = list(play_turn(plain.battle))
        if any(step.battle.outcome for step in steps):
            break
        for step in steps:
            plain.commit(step)
            ambushed.commit(play.resolve(ambushed.battle, step.action))
    assert pixels(plain) == pixels(ambushed)


def shown(history):
    view = view_of(history.battle, players=True)
    return view.pieces, view.order, view.turn, view.clock, news_of(history.battle, history.lines())


def test_hidden_units_leave_no_gap_in_a_line_that_is_drawn_up():
    line = [{"name": f"{side} {n}", "side": side, "size": 3} for side in ("Legion", "Horde") for n in (1, 2)]
    lurker = {"name": "Lurker", "side": "Horde", "size": 5, "hidden": True}
    assert pixels(started([*line, lurker])) == pixels(started(line))


def test_a_victory_is_shown_even_though_an_ambusher_remains():
    lurker = HOST | {"name": "Lurker", "at": [30, 20], "hidden": True, "initiative": 1}
    slaughter = [{"do": "damage", "unit": "Host", "amount": 200, "rolls": [0]}, {"do": "end_turn"}]
    plain, ambushed = (
        started([SPEARS, HOST], actions=slaughter),
        started([SPEARS, HOST, lurker], actions=slaughter),
    )
    assert plain.battle.outcome and not ambushed.battle.outcome
    assert view_of(ambushed.battle, True).outcome.winner == "Legion"
    assert pixels(plain) == pixels(ambushed)


@pytest.mark.parametrize("system", ["many-hands", "large-scale"])
def test_no_blows_wait_on_a_hidden_units_turn(system):
    units = [{"name": side, "side": side, "troops": 600, "at": [5, y]} for side, y in (("Legion", 9), ("Horde", 11))]
    units.append({"name": "Lurker", "side": "Horde", "troops": 50, "at": [30, 20], "hidden": True})
    turns = 0
    for seed in range(6):
        history = started(units, system, seed)
        while history.battle.round < 4 and not history.battle.outcome:
            lurking, battle = history.battle.turn == "#lurker", history.battle
            steps = [play.resolve(battle, EndTurn())] if lurking else list(play_turn(battle))
            if lurking:
                turns += 1
                assert steps[0].battle.round == battle.round and not steps[0].lines
            for step in steps:
                history.commit(step)
    assert turns


@pytest.mark.parametrize(("troops", "told"), [(75, "~80"), (131, "~150"), (584, "~600"), (2310, "~2000")])
def test_an_enemy_companys_heads_are_not_counted(troops, told):
    units = [{"name": side, "side": side, "troops": troops} for side in ("Legion", "Horde")]
    pieces = view_of(started(units, "many-hands").battle, True).pieces
    assert [piece.badge.size_text for piece in pieces.values()] == [str(troops), told]


@pytest.mark.parametrize("seed", range(6))
def test_an_enemys_numbers_change_no_pixel(seed):
    random = Random(seed)

    def with_secrets():
        numbers = {key: random.randint(2, 12) for key in ("defense", "soak", "health", "willpower")}
        numbers |= {
            "initiative": random.randint(6, 14),
            "might": random.randint(0, 3),
            "notes": str(random.random()),
        }
        numbers["attacks"] = [{"name": "Axe", "pool": random.randint(4, 14), "damage": random.randint(6, 16)}]
        return started(
            [
                {"name": "Spears", "side": "Legion", "size": 3, "at": [5, 10], "initiative": 15},
                {"name": "Raiders", "side": "Horde", "size": 4, "at": [8, 10]} | numbers,
                {"name": "Chief", "side": "Horde", "at": [8, 6]}
                | numbers
                | {"might": 0, "health": 7, "initiative": random.randint(1, 5)},
            ]
        )

    first, second = with_secrets(), with_secrets()
    assert pixels(first) == pixels(second)
    assert view_of(first.battle, True).pieces == view_of(second.battle, True).pieces


SPEARS = {"name": "Spears", "side": "Legion", "size": 3, "at": [5, 10], "initiative": 9}
HOST = {"name": "Host", "side": "Horde", "size": 5, "at": [26, 11], "initiative": 5}


def test_a_group_is_not_shown_squeezed_round_a_hidden_friend():
    lurker = {"name": "Lurker", "side": "Horde", "size": 1, "at": [27, 11], "hidden": True, "initiative": 1}
    ambushed, plain = started([SPEARS, lurker, HOST]), started([SPEARS, HOST])
    assert set(ambushed.battle.unit("Host").squares) != set(plain.battle.unit("Host").squares)
    assert pixels(ambushed) == pixels(plain)


def test_a_fogged_unit_leaves_no_trace_even_when_it_moves_and_is_hurt():
    near = HOST | {"name": "Scouts", "size": 1, "at": [7, 10], "initiative": 3}
    fog = [{"do": "fog", "mode": "sight", "sight": 4}]
    stirring = [
        {"do": "take_turn", "unit": "Host"},
        {"do": "move", "unit": "Host", "to": [27, 11]},
        {"do": "damage", "unit": "Host", "amount": 3},
        {"do": "draw", "points": [[27, 11]], "text": "The Host waits here"},
        {"do": "draw", "points": [[5, 8]], "text": "A pit", "secret": True},
    ]
    assert pixels(started([SPEARS, near, HOST], actions=fog + stirring)) == pixels(started([SPEARS, near], actions=fog))


def test_ground_under_fog_changes_no_pixel():
    fog = [
        {"do": "fog", "mode": "painted"},
        {"do": "paint_fog", "shape": {"kind": "box", "points": [[0, 0], [7, 20]]}},
    ]
    fog.append({"do": "draw", "points": [[3, 3]], "text": "Seen"})
    flood = {"do": "terrain", "squares": [[9, 9], [9, 10], [10, 10]], "terrain": "water"}
    label = {"do": "draw", "points": [[8, 5]], "text": "A long label that reaches out of the fog"}
    assert pixels(started([SPEARS, HOST], actions=[*fog, flood, label])) == pixels(started([SPEARS, HOST], actions=fog))


@pytest.mark.parametrize("victor", ["Legion", "Horde"])
@pytest.mark.parametrize("name", system_named("ex3").stratagems)
def test_a_stratagems_earthworks_and_zones_do_not_give_a_hidden_unit_away(name, victor):
    def laid(*units):
        history = started(units)
        do(history, do="stratagem", stratagem={"name": name, "side": victor})
        return pixels(history)

    assert laid(SPEARS, HOST, HOST | {"name": "Lurker", "size": 2, "at": [22, 21], "hidden": True}) == laid(
        SPEARS, HOST
    )


@pytest.mark.parametrize("victor", ["Legion", "Horde"])
@pytest.mark.parametrize("name", system_named("ex3").stratagems)
def test_a_stratagem_is_not_measured_from_an_army_that_is_wholly_hidden(name, victor):
    def laid(at):
        history = started([SPEARS, HOST | {"at": at, "hidden": True}])
        do(history, do="stratagem", stratagem={"name": name, "side": victor})
        return pixels(history)

    assert laid([30, 7]) == laid([32, 15])


def test_the_storytellers_own_layers_change_no_pixel():
    battle = started([SPEARS, HOST]).battle
    noted = meadow(SECRETS)
    with_notes = replace(battle, base=noted.field, field=noted.field)
    for players in (True, False):
        pictures = (
            picture(MEADOW, battle, (480, 300), players),
            picture(noted, with_notes, (480, 300), players),
        )
        assert (len({pygame.image.tobytes(each, "RGB") for each in pictures}) == 1) == players


def test_only_the_players_own_deployment_zone_is_shown():
    def deploying(zone):
        battle = new_battle(system_named("ex3"), MEADOW.field, [SPEARS, HOST], players=["Legion"])
        return History(replace(battle, sides=(battle.sides[0], replace(battle.sides[1], zone=frozenset(zone)))))

    behind, ahead = deploying({(3, 3), (3, 4)}), deploying({(20, 3)})
    assert pixels(behind) == pixels(ahead)
    assert pixels(behind, players=False) != pixels(ahead, players=False)


@pytest.mark.parametrize("system", NAMES)
def test_an_ambusher_appears_when_it_attacks(system):
    units = [{"name": "Spears", "side": "Legion", "troops": 100, "at": [5, 10]}]
    units.append({"name": "Lurker", "side": "Horde", "troops": 100, "at": [5, 11], "hidden": True})
    history = started(units, system, actions=[{"do": "take_turn", "unit": "Lurker"}])
    battle = history.battle
    assert "#lurker" not in view_of(battle, True).pieces
    after = play.resolve(battle, battle.system.attack(battle, battle.unit("Lurker"), battle.unit("Spears"))).battle
    assert "#lurker" in view_of(after, True).pieces
