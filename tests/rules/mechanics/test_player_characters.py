"""A player's character with no sheet, in every rule set: at the table, and in a playtest."""

import pytest

from game.playtest.stand_ins import StandIns
from rules import play
from rules.base.errors import BadInput
from rules.mechanics import player_characters
from rules.model.questions import NeedsChoice, NeedsRoll
from rules.simulation.playout import play_out
from rules.simulation.stand_ins import describe_stand_ins, stand_ins
from rules.systems import NAMES
from tests.support.battles import act, battle_of

PC = {"name": "Dawn", "side": "Circle", "at": [5, 5], "player": True}
FOE = {"name": "Foe", "side": "Enemy", "at": [6, 5], "computer": True}
LONE_SQUAD = {"as_character": True, "squads": [{"members": [{}]}]}
every_rule_set = pytest.mark.parametrize("name", NAMES)


def duel(name, turn="Dawn", foe=(), **keys):
    foe = FOE | (LONE_SQUAD if name == "many-hands" else {}) | dict(foe)
    return act(battle_of(PC | keys, foe, system=name), "take_turn", unit=turn)


def attack_of(battle):
    (target,) = battle.enemies(battle.acting)
    return battle.system.attack(battle, battle.acting, target)


def answered(battle, action, *answers):
    """The battle after the action, and the question that took each answer."""
    prompts = []
    while True:
        try:
            return play.resolve(battle, action, ask_rolls=True).battle, prompts
        except NeedsRoll as question:
            action = action.answered(question, answers[len(prompts)])
            prompts.append(question.prompt)


def stood_in(battle):
    return StandIns(battle.system).applied(battle, battle)


@every_rule_set
def test_it_is_one_person_whose_side_is_the_players(name):
    battle = duel(name)
    dawn = battle.unit("Dawn")
    assert (dawn.sheetless, dawn.group, len(dawn.squares), battle.players) == (True, False, 1, ("Circle",))


@every_rule_set
def test_no_default_is_shown_as_its_number(name):
    battle = duel(name)
    dawn = battle.unit("Dawn")
    status, sheet = player_characters.status(battle, dawn), battle.system.sheet(battle, dawn)
    fighting = {"attack", "damage", "defense", "soak", "fight", "firepower", "armor", "willpower"} & set(status)
    assert fighting and {status[key] for key in fighting} == {None}
    assert sheet.subtitle == player_characters.SUBTITLE and len(sheet.stats) == 1 and not sheet.more
    assert attack_of(battle).forecast(battle).guessed
    theirs = duel(name, "Foe")
    (odds,) = attack_of(theirs).forecast(theirs).targets
    assert odds.guessed and not any(letter.isdigit() for letter in odds.note)


def test_a_number_that_was_given_is_shown():
    battle = duel("fate", athletics=4)
    assert player_characters.status(battle, battle.unit("Dawn"))["athletics"] == 4


@every_rule_set
def test_its_dice_are_asked_for_even_when_wartable_rolls_the_rest(name):
    battle = duel(name)
    action = play.read_action(battle.system, {"do": "fight"}) if name == "large-scale" else attack_of(battle)
    with pytest.raises((NeedsRoll, NeedsChoice)) as asked:
        play.resolve(battle, action, ask_choices=True)
    assert (asked.value.unit, asked.value.pool) == (battle.unit("Dawn").id, None)


def test_in_2e_the_player_gives_their_damage_and_their_defences():
    battle = duel("ex2")
    after, prompts = answered(battle, attack_of(battle), 7, 4)
    assert prompts[1] == "Dawn: damage to Foe" and after.unit("Foe").wounds == 4
    battle = duel("ex2", "Foe")
    assert answered(battle, attack_of(battle), 6, 6)[0].unit("Dawn").wounds == 0
    after, prompts = answered(battle, attack_of(battle), 6, 5, 2, 3)
    assert prompts[1:3] == ["Dawn: DV against 6 successes", "Dawn: soak"] and after.unit("Dawn").wounds == 3


def test_in_fate_the_player_announces_dice_and_ability_together():
    battle = duel("fate", foe={"fight": 3, "physique": 3})
    assert answered(battle, attack_of(battle), 7, 0)[0].unit("Foe").stress == 4
    battle = duel("fate", "Foe", foe={"fight": 3})
    assert answered(battle, attack_of(battle), 0, 1)[0].unit("Dawn").stress == 2


def test_in_fate_a_leader_with_no_war_given_makes_no_mob():
    band = {"name": "Band", "side": "Circle", "magnitude": 3, "drill": 3}
    for keys, mob in ({}, False), ({"war": 1}, True):
        battle = battle_of(band, PC | {"at": None, "attached": "Band", "role": "leader"} | keys, FOE, system="fate")
        assert battle.system.status(battle, battle.unit("Band"))["mob"] == mob


@every_rule_set
def test_the_usual_stand_in_beats_a_common_soldier(name):
    soldier = {"weapons": "simple", "armor": "none"} if name == "large-scale" else {}
    start = stood_in(duel(name, foe=soldier))
    assert stand_ins(start) == {"Dawn": start.system.stand_in}
    assert not start.unit("Dawn").player and start.unit("Dawn").squares == ((5, 5),)
    assert sum(play_out(start, 1, number).winner == "Circle" for number in range(10)) >= 9


def test_a_stand_in_keeps_what_the_character_was_given():
    start = stood_in(duel("ex3", plays_as="mortal  CHAMPION", defense=9, wounds=2))
    dawn = start.unit("Dawn")
    assert (dawn.defense, dawn.wounds) == (9, 2) and dawn.attacks != duel("ex3").unit("Dawn").attacks
    assert describe_stand_ins(start) == "Mortal Champion stood in for Dawn."


def test_one_with_a_sheet_plays_as_itself():
    battle = duel("ex3", attacks=[{"name": "Bow", "pool": 11}])
    assert stood_in(battle).units == battle.units


def test_in_2e_a_stand_in_commander_leaves_the_troops_as_they_are():
    dawn = stood_in(duel("ex2", magnitude=2, armor=3, at=[3, 5])).unit("Dawn")
    assert (dawn.nature, dawn.dexterity, dawn.magnitude, dawn.armor) == ("solar", 5, 2, 3)


@pytest.mark.parametrize("template", ["Solar Swordsmn", "Bandits", "Player's Character"])
def test_only_the_template_of_an_individual_with_a_sheet_can_stand_in(template):
    with pytest.raises(BadInput, match='unit "Dawn": plays_as: there is no template of an individual'):
        stood_in(duel("ex3", plays_as=template))


@pytest.mark.parametrize("name", ["ex2", "many-hands"])
def test_it_may_shoot_and_its_player_counts_the_range(name):
    battle = duel(name, foe={"at": [12, 5]})
    after, prompts = answered(battle, attack_of(battle), 7, 4)
    assert "damage to Foe" in prompts[1] and after.last_harm_round == 1
    assert any("Ranged" in offer.label and not offer.refusal for offer in play.offers(battle, battle.acting))


def test_in_many_hands_health_alone_is_no_sheet():
    battle = duel("many-hands", as_character=True, squads=[{"members": [{"health": 12}]}])
    assert player_characters.status(battle, battle.unit("Dawn"))["health"] == 12
    assert stood_in(battle).unit("Dawn").rating("melee_attack") == 19


def test_in_2e_a_player_is_told_the_damage_dice_but_not_the_enemys_soak():
    battle = duel("ex2")
    with pytest.raises(NeedsRoll) as attack:
        play.resolve(battle, attack_of(battle), ask_rolls=True)
    with pytest.raises(NeedsRoll) as damage:
        play.resolve(battle, attack_of(battle).answered(attack.value, 7), ask_rolls=True)
    assert damage.value.advice.notes == ("Roll your base damage +1, or your minimum.",)
    assert damage.value.advice.secret == "4 over the DV, soak 3."
