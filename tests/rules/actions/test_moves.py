import random

import pytest

from rules.actions.moves import Reform
from rules.base.errors import Refusal
from rules.field.formation import Formation
from rules.mechanics import ranges
from rules.views import previews
from tests.rules.field.reference import connected, random_field, squares_of
from tests.support.ascii_fields import LEGEND
from tests.support.battles import act, battle_of, step_of

RIVER = "......~~~.......  ......~~~.......  ......===.......  ......~~~.......  ......~~~......."
FOE = {"name": "Foe", "side": "Horde", "size": 1, "at": [15, 0], "initiative": 1}


def army(**keys):
    return {"name": "Army", "side": "Legion", "size": 2, "at": [3, 2], "initiative": 20} | keys


def hero(**keys):
    return {"name": "Hero", "side": "Legion", "at": [3, 2], "initiative": 10} | keys


def next_round(battle):
    round_ = battle.round
    while battle.round == round_:
        battle = act(battle, "end_turn")
    return battle


def test_a_move_may_be_spent_in_parts():
    battle = act(act(battle_of(army(), FOE), "move", unit="Army", to=[4, 2]), "move", unit="Army", to=[5, 2])
    assert battle.unit("Army").squares == ((5, 2),)
    with pytest.raises(Refusal, match="no Move left"):
        act(battle, "move", unit="Army", to=[6, 2])


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ([6, 1], "impassable .water."),
        ([3, -1], "off the map"),
        ([3, 3], "held by Friend"),
        ([3, 2], "already there"),
        ([7, 2], "costs 4, and Army has 2 Move left"),
    ],
)
def test_a_refused_move_says_why(to, reason):
    battle = battle_of(army(), army(name="Friend", at=[3, 3], initiative=2), FOE, picture=RIVER)
    with pytest.raises(Refusal, match=reason) as refusal:
        act(battle, "move", unit="Army", to=to)
    assert previews.preview_move(battle, battle.unit("Army"), tuple(to)).refusal == str(refusal.value)


def test_horse_in_a_marsh_go_three_squares_in_two_turns():
    battle = battle_of(army(mounted=True), FOE, picture=" ".join(["%" * 16] * 5))
    battle = next_round(act(battle, "move", unit="Army", to=[4, 2]))
    assert act(battle, "move", unit="Army", to=[6, 2]).unit("Army").at == (6, 2)


def test_a_group_goes_round_another_but_an_individual_goes_through():
    wall = army(name="Wall", size=4, width=1, at=[4, 2], initiative=2)
    battle = battle_of(army(), hero(), wall, FOE, picture=" ".join(["." * 16] * 6))
    assert previews.preview_route(battle, battle.unit("Army"), (5, 2)).cost is None
    assert previews.preview_route(battle, battle.unit("Hero"), (5, 2)).cost == 3


def test_a_hidden_enemy_changes_no_route_until_it_is_run_into():
    battle = battle_of(army(), FOE, FOE | {"name": "Lurker", "at": [5, 2], "hidden": True})
    preview = previews.preview_move(battle, battle.unit("Army"), (5, 2))
    assert (preview.cost, preview.contact, preview.refusal) == (2, (), "")
    step = step_of(battle, "move", unit="Army", to=[5, 2])
    assert step.battle.unit("Army").at == (4, 2) and not step.battle.unit("Lurker").hidden
    assert step.lines[-1].text == "Army runs into Lurker"


def test_an_attached_hero_keeps_its_square_for_free_until_it_walks_off():
    battle = battle_of(army(size=4), hero(attached="Army", at=[4, 3]), FOE)
    battle = act(act(battle, "move", unit="Army", to=[5, 2]), "end_turn")
    assert (battle.unit("Hero").at, battle.unit("Hero").move_left) == ((6, 3), 2)
    assert act(battle, "move", unit="Hero", to=[5, 3]).unit("Hero").attached
    assert not act(battle, "move", unit="Hero", to=[7, 3]).unit("Hero").attached


def test_attaching_needs_contact():
    battle = battle_of(army(), hero(at=[4, 3]), hero(name="Far", at=[9, 9]), FOE)
    assert act(battle, "attach", unit="Hero", target="Army").unit("Hero").at == (3, 2)
    with pytest.raises(Refusal, match="must be in contact"):
        act(battle, "attach", unit="Far", target="Army")


def test_losing_size_keeps_contact_and_keeps_the_hero():
    battle = battle_of(army(size=5), hero(attached="Army", at=[2, 2]), FOE | {"at": [6, 2]})
    battle = act(battle, "damage", unit="Army", amount=12, rolls=[5])
    left = battle.unit("Army")
    assert set(left.squares) == set(Formation.of(6, 2).at((4, 2)))
    assert ranges.in_contact(battle, left) and battle.unit("Hero").at == (4, 2)


def test_rotating_takes_the_whole_move():
    battle = act(battle_of(army(size=4), FOE), "reform", unit="Army", rotate=True)
    assert battle.unit("Army").squares == Formation.of(6, 2).at((3, 2))
    with pytest.raises(Refusal, match="no Move left"):
        act(battle, "move", unit="Army", to=[4, 2])


def test_a_group_cannot_march_until_a_long_change_is_done():
    battle = battle_of(army(size=5, at=[8, 7]), FOE)
    preview = previews.preview_reform(battle, Reform(unit="Army", width=12))
    battle = next_round(act(battle, "reform", unit="Army", width=12))
    assert battle.unit("Army").squares == preview.squares and len(preview.squares) == 12 and preview.notes
    with pytest.raises(Refusal, match="still changing formation"):
        act(battle, "move", unit="Army", to=[8, 8])
    assert act(battle, "reform", unit="Army").unit("Army").squares == tuple((x, 7) for x in range(3, 15))


def test_a_fleeing_group_finds_the_bridge_and_leaves_by_its_own_edge():
    battle = battle_of(army(at=[1, 0]), FOE | {"at": [4, 4], "size": 2}, FOE | {"name": "Rest"}, picture=RIVER)
    battle, seen = act(battle, "edit", unit="Foe", values={"state": "fleeing"}), []
    while battle.unit("Foe").squares:
        seen.append(battle.unit("Foe").at)
        battle = next_round(battle)
    assert battle.unit("Foe").fate == "fled" and seen[-1][0] >= 14 and len(seen) == 7


def test_a_fleeing_group_goes_by_a_far_bridge_when_the_near_one_is_held():
    picture = " ".join("......=........." if y in (0, 15) else "......~........." for y in range(16))
    units = army(size=1, at=[6, 0]), FOE | {"at": [3, 0]}, FOE | {"name": "Rest", "at": [15, 8]}
    battle, seen = act(battle_of(*units, picture=picture), "edit", unit="Foe", values={"state": "fleeing"}), []
    for _ in range(20):
        battle = next_round(battle)
        seen.append(battle.unit("Foe").at)
    assert battle.unit("Foe").fate == "fled" and max(y for _, y in seen) >= 14


def test_the_storyteller_places_a_unit_anywhere_that_it_fits():
    battle = battle_of(army(size=4), FOE, picture=RIVER.replace("......~~~....... ", "......~~~.....#. ", 1))
    assert act(battle, "place", unit="Army", to=[12, 2]).unit("Army").at == (12, 2)
    with pytest.raises(Refusal, match="impassable"):
        act(battle, "place", unit="Army", to=[7, 0])


@pytest.mark.parametrize("seed", range(6))
def test_the_preview_the_reach_and_the_move_agree(seed):
    rng, signs = random.Random(seed), {name: sign for sign, name in LEGEND.items()}
    field = random_field(rng, 14, 9, "." * 14 + ",T~")
    picture = " ".join("".join(signs[field.terrain((x, y)).name] for x in range(14)) for y in range(9))
    mover = army(size=rng.randint(2, 5), mounted=seed % 2, at=None)
    battle = battle_of(mover, FOE | {"at": None, "hidden": False}, picture=picture)
    unit = battle.unit("Army")
    reach = previews.reach(battle, unit)
    for square in set(squares_of(field)) - {unit.at}:
        preview = previews.preview_move(battle, unit, square)
        assert (not preview.refusal) == (square in reach)
        if square in reach:
            squares = act(battle, "move", unit="Army", to=square).unit("Army").squares
            assert squares == preview.squares and len(squares) == len(unit.squares) and connected(squares)


def test_overrun_fugitives_do_not_crowd_into_ground_too_small_for_them():
    units = army(size=5, at=[1, 1]), hero(at=[0, 0]), FOE | {"at": [9, 1], "size": 5}
    battle = battle_of(*units, picture=" ".join(["." * 12] * 3))
    battle = act(battle, "edit", unit="Army", values={"state": "fleeing"})
    battle = next_round(next_round(act(battle, "place", unit="Foe", to=[3, 1])))
    assert len(battle.unit("Army").squares) == 12
