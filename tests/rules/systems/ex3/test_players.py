"""A player's character, whose numbers only the table knows."""

from rules.views import previews
from tests.rules.systems.ex3.fighters import answer_all, duel, fight, odds_of, one, until
from tests.support.battles import act

PC = {"name": "A", "side": "Red", "at": [5, 5], "initiative": 30, "player": True}


def attack(battle, name, answers, **asking):
    return answer_all(battle, battle.system.attack(battle, battle.unit(name), None), answers, **asking)


def stunt(battle):
    return act(battle, "modify", unit="A", amount=2, successes=1)


def test_a_players_character_is_only_a_name_and_an_initiative():
    step, prompts = attack(fight(PC, one("B", "Blue", [6, 5], size=2)), "A", [8, 6])
    assert prompts[1] == "A: damage to B"
    assert (step.battle.unit("B").magnitude, step.battle.unit("A").initiative) == (3, 31)
    assert [(roll.dice, roll.pool) for roll in step.lines[0].rolls] == [(0, "the player's roll")] * 2
    step, prompts = attack(until(step.battle, "B"), "B", [99])
    assert prompts[0].startswith("A: Defense") and step.battle.unit("A").initiative == 31


def test_what_a_player_announces_is_final():
    step, prompts = attack(stunt(fight(PC, one("B", "Blue", [6, 5]))), "A", [5, 1])
    assert prompts[0] == "A: withering attack, counting +2 dice (stunt), +1 success (stunt)"
    assert step.lines[0].note.startswith("5 successes against Defense 4")
    assert not step.battle.unit("A").modifiers


def test_a_stunts_success_is_added_openly_to_the_storytellers_dice():
    step, prompts = attack(stunt(duel()), "A", [5, 1], ask_rolls=True)
    assert "Wartable adds +1" in prompts[0] and step.lines[0].note.startswith("6 successes")
    assert step.lines[0].rolls[0].pool.endswith("then +1 to the result")


def test_a_player_is_told_what_changes_their_defense():
    battle = fight(one("B", "Blue", [6, 5], initiative=1, hidden=True), PC | {"onslaught": 1})
    battle = act(act(battle, "take_turn", unit="B"), "edit", unit="A", values={"onslaught": 1})
    assert attack(battle, "B", [99])[1][0].endswith("counting -1 onslaught, -2 surprised")


def test_odds_that_rest_on_a_players_stand_in_numbers_are_marked():
    ours, theirs = (
        fight(PC, one("B", "Blue", [6, 5])),
        fight(one("A", "Red", [6, 5]), PC | {"name": "B", "side": "Blue", "initiative": 1}),
    )
    for do in "clash", "grapple", "rush":
        assert [odds_of(battle, do).guessed for battle in (ours, theirs, duel())] == [True, True, False]
    assert (odds_of(ours).guessed, odds_of(theirs).guessed, odds_of(theirs).targets[0].guessed) == (
        True,
        False,
        True,
    )
    assert not odds_of(duel(theirs={"player": True, "defense": 6})).targets[0].guessed
    (note,) = previews.preview_move(ours, ours.unit("A"), (3, 5)).notes
    assert note.startswith("Must disengage:")


def test_a_players_mounted_group_shoots_at_a_foe_out_of_contact():
    battle = duel({"player": True, "size": 1, "mounted": True}, apart=4)
    assert ([odds.name for odds in odds_of(battle).targets], odds_of(battle).note[:6]) == (["B"], "8 dice")
    assert act(battle, "attack", unit="A", target="B", rolls=[6, 2]).unit("B").initiative == 3
