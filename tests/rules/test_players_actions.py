"""In every rule set, what the players are told of an action must not depend on a secret."""

from contextlib import suppress
from random import Random

import pytest
from msgspec.structs import replace

from rules import play
from rules.actions import moves, settings, turns
from rules.base import schema
from rules.base.errors import BadInput, Refusal, WartableError
from rules.mechanics import fog
from rules.players_actions import NeedsStoryteller, players_refusal, resolve_for_players
from rules.systems import NAMES
from rules.views.view import view_of
from tests.rules.systems.random_play import recruits, skirmish, some_square, some_values, wander
from tests.support.battles import act, battle_of

GUESSES = ["Lurker", "#lurker", "lurkr", "Lur", "Nobody"]
SPEARS = {"name": "Spears", "side": "Legion", "size": 2, "at": [2, 5], "initiative": 9}
HOST = {"name": "Host", "side": "Horde", "size": 2, "at": [12, 5], "initiative": 5}
LURKER = {"name": "Lurker", "side": "Horde", "size": 1, "at": [4, 5], "initiative": 1}


def moments(system, seed):
    """Battles in which it is the players' turn, and nobody is hidden."""
    for battle, _, _ in wander(skirmish(system, seed), seed, 40):
        if battle.acting and not any(unit.hidden for unit in battle.units.values()):
            yield play.resolve(battle, settings.SetPlayers(sides=(battle.acting.side,))).battle


def attempts(rng, battle, guesses=GUESSES):
    """Every offer at every name, some moves, and every action of the rule set with keys at random."""
    unit, names = battle.acting, [*guesses, *battle.units]
    yield turns.EndTurn()
    for _ in range(6):
        yield moves.Move(unit=unit.id, to=some_square(rng, battle, unit.at))
    for offer in battle.system.offers(battle, unit):
        yield offer.action
        if hasattr(offer.action, "target"):
            yield from (play.with_target(offer, name) for name in names)
    named = replace(battle, units=dict.fromkeys(names))
    for kind in play.actions_of(battle.system).values():
        entries = [entry for entry in schema.form_of(kind) if entry.key not in ("rolls", "choices")]
        keys = some_values(rng, entries, named, 3)
        for actor in (unit.id, rng.choice(names)):
            with suppress(BadInput):
                yield schema.build(kind, keys | ({"unit": actor} if "unit" in keys else {}))


def with_lurker(rng, battle, hidden):
    """Put straight into the battle, so that nothing else about it changes."""
    while True:
        keys = {"name": "Lurker", "side": rng.choice(["Red", "Blue", "Fair Folk"]), "hidden": hidden}
        keys = rng.choice(recruits(battle.system.name)) | keys
        if keys["side"] not in battle.players:
            with suppress(WartableError):
                added = act(battle, "add", values=keys | {"at": some_square(rng, battle, battle.acting.at)})
                units = {"#lurker": added.units["#lurker"]} | battle.units
                unbent = replace(battle.fog, ranks=battle.fog.ranks or ())  # nobody has had to make room for it
                return replace(battle, sides=added.sides, units=units, fog=unbent)


def with_other_numbers(rng, battle):
    """Only changes that do not show on the projector."""
    numbers = [entry for entry in schema.form_of(battle.system.unit_type) if entry.kind in ("int", "list")]
    numbers = [entry for entry in numbers if entry.key != "arrives"]  # it takes the unit off the field
    for unit in [unit for unit in battle.on_field() if unit.side not in battle.players] * 4:
        with suppress(WartableError):
            edited = act(battle, "edit", unit=unit.id, values=some_values(rng, numbers, battle, 1))
            changed = replace(battle, units=battle.units | {unit.id: edited.units[unit.id]})
            if view_of(changed, players=True).pieces == view_of(battle, players=True).pieces:
                battle = changed
    return battle


@pytest.mark.parametrize("system", NAMES)
@pytest.mark.parametrize("secret", ["hidden", "fogged", "numbers"])
def test_two_battles_that_differ_in_a_secret_give_the_same_answers(system, secret):
    rng, answers, betrayed = Random(f"{system} {secret}"), set(), 0
    for seed in range(3):
        for battle in list(moments(system, seed))[::8]:
            if secret == "numbers":
                other = with_other_numbers(rng, battle)
            else:
                if secret == "fogged":
                    battle = act(battle, "fog", mode="painted")
                other = with_lurker(rng, battle, secret == "hidden")
                assert "#lurker" in fog.unseen(other)
            for action in attempts(rng, battle):
                answers.add(answer := players_refusal(battle, action))
                assert players_refusal(other, action) == answer, action
                if getattr(action, "target", "") == "lurkr":
                    betrayed += 'Did you mean "Lurker"' in play.refusal(other, action)
    assert "" in answers and len(answers) > 10
    assert betrayed or secret == "numbers", "the Storyteller is still told"


@pytest.mark.parametrize("system", NAMES)
def test_with_nobody_unseen_the_players_may_do_what_the_rules_allow(system):
    rng, allowed = Random(system), 0
    for seed in range(3):
        for battle in list(moments(system, seed))[::4]:
            for action in attempts(rng, battle, guesses=()):
                answer = players_refusal(battle, action)
                if not play.refusal(battle, action) and "Storyteller" not in answer and "players'" not in answer:
                    allowed += 1
                    assert not answer or answer.startswith('There is no unit "#'), action
    assert allowed > 20


def test_a_hidden_unit_gets_the_answer_of_one_that_does_not_exist():
    battle = battle_of(SPEARS, HOST, LURKER | {"hidden": True})
    attack = play.read_action(battle.system, {"do": "attack", "unit": "Spears", "target": "Lurker"})
    with pytest.raises(Refusal, match=r'^There is no unit "Lurker"\. Choose from: Spears, Host\.$'):
        resolve_for_players(battle, attack)
    assert play.refusal(battle, attack) == "Spears does not know where Lurker is."


def test_the_players_command_only_their_own_units():
    battle = battle_of(SPEARS, HOST)
    assert resolve_for_players(battle, moves.Move(unit="spears", to=(3, 5))).battle.units["#spears"].at == (
        3,
        5,
    )
    assert players_refusal(battle, moves.Move(unit="Host", to=(11, 5))) == "Host is not one of the players' units."
    assert players_refusal(battle, moves.Place(unit="Spears", to=(3, 5))) == "Only the Storyteller can do that."
    clash = play.read_action(battle.system, {"do": "clash", "unit": "Spears", "target": "Host"})
    assert players_refusal(battle, clash) == "Only the Storyteller can do that."
    assert players_refusal(act(battle, "end_turn"), turns.EndTurn()) == "It is not the players' turn."


def test_an_action_that_only_a_secret_stops_goes_to_the_storyteller():
    fogged = act(battle_of(SPEARS, HOST, LURKER), "fog", mode="painted")
    waiting = battle_of(SPEARS, HOST, LURKER | {"hidden": True, "initiative": 20})
    move = moves.Move(unit="Spears", to=(4, 5))
    for battle, action, reason in (
        (fogged, move, "held by Lurker"),
        (waiting, move, "not Spears' turn"),
        (waiting, turns.EndTurn(), "cannot see"),
    ):
        assert not players_refusal(battle, action)
        with pytest.raises(NeedsStoryteller, match=r"^The Storyteller will rule on that\.$") as stop:
            resolve_for_players(battle, action)
        assert reason in stop.value.reason
