from random import Random

import numpy as np
import pytest

from rules.base.errors import BadInput, Refusal
from rules.engine.history import History
from rules.mechanics import fog
from rules.model.fog import Area
from rules.model.log import Cue
from rules.model.sides import Heraldry
from rules.views.public_log import public_cues, public_lines
from rules.views.view import view_of
from tests.support.ascii_fields import plain
from tests.support.battles import act, battle_of, step_of

SPEARS = {"name": "Spears", "side": "Legion", "size": 2, "at": [2, 5], "initiative": 9}
BOW = {"name": "Bow", "kind": "archery", "range": "long", "pool": 9, "damage": 10}
BOWS = {"name": "Bows", "side": "Horde", "size": 2, "at": [5, 5], "initiative": 5, "attacks": [BOW]}


def seen(battle):
    return {piece.name for piece in view_of(battle, players=True).pieces.values()}


def box(*corners):
    return {"kind": "box", "points": corners}


def test_painted_fog_covers_all_but_the_players_own_until_it_is_lifted():
    battle = act(battle_of(SPEARS, BOWS), "fog", mode="painted")
    assert seen(battle) == {"Spears"}
    assert view_of(battle).pieces["#bows"].unseen
    battle = act(battle, "paint_fog", shape=box([4, 4], [6, 6]))
    assert seen(battle) == {"Spears", "Bows"}
    assert fog.clear_ground(battle).sum() == 4
    assert seen(act(battle, "paint_fog", reveal=False)) == {"Spears"}


def test_there_is_nothing_to_paint_while_fog_is_off():
    with pytest.raises(Refusal, match="no fog"):
        act(battle_of(SPEARS, BOWS), "paint_fog")


def test_a_wall_hides_whoever_is_behind_it_until_it_falls():
    battle = act(battle_of(SPEARS, BOWS), "terrain", squares=[[4, y] for y in range(16)], terrain="wall")
    battle = act(battle, "fog", mode="sight")
    assert seen(battle) == {"Spears"}
    assert seen(act(battle, "terrain", squares=[[4, 5]], terrain="ruins")) == {"Spears", "Bows"}


def test_explored_ground_is_remembered_but_not_who_is_on_it():
    battle = act(battle_of(SPEARS, BOWS), "fog", mode="sight", sight=3)
    assert seen(battle) == {"Spears", "Bows"}
    battle = act(battle, "move", unit="Spears", to=[0, 5])
    assert fog.known_ground(battle)[5, 5]
    assert not fog.clear_ground(battle)[5, 5]
    assert not fog.known_ground(battle)[5, 6]
    assert seen(battle) == {"Spears"}


def test_shortening_sight_while_setting_up_leaves_nothing_farther_explored():
    battle = act(act(battle_of(SPEARS, BOWS), "fog", mode="sight"), "fog", mode="sight", sight=1)
    assert fog.known_ground(battle).sum() == 5


def test_undo_forgets_what_was_explored():
    history = History(act(battle_of(SPEARS, BOWS), "fog", mode="sight", sight=2))
    history.commit(step_of(history.battle, "move", unit="Spears", to=[2, 7]))
    assert fog.known_ground(history.battle)[9, 2]
    history.undo()
    assert not fog.known_ground(history.battle)[9, 2]


def test_shooting_out_of_the_fog_gives_a_unit_away_until_it_moves():
    battle = act(act(battle_of(SPEARS, BOWS), "fog", mode="painted"), "end_turn")
    step = step_of(battle, "attack", unit="Bows", target="Spears", rolls=[0])
    assert seen(step.battle) == {"Spears", "Bows"}
    assert [roll.result for line in public_lines(step.battle, step.lines) for roll in line.rolls] == [0]
    assert seen(act(step.battle, "move", unit="Bows", to=[6, 5])) == {"Spears"}


def test_what_was_done_unseen_stays_out_of_the_log_after_the_fog_lifts():
    battle = act(act(battle_of(SPEARS, BOWS), "fog", mode="painted"), "end_turn")
    step = step_of(battle, "move", unit="Bows", to=[6, 5])
    assert step.lines[0].public
    assert not list(public_lines(act(step.battle, "fog", mode="off"), step.lines))


def test_the_players_log_has_results_but_no_pools():
    step = step_of(act(battle_of(SPEARS, BOWS), "end_turn"), "attack", unit="Bows", target="Spears")
    lines = list(public_lines(step.battle, step.lines))
    rolls = [roll for line in lines for roll in line.rolls]
    assert rolls[0].result == step.lines[0].rolls[0].result
    assert not any(roll.dice or roll.faces or roll.pool for roll in rolls)
    assert not any(line.note or line.details for line in lines)


def test_a_march_through_fog_is_not_animated_for_the_players():
    battle = act(act(battle_of(SPEARS, BOWS), "fog", mode="painted"), "paint_fog", shape=box([5, 5], [7, 6]))
    view = view_of(battle, players=True)
    open_way, round_about = (Cue("move", "#bows", path=((5, 5), way, (6, 5))) for way in ((5, 5), (5, 4)))
    assert list(public_cues(view, view, [open_way, round_about])) == [open_way]


def test_a_side_keeps_its_colour_as_another_slips_into_the_fog():
    guild = {"name": "Guards", "side": "Guild", "size": 1, "at": [2, 6]}
    battle = act(battle_of(SPEARS, BOWS, guild), "fog", mode="sight", sight=3)
    colour = view_of(battle, True).heraldry["Guild"]
    battle = act(battle, "place", unit="Bows", to=[20, 5])
    assert view_of(battle, True).heraldry == {"Legion": Heraldry(), "Guild": colour}


@pytest.mark.parametrize("seed", range(20))
def test_an_area_unpacks_to_the_squares_that_were_packed(seed):
    random = Random(seed)
    width, height = random.randint(1, 40), random.randint(1, 40)
    squares = np.random.default_rng(seed).random((height, width)) < random.choice([0, 0.02, 0.5, 1])
    assert (Area.of(squares).on(plain(width, height)) == squares).all()
    assert (Area.of(squares).on(plain(3, 50))[:height, :width] == squares[:, :3]).all()


def test_explored_ground_stays_small_on_a_vast_map():
    y, x = np.ogrid[:1024, :1024]
    assert len(Area.of(np.hypot(x - 500, y - 500) < 128).bits) < 2000


def test_a_shape_with_a_bad_point_is_named():
    with pytest.raises(BadInput, match=r"points: .*\[x, y\]"):
        act(act(battle_of(SPEARS, BOWS), "fog", mode="painted"), "paint_fog", shape=box([1, 2, 3]))
