"""Numbers that are easily lost, because an attack still works without them."""

import tomllib

import pytest

from rules.systems.ex3.strategic_maneuver import General
from tests.rules.systems.ex3.fighters import AT_B, asked, defense_met, dice, duel, initiatives, one
from tests.support.battles import act, battle_of, step_of
from tests.support.folders import ROOT


def test_a_charm_raises_defense_for_one_attack():
    battle = act(duel(), "modify", unit="B", what="defense", amount=3)
    after = act(battle, "attack", rolls=[6], **AT_B)
    assert (initiatives(after), defense_met(battle), defense_met(after)) == ((10, 5), 4 + 3, 4 - 1)


def test_a_charm_adds_to_decisive_damage():
    battle = act(duel(), "modify", unit="A", what="damage", amount=3)
    assert asked(step_of(battle, "attack", decisive=True, rolls=[4, 1], **AT_B))[1] == ("damage to B", 10 + 3)


def test_join_battle_and_a_rush_roll_each_units_own_pool():
    battle = battle_of(one("A", "Red", [1, 1], join_battle=9), one("B", "Blue", [9, 9]), begin=False)
    assert [count for _, count in asked(step_of(battle, "begin"))] == [9, 5]
    rush = step_of(duel({"movement": 6}, {"movement": 8}, apart=3), "rush", **AT_B)
    assert [count for _, count in asked(rush)] == [6, 8]


def test_a_clash_adds_only_the_winners_lead_to_its_damage():
    step = step_of(duel(), "clash", rolls=[5, 2, 0], **AT_B)
    assert asked(step)[2] == ("damage to B", 12 + (5 - 2) - 8)
    assert "2 successes against 5" in [line.note for line in step.lines]


def test_a_players_defense_and_soak_count_as_given():
    step = step_of(duel(theirs={"player": True}), "attack", rolls=[7, 6, 2, 1], **AT_B)
    assert asked(step)[1] == ("damage to B", 12 + (7 - 6) - 2)


def test_a_general_adds_any_other_dice():
    assert General("Red", pool=5, other=3).dice.total == 8


@pytest.mark.parametrize(
    ("armour", "soak", "mobility", "hardness"),
    [
        ("none", 0, 0, 0),
        ("light", 3, 0, 0),
        ("medium", 5, -1, 0),
        ("heavy", 7, -2, 0),
        ("light artifact", 5, 0, 4),
        ("medium artifact", 8, -1, 7),
        ("heavy artifact", 11, -2, 10),
    ],
)
def test_every_armour_gives_its_numbers(armour, soak, mobility, hardness):
    unit = duel({"soak": None, "armour": armour}).unit("A")
    assert (unit.soak, unit.movement, unit.hardness) == (3 + soak, 5 + mobility, hardness)


def test_each_size_has_its_usual_troops():
    assert [duel({"size": size}, apart=9).unit("A").troops for size in range(1, 6)] == [
        12,
        50,
        200,
        600,
        1200,
    ]


def template_keys(name):
    units = tomllib.loads((ROOT / "assets/templates/ex3.toml").read_text("utf-8"))["unit"]
    (unit,) = (each for each in units if each["name"] == name)
    return {key: value for key, value in unit.items() if key not in ("name", "description")}


def test_the_shipped_archer_and_engines_have_their_accuracy():
    archer, engines = (template_keys(name) for name in ("Master Archer", "Siege Engines"))
    assert dice(duel(archer, apart=3), decisive=True) == 9
    assert [dice(duel(engines, {"size": 1}, apart=apart)) for apart in (3, 5, 9)] == [4, 11, 7]
    assert defense_met(duel(theirs=engines)) == 2 + 1  # Drill, and nothing from the saddle
