import pytest

from game.files.folders import MAPS
from game.files.scenario import read_scenario
from game.session.opening import open_battle
from rules import play
from rules.actions.turns import Begin
from rules.base.errors import BadInput
from rules.field.placement import connected_parts
from rules.field.travel import access_to
from rules.mechanics import ranges
from rules.mechanics.deployment import zone_of
from rules.mechanics.positions import formation_of
from rules.model.sides import Stratagem
from tests.rules.systems.ex3.fighters import asked, defense_met, duel, fight, one, refused, status, until
from tests.support.battles import act, battle_of, step_of

WIDE = "\n".join(["." * 40] * 30)


def armies(**scenario):
    units = [
        {"name": f"{side} {size}", "side": side, "size": size} for side in ("Red", "Blue") for size in (5, 4, 3, 0)
    ]
    return battle_of(*units, picture=WIDE, **scenario)


def maneuver(battle, red, blue, rolls):
    keys = {"first": {"side": "red", "stratagem": red}, "second": {"side": "blue", "stratagem": blue}}
    return act(battle, "strategic_maneuver", rolls=rolls, **keys)


def army(battle, side):
    return [unit for unit in battle.units.values() if unit.side == side]


@pytest.mark.parametrize(
    ("name", "threshold"),
    [
        ("back to the sea", 1),
        ("strategic placement", 1),
        ("demoralized", 2),
        ("fortifications", 2),
        ("ambush", 3),
        ("pincer attack", 3),
    ],
)
def test_a_stratagem_needs_its_threshold(name, threshold):
    battle = armies()
    assert maneuver(battle, "ambush", name, [2, 1 + threshold]).stratagem is None
    won = maneuver(battle, "ambush", name, [2, 2 + threshold])
    assert (won.stratagem, won.deploying) == (Stratagem(name, "Blue"), True)
    assert all(unit.at in zone_of(won, unit.side) for unit in won.units.values())
    assert play.resolve(won, Begin()).battle.turn


def test_the_generals_modifiers():
    flaws = dict.fromkeys(("unknown_general", "unknown_forces", "poor_drill"), True)
    edges = dict.fromkeys(("studied", "spies", "traitor"), True) | {"scenes": 3}
    step = step_of(armies(), "strategic_maneuver", first={"side": "Red", **flaws}, second={"side": "Blue", **edges})
    assert [dice for _, dice in asked(step)] == [2, 12]


def test_fortifications_start_the_loser_at_long_range_behind_earthworks():
    battle = armies(stratagem=Stratagem("Fortifications", "RED"))
    for loser in army(battle, "Blue"):
        assert 5.5 < min(ranges.gap(loser, unit) for unit in army(battle, "Red")) <= 7.5
    assert battle.earthworks and {edge for _, edge in battle.earthworks} == {"east"}


def ragged(battle, before):
    """The groups that have been moved, and are out of their ranks."""
    moved = (unit for unit in battle.units.values() if unit.squares != before.units[unit.id].squares)
    return [unit.name for unit in moved if unit.squares != formation_of(battle, unit).at(unit.at)]


@pytest.mark.parametrize("name", ["fortifications", "strategic placement", "ambush", "pincer attack"])
@pytest.mark.parametrize("rolls", [[9, 0], [0, 9]])
def test_a_stratagem_keeps_the_ranks_of_those_that_it_moves(name, rolls):
    ford = read_scenario(MAPS / "ford.toml")[1]
    sides = {"first": {"side": "Legion", "stratagem": name}, "second": {"side": "Horde", "stratagem": name}}
    assert ragged(act(ford, "strategic_maneuver", rolls=rolls, **sides), ford) == []
    assert ragged(maneuver(armies(), name, name, rolls), armies()) == []


def test_groups_that_the_sea_floods_come_ashore_in_their_ranks():
    blue = [{"name": f"Blue {y}", "side": "Blue", "size": 5, "at": [37, y]} for y in (10, 13)]
    before = battle_of({"name": "Red", "side": "Red", "size": 3, "at": [5, 10]}, *blue, picture=WIDE)
    after = maneuver(before, "back to the sea", "ambush", [1, 0])
    assert ([unit.at for unit in army(after, "Blue")], ragged(after, before)) == ([(35, 10), (35, 13)], [])


def test_fortifications_slow_the_loser_everywhere_and_the_victor_nowhere():
    picture = "\n".join([",,,,,,,,............"] * 9)
    battle = duel(apart=8, picture=picture, stratagem=Stratagem("fortifications", "Red"))
    assert (battle.unit("A").at, battle.unit("B").at) == ((5, 5), (13, 5))  # a unit with `at` stays
    battle = until(act(battle, "move", unit="A", to=[3, 5]), "B")
    refused(battle, "too far", "move", unit="B", to=[11, 5])


def test_back_to_the_sea_floods_the_losers_edge_until_another_stratagem():
    battle = maneuver(armies(), "back to the sea", "ambush", [1, 0])
    assert not any(access_to(battle.field).passable((39, y)) for y in range(30))
    assert all(access_to(battle.field).passable(square) for unit in battle.units.values() for square in unit.squares)
    assert access_to(maneuver(battle, "ambush", "ambush", [0, 0]).field).passable((39, 3))


def test_back_to_the_sea_hinders_rallies_and_doubles_slaughter():
    battle = fight(
        one("Chief", "Blue", [14, 9], leads="B"),
        one("A", "Red", [11, 5], size=2),
        one("B", "Blue", [12, 5], size=3, magnitude=2),
        stratagem=Stratagem("back to the sea", "Red"),
    )
    assert act(battle, "rally_for_numbers", unit="Chief", target="B", rolls=[8]).unit("B").magnitude == 4
    battle = until(act(battle, "edit", unit="B", values={"state": "fleeing"}), "A")
    assert act(battle, "attack", unit="A", rolls=[5, 1]).unit("B").troops == 160


def test_a_pincer_has_several_fronts_and_lowers_the_losers_defense():
    battle = armies(stratagem=Stratagem("pincer", "Red"))
    fronts = connected_parts(zone_of(battle, "Red"))
    assert sum(any(unit.at in front for unit in army(battle, "Red")) for front in fronts) >= 2
    assert (status(battle, "Red 3")["defense"], status(battle, "Blue 3")["defense"]) == (5, 4)


def test_an_ambush_hides_the_victor_and_lowers_defense_for_four_rounds():
    battle = duel(stratagem=Stratagem("ambush", "Red"))
    assert battle.unit("A").hidden and not act(battle, "attack", unit="A").unit("A").hidden
    battle, met = act(battle, "edit", unit="A", values={"hidden": False}), []
    for _ in range(5):
        met.append(defense_met(battle))
        battle = until(battle, "A")
    assert met == [0, 2, 2, 2, 4]


def test_the_demoralized_lose_a_die_on_rout_checks_and_commands():
    units = (
        one("Chief", "Blue", [14, 9], leads="B"),
        one("A", "Red", [1, 5]),
        one("B", "Blue", [12, 5], size=3),
    )
    battle = fight(*units, stratagem=Stratagem("demoralized", "Red"))
    assert asked(step_of(battle, "order", unit="Chief", target="B")) == [("order", 4)]
    assert asked(step_of(battle, "damage", unit="B", amount=10)) == [("rout check", 3)]
    assert "Demoralized" in battle.system.badge(battle, battle.unit("B")).tags


def test_strategic_placement_lets_the_victor_deploy_widely():
    battle = maneuver(armies(), "strategic placement", "ambush", [1, 0])
    assert act(battle, "move", unit="Red 3", to=[20, 2]).unit("Red 3").at == (20, 2)
    refused(battle, "zone", "move", unit="Red 0", to=list(battle.unit("Blue 0").at))


def test_a_misspelt_stratagem_is_named():
    with pytest.raises(BadInput, match='Did you mean "fortifications"'):
        armies(stratagem=Stratagem("fortifcations", "Red"))


def strung_out(name, side, **scenario):
    """Red's front, flank and reserve, far from Blue's."""
    places = {"Van": [8, 8], "Wing": [7, 3], "Reserve": [1, 12]}
    units = [one(f"Red {post}", "Red", at, size=3) for post, at in places.items()]
    units += [one(f"Blue {post}", "Blue", [30 - x, y], size=3) for post, (x, y) in places.items()]
    battle = fight(*units, one("Hero", "Red", [8, 8], attached="Red Van"), **{"picture": WIDE} | scenario)
    return act(battle, "stratagem", stratagem={"name": name, "side": side})


@pytest.mark.parametrize(
    ("name", "victor", "nearest", "farthest"),
    [("fortifications", "Blue", 6, 7.5), ("ambush", "Red", 2, 3.5), ("strategic placement", "Red", 4, 5.5)],
)
def test_a_redeployed_army_stands_at_its_range_in_the_order_that_it_had(name, victor, nearest, farthest):
    battle = strung_out(name, victor)
    wing, van, reserve = groups = [battle.unit(f"Red {post}") for post in ("Wing", "Van", "Reserve")]
    for unit in groups:
        assert nearest <= min(ranges.gap(unit, enemy) for enemy in army(battle, "Blue")) <= farthest
    assert wing.at[1] < van.at[1] < reserve.at[1] and battle.unit("Hero").at in van.squares


def test_strategic_placement_does_not_take_a_garrison_from_its_walls():
    battle = strung_out("strategic placement", "Red", picture=" ".join(["." * 11 + "|" + "." * 20] * 16))
    groups = [unit for unit in army(battle, "Red") if unit.group]
    assert len({unit.id for unit in groups for other in groups if 0 < ranges.gap(unit, other) <= 1.5}) == 3
    assert all(x < 11 for unit in groups for x, _ in unit.squares)


def test_each_stratagem_starts_from_the_places_that_the_armies_had_before_any():
    places = {unit.id: unit.at for unit in strung_out("demoralized", "Red").units.values()}
    for name in ("fortifications", "pincer attack", "ambush"):
        again = act(strung_out(name, "Red"), "stratagem", stratagem={"name": "demoralized", "side": "Blue"})
        assert {unit.id: unit.at for unit in again.units.values()} == places


def test_a_garrison_keeps_its_walls_in_a_pincer_and_sends_out_one_group():
    walls = " ".join(["." * 11 + "|" + "." * 20] * 30)
    before, after = (strung_out(name, "Red", picture=walls) for name in ("demoralized", "pincer attack"))
    (sent,) = [unit for unit in army(after, "Red") if unit.at != before.unit(unit.id).at]
    assert sent.at[0] > 11


def test_no_earthworks_are_dug_behind_a_battlement():
    battle = open_battle("hill-fort").battle
    assert {x for (x, _), _ in battle.earthworks} == {16}  # its west wall is at 17, with troops on it and behind it
