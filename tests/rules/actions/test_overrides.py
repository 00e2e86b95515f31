import pytest

from game.session.opening import open_battle
from rules.actions import settings
from rules.base.errors import BadInput, Refusal
from rules.play import resolve
from tests.support.battles import act, battle_of, step_of


@pytest.fixture
def battle():
    return battle_of(
        {"name": "Legion", "side": "Red", "troops": 600, "at": [5, 5], "initiative": 9},
        {"name": "Captain", "side": "Red", "attached": "legion", "leads": "LEGION", "initiative": 7},
        {"name": "Horde", "side": "Blue", "size": 5, "at": [15, 5], "initiative": 3},
    )


def test_an_edit_is_logged_with_what_it_changed(battle):
    step = step_of(battle, "edit", unit="horde", values={"Soak": 11, "name": "Host"})
    assert step.battle.unit("Host").soak == 11
    assert step.lines[0].note == "Name Horde → Host; Soak 8 → 11"


def test_two_units_cannot_share_a_name(battle):
    with pytest.raises(BadInput, match="Another unit"):
        act(battle, "edit", unit="Horde", values={"name": "LEGION"})
    with pytest.raises(BadInput, match="another unit"):
        act(battle, "add", values={"name": "legion", "side": "Red"})


def test_a_renamed_group_keeps_its_leader(battle):
    battle = act(act(battle, "edit", unit="Legion", values={"name": "Third"}), "end_turn")
    assert act(battle, "order", unit="Captain", target="Third", rolls=[2]).unit("Third").orders == 2


def test_reinforcements_join_battle_and_may_bring_a_new_side(battle):
    after = act(battle, "add", values={"name": "Raiders", "side": "Green", "size": 3, "at": [15, 5]}, rolls=[2])
    raiders = after.unit("Raiders")
    assert (raiders.initiative, len(raiders.squares), after.sides[-1].name) == (5, 2, "Green")
    assert set(raiders.squares).isdisjoint(after.unit("Horde").squares)


def test_splitting_and_merging_keep_every_fighter(battle):
    split = act(battle, "split", unit="Legion", troops=200, name="Wing")
    assert [(split.unit(name).troops, split.unit(name).size) for name in ("Legion", "Wing")] == [
        (400, 4),
        (200, 3),
    ]
    merged = act(split, "merge", unit="Wing", target="Legion")
    assert (merged.unit("Legion").troops, merged.unit("Legion").first_troops, len(merged.units)) == (
        600,
        600,
        3,
    )
    with pytest.raises(Refusal, match="own side"):
        act(battle, "merge", unit="Horde", target="Legion")


def test_removing_the_acting_unit_passes_the_turn_and_frees_its_heroes(battle):
    after = act(battle, "remove", unit="Legion")
    assert (after.turn, after.unit("Captain").attached, after.unit("Captain").leads) == ("#captain", None, ())


def test_the_fallen_can_be_put_back(battle):
    battle = act(act(battle, "damage", unit="Captain", amount=7), "damage", unit="Horde", amount=99, rolls=[9] * 4)
    assert battle.outcome.winner == "Red"
    for name in ("Captain", "Horde"):
        battle = act(battle, "edit", unit=name, values={"state": "fighting"})
        assert battle.unit(name).squares
    assert (battle.outcome, battle.unit("Horde").size, battle.unit("Captain").wounds) == (None, 1, 6)


def test_conditions_are_marked_and_cleared(battle):
    battle = act(battle, "condition", unit="Horde", name="Burning")
    assert battle.unit("Horde").conditions == ("Burning",)
    assert act(battle, "condition", unit="Horde", name="burning", on=False).unit("Horde").conditions == ()


def test_a_setting_that_changes_a_footprint_changes_the_squares_held():
    battle = open_battle("bell-valley").battle
    battle = resolve(battle, settings.ChangeSettings(values={"footprints": [1]})).battle
    assert {len(unit.squares) for unit in battle.on_field()} == {1}
