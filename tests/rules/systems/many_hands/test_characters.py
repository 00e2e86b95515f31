"""A Squad that fights as one character."""

import icepool
import pytest

from rules import play
from rules.base.errors import BadInput, Refusal
from tests.rules.systems.ex2_common.oracle import ATTACK_DIE, DAMAGE_DIE
from tests.support.battles import act, battle_of


def squad(name, at, drill=2, **member):
    """Five soldiers: 10 dice, damage 10, PDV 4, soak 7, 28 levels and Rate 4."""
    squads = [{"drill": drill, "members": [{"count": 5, "war": 4} | member]}]
    return {"name": name, "side": name, "at": at, "as_character": True, "squads": squads}


def fight(red=None, blue=None):
    battle = battle_of(red or squad("Red", [5, 5]), blue or squad("Blue", [6, 5]), system="many-hands")
    return act(battle, "take_turn", unit="Red")


def flurry(battle, attacks, *rolls):
    keys = {"do": "attack", "unit": "Red", "target": "Blue", "attacks": attacks, "rolls": rolls}
    return play.read_action(battle.system, keys)


def status(battle, name):
    return battle.system.status(battle, battle.unit(name))


def test_it_has_one_attack_s_damage_and_all_its_levels():
    seen = status(fight(), "Red")
    assert [seen[key] for key in ("attack", "damage", "defense", "soak", "health")] == [10, 10, 4, 7, 28]


@pytest.mark.parametrize(("drill", "pools"), [(2, [9, 8, 7]), (4, [10, 10, 9])])
def test_drill_eases_the_flurry_penalty(drill, pools):
    battle = fight(squad("Red", [5, 5], drill))
    lines = play.resolve(battle, flurry(battle, 3, 0, 0, 0)).lines
    assert [roll.dice for line in lines for roll in line.rolls] == pools


def test_onslaught_lowers_the_target_s_pdv_and_the_flurry_its_own():
    battle = play.resolve(fight(), flurry(fight(), 3, 4, 4, 2, 3, 1)).battle  # only the last two hit
    assert (battle.unit("Blue").incoming, status(battle, "Red")["defense"]) == (3, 2)
    assert status(act(battle, "take_turn", unit="Red"), "Red")["defense"] == 4


def test_only_a_character_flurries_and_only_up_to_its_rate():
    with pytest.raises(Refusal, match="has Rate 4"):
        play.resolve(fight(), flurry(fight(), 5))
    company = fight({"name": "Red", "side": "Red", "at": [5, 5]})
    with pytest.raises(Refusal, match="does not fight as one character"):
        play.resolve(company, flurry(company, 2))
    with pytest.raises(BadInput, match="exactly one Squad"):
        fight({"name": "Red", "side": "Red", "as_character": True})


@pytest.mark.parametrize(("blue", "speed"), [(None, 1), ({"name": "Blue", "side": "Blue", "at": [6, 5]}, 5)])
def test_the_odds_of_a_flurry_are_exact(blue, speed):
    battle = fight(blue=blue)
    levels = sum(
        (pool @ ATTACK_DIE).map(lambda rolled, pdv=pdv: 3 + rolled - pdv if rolled > pdv else 0) @ DAMAGE_DIE
        for pool, pdv in ((9, 4), (8, 3), (7, 2))
    )
    health = icepool.Die([levels // speed])
    (odds,) = flurry(battle, 3).forecast(battle).targets
    assert odds.damage == pytest.approx([float(health.probability(n)) for n in range(health.max_outcome() + 1)])


def test_a_company_loses_a_health_for_as_many_levels_as_the_weapon_s_speed():
    battle = fight(blue={"name": "Blue", "side": "Blue", "at": [6, 5]})
    assert play.resolve(battle, flurry(battle, 2, 9, 6, 9, 5)).battle.unit("Blue").incoming == 2


def test_it_neither_gives_ground_nor_rolls_morale():
    battle = play.resolve(fight(), flurry(fight(), 1, 9, 27)).battle
    while battle.round == 1:
        battle = act(battle, "end_turn")
    assert (status(battle, "Blue")["health"], battle.unit("Blue").state) == (1, "fighting")


def test_the_computer_flurries_unless_the_penalty_would_spoil_its_attack():
    def attacks(battle):
        (option,) = battle.system.options(battle, battle.acting)
        return option.action.attacks

    assert attacks(fight(squad("Red", [5, 5], 4))) > 2
    assert attacks(fight(squad("Red", [5, 5], 0), squad("Blue", [6, 5], dexterity=5, melee=5))) == 1


def test_its_motes_and_willpower_follow_from_its_traits():
    solar = {"count": 1, "kind": "solar", "essence": 2, "willpower": 7, "valor": 3}
    seen = status(fight(squad("Red", [5, 5], **solar)), "Red")
    assert (seen["personal"], seen["peripheral"], seen["willpower"]) == (13, 30, 7)
