import pytest

from rules.base.errors import BadInput
from tests.rules.systems.large_scale.builders import large_scale_battle, red, traits
from tests.support.battles import act


def ticked(words):
    return dict.fromkeys(words.split(), True)


FAIRIE = ticked("combat_medicine ranged spears swords glamour beasts affinity stealth fortitude") | {
    "troops": 1000, "experience": "elite", "weapons": "magic", "flight": "controlled", "presence": 4,
    "speed": 60, "communications": "network", "armor": "magic", "healing": "magic",
}  # fmt: skip
WORKED = {
    "Dace": ((15, 5, 6), "exalted combat_medicine beasts", {
        "experience": "elite", "weapons": "magic", "charms": 5, "speed": 15, "speed_charms": 1,
        "armor": "magic", "healing": "good"}),
    "Malpazar": ((21, 3, 16), "ranged shields spears swords disciplined homeland beasts fortress", {
        "troops": 12_000, "presence": 3, "healing": "good"}),
    # Printed with Firepower 13, though its parts come to 14.
    "Wyld Horde": ((14, 6, 8), "ranged spears swords berserker beasts affinity stealth", {
        "troops": 5000, "experience": "green", "weapons": "simple", "presence": 2, "speed": 15,
        "armor": "poor", "healing": "poor"}),
    "Fairie": ((26, 11, 16), "", FAIRIE),
    "Dead": ((23, 5, 16), "shields spears swords disciplined stealth demanifest fortitude undead", {
        "troops": 13_000, "weapons": "excellent", "charms": 2, "presence": 3, "speed": 15,
        "communications": "hivemind"}),
    # Printed with a population bonus of 28, where the rule gives 35.
    "Legion": ((79 + 7, 6, 51 + 7), "exalted combat_medicine ranged shields spears swords firewands "
               "catapults cannon warstriders disciplined artifacts beasts stealth", {
        "troops": 80_000, "experience": "elite", "weapons": "magic", "charms": 8, "presence": 5,
        "presence_charms": 10, "speed_charms": 1, "communications": "network", "armor": "magic",
        "healing": "magic"}),
}  # fmt: skip


def alone(**keys):
    return large_scale_battle({"name": "Red", "side": "Reds", "at": [10, 8]} | keys)


@pytest.mark.parametrize("name", WORKED)
def test_the_worked_armies(name):
    printed, words, keys = WORKED[name]
    assert traits(alone(**keys, **ticked(words))) == printed


@pytest.mark.parametrize(
    ("troops", "bonus"),
    [(99, 0), (100, 1), (500, 2), (999, 2), (1000, 3), (2499, 3), (2500, 4), (80_000, 35)],
)
def test_population_adds_to_both_traits_and_is_the_footprint(troops, bonus):
    battle = alone(troops=troops)
    assert traits(battle) == (5 + bonus, 1, 2 + bonus)
    assert len(battle.unit("Red").squares) == max(1, bonus)


def test_presence_needs_a_hundred_troops_and_direct_command():
    assert traits(alone(troops=99, presence=3)) == (5, 1, 2)
    assert traits(alone(troops=100, presence=3, presence_charms=2)) == (11, 1, 8)
    assert traits(alone(troops=100, presence=3, cut_off=True)) == (6, 1, 3)


@pytest.mark.parametrize(
    ("troops", "speed", "charms", "mobility"),
    [(100_000, 120, 0, 3), (100_000, 15, 0, 1), (5499, 120, 0, 5), (5500, 120, 0, 4), (10_999, 120, 1, 5),
     (11_000, 120, 1, 4), (21_000, 120, 2, 5)],
)  # fmt: skip
def test_presence_2_loses_a_die_for_each_dot_that_it_lacks(troops, speed, charms, mobility):
    assert traits(alone(troops=troops, speed=speed, presence=2, command_charms=charms))[1] == mobility


@pytest.mark.parametrize(("speed", "bonus"), [(5, 1), (14, 1), (15, 2), (30, 3), (60, 4), (120, 5), (500, 5)])
def test_the_chart_of_speeds(speed, bonus):
    assert traits(alone(troops=100, speed=speed))[1] == bonus


def test_the_fairie_army_injured_has_mobility_8():
    assert traits(alone(**FAIRIE, injured=True))[1] == 8


def test_slower_units_deny_every_mobility_bonus():
    assert traits(alone(**FAIRIE, stragglers=True))[1] == 1


def test_the_dead_gain_nothing_from_medicine():
    healed = alone(troops=1000, undead=True, combat_medicine=True, healing="magic")
    assert traits(healed) == traits(alone(troops=1000))


def test_an_exalt_gains_nothing_from_formation_presence_or_a_mixed_force():
    assert traits(alone(presence=5, **ticked("disciplined ranged warstriders"))) == traits(alone())


def test_an_attached_exalt_is_the_general_until_it_leaves():
    battle = large_scale_battle(red(), {"name": "Dawn", "side": "Reds", "attached": "Red", "presence": 4})
    assert traits(battle) == (14, 1, 14)
    assert traits(act(battle, "attach", unit="Dawn")) == (10, 1, 10)


def test_heavy_cover_under_half_of_it_is_a_fortress():
    assert traits(large_scale_battle(red(troops=500, at=[0, 0]), picture="^.. ..."))[2] == 2 + 2 + 2


def test_a_scenario_can_change_any_row_of_the_charts():
    settings = {"firepower": {"simple_weapons": 3}, "armor": {"good_armor": 0}, "population_step": 5000}
    assert traits(large_scale_battle(red(), settings=settings)) == (5 + 1 + 3, 1, 5)


def test_an_army_past_the_limit_of_dice_is_refused_at_once():
    with pytest.raises(BadInput, match="would roll 408 dice"):
        alone(troops=1_000_000)
