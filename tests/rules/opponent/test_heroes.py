"""The computer spends motes as a decent player would, whatever its Charms are called."""

import pytest

from game.files.templates import Library, templates
from rules import play
from rules.actions.turns import Begin
from rules.opponent.turn import play_turn
from rules.simulation.playout import for_computer, play_out, steps_of
from rules.systems import system_named
from rules.systems.ex3 import reactions, strikes
from tests.support.battles import battle_of

EX3 = system_named("ex3")
PLAIN = ("." * 24 + "\n") * 12
HEROES = {each.name: each.keys for each in templates(EX3) if "charms" in each.keys}
SWORD = {"name": "Sword", "pool": 12, "damage": 14}
SOLAR = {"exalt": "solar", "essence": 2, "defense": 5, "soak": 9, "willpower": 6, "attacks": [SWORD]}


def field(*units):
    return battle_of(*map(Library(EX3).filled, units), picture=PLAIN)


def first_turn(hero, *others):
    """The actions of a Solar who has the first turn."""
    battle = for_computer(
        field(SOLAR | {"name": "Hero", "side": "A", "at": [3, 5], "initiative": 4} | hero, *others), 1
    )
    battle = play.resolve(battle, Begin()).battle if battle.deploying else battle
    return [step.action for step in play_turn(battle)]


def foe(**keys):
    return {"name": "Foe", "side": "B", "at": [4, 5], "initiative": 1} | keys


def attack_in(actions):
    return next(each for each in actions if hasattr(each, "decisive"))


def wins(battle, side, battles):
    return sum(play_out(battle, 1, number).winner == side for number in range(battles))


@pytest.mark.parametrize("name", ["Solar Swordsman", "Solar Archer", "Dragon-Blooded Duellist", "Lunar Warlord"])
def test_a_hero_with_essence_beats_the_same_hero_without(name):
    without = HEROES[name] | {"exalt": "mortal", "charms": []}
    battle = field(HEROES[name] | {"side": "A", "at": [8, 5]}, without | {"name": "B", "side": "B", "at": [14, 5]})
    assert wins(battle, "A", 20) >= 18


def test_a_new_solar_routs_fifty_bandits():
    bandits = {"template": "Bandits", "side": "B", "at": [14, 5]}
    assert wins(field({"template": "Solar Swordsman", "side": "A", "at": [8, 5]}, bandits), "A", 20) == 20


def test_it_plays_the_same_when_every_charm_is_renamed():
    keys = HEROES["Elder Solar Swordsman"]
    renamed = keys | {"charms": [each | {"name": f"Charm {n}"} for n, each in enumerate(keys["charms"])]}
    host = {"template": "Heavy Infantry", "side": "B", "at": [14, 5]}, {"template": "Deathknight", "side": "B"}
    first, second = (field(each | {"side": "A", "at": [6, 5]}, *host) for each in (keys, renamed))
    assert [play_out(first, 1, n) for n in range(3)] == [play_out(second, 1, n) for n in range(3)]


def test_a_scene_long_charm_comes_before_the_fighting():
    actions = first_turn({"charms": ["Basalt Hide"]}, foe(size=3, at=[20, 5]))
    assert "Basalt Hide" in [getattr(each, "name", "") for each in actions]


def test_it_pays_only_for_what_helps():
    charms = [{"name": "Good", "cost": "2m", "damage": 6}, {"name": "Idle", "cost": "2m", "ignore_hardness": 6}]
    attack = attack_in(first_turn({"charms": charms}, foe(size=3, defense=5)))
    assert (attack.charms, attack.excellency > 0) == (("Good",), True)
    assert attack_in(first_turn({}, foe(size=1, magnitude=1, health=1, defense=0, soak=0))).excellency == 0


def test_it_keeps_a_reserve_for_defense():
    tired = {"personal_spent": 6, "peripheral_spent": 40, "charms": ["Millstone Blow"]}
    attack = attack_in(first_turn(tired, foe(size=3, defense=5)))
    assert (attack.charms, attack.excellency) == ((), 0)


def test_a_charm_can_ripen_a_decisive_attack():
    armoured = foe(hardness=10, wounds=3, defense=3, soak=25)
    assert not attack_in(first_turn({"initiative": 9}, armoured)).decisive
    attack = attack_in(first_turn({"initiative": 9, "charms": ["Last Word"]}, armoured))
    assert (attack.decisive, attack.charms) == (True, ("Last Word",))


def test_it_heals_when_it_has_room_to_and_not_under_the_axe():
    hurt, axe = {"wounds": 3, "charms": ["Wounds Like Water"], "stance": "hold"}, {"attacks": [SWORD], "health": 30}
    assert "Wounds Like Water" in [getattr(each, "name", "") for each in first_turn(hurt, foe(**axe, at=[20, 5]))]
    assert attack_in(first_turn(hurt, foe(**axe)))


def test_an_archer_shoots_without_aiming():
    archer = {"attacks": [{"name": "Bow", "range": "long", "pool": 13, "damage": 15}], "stance": "hold"}
    assert attack_in(first_turn(archer | {"charms": ["Snap Shot"]}, foe(size=3, at=[9, 5]))).charms == ("Snap Shot",)


@pytest.mark.parametrize("name", HEROES)
def test_every_hero_plays_a_battle_and_spends_motes(name):
    battle = field(
        HEROES[name] | {"name": "Hero", "side": "A", "at": [6, 2]},
        {"template": "Militia", "side": "A", "at": [6, 7]},
        {"template": "Heavy Infantry", "side": "B", "at": [15, 6]},
        {"template": "Mortal Champion", "side": "B", "at": [15, 2]},
    )
    battles = [step.battle for _, step in steps_of(for_computer(battle, 1), quiet=True)]
    motes = [sum(each.unit("Hero").motes_left) for each in battles]
    assert battles[-1].outcome.winner and min(motes) < motes[0]


def test_the_odds_against_a_giant_about_to_crash_add_up():
    giant = foe(legendary_size=True, initiative=2, defense=9, soak=30)
    for initiative in range(1, 8):
        battle = field(SOLAR | {"name": "Hero", "side": "A", "at": [3, 5]}, giant | {"initiative": initiative})
        (odds,) = reactions.forecast(battle, strikes.plan(battle, battle.unit("Hero"), "Foe")).targets
        assert sum(odds.damage) == pytest.approx(1) and not any(odds.damage[initiative:])
