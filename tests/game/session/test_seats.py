"""What a seat may do, and how its acts are played."""

import pytest

from game.session.opening import open_battle
from game.session.permissions import act_refusal, answer_refusal, characters, may_be_asked, names_unseen
from game.session.proposals import Proposal, Proposals, Reply, moment_of
from game.session.seats import Seats
from rules import play
from rules.base.errors import Refusal
from rules.model.questions import NeedsChoice
from tests.support.phones import skirmish


class Table:
    def __init__(self, folder):
        self.session, self.seats = open_battle(skirmish(folder)), Seats()
        self.proposals = Proposals(self.session, self.seats)
        self.session.listeners.append(self.proposals)
        for name in "Tamsin", "Oren":
            self.seats.admit(self.seats.ask_for(self.id(name)))

    def id(self, name):
        return self.session.battle.unit(name).id

    def seat(self, name):
        return self.seats.holder(self.id(name))

    def action(self, do, unit=None, **keys):
        return play.read_action(
            self.session.battle.system, {"do": do, **({"unit": self.id(unit)} if unit else {}), **keys}
        )

    def propose(self, name, do, unit=None, typed=False, **keys):
        moment = moment_of(self.session.battle)
        self.proposals.propose(Proposal(self.seat(name).token, do, self.action(do, unit, **keys), moment, typed))
        self.proposals.play_next()

    def reply(self, name, answer=None, **more):
        self.proposals.reply = Reply(self.seat(name).token, self.session.waiting, answer, **more)
        self.proposals.play_reply()


@pytest.fixture
def table(tmp_path):
    return Table(tmp_path)


@pytest.mark.parametrize(
    ("seat", "do", "unit", "keys", "reason"),
    [
        ("Tamsin", "attack", "Tamsin", {"target": "Ogre"}, ""),
        ("Tamsin", "end_turn", None, {}, ""),
        ("Oren", "adjust", "Oren", {"meter": "Health"}, ""),
        ("Oren", "end_turn", None, {}, "not your turn"),
        ("Oren", "attack", "Oren", {"target": "Ogre"}, "not your turn"),
        ("Oren", "attach", "Oren", {"target": "Militia"}, "not your turn"),
        ("Oren", "attack", "Tamsin", {"target": "Ogre"}, "not your unit"),
        ("Oren", "adjust", "Tamsin", {"meter": "Health"}, "not your unit"),
        ("Tamsin", "adjust", "Ogre", {"meter": "Health"}, "not your unit"),
        ("Tamsin", "adjust", "Tamsin", {"meter": "Initiative", "to": 99}, "Only the Storyteller"),
        ("Tamsin", "attack", "Tamsin", {"target": "Ogre", "extra": True}, "Only the Storyteller"),
        ("Tamsin", "attack", "Tamsin", {"target": "Ogre", "overrule": True}, "Only the Storyteller"),
        ("Tamsin", "attack", "Tamsin", {"target": "Ogre", "rolls": [150]}, "when it is asked for"),
        ("Tamsin", "attack", "Tamsin", {"target": "Lurker"}, "no unit"),
        ("Tamsin", "place", "Tamsin", {"to": [1, 1]}, "Only the Storyteller"),
        ("Tamsin", "edit", "Tamsin", {"values": {"defends": "ask me"}}, ""),
        ("Tamsin", "edit", "Tamsin", {"values": {"soak": 50}}, "Only the Storyteller"),
    ],
)
def test_what_a_seat_may_do(table, seat, do, unit, keys, reason):
    said = act_refusal(table.session.battle, table.seat(seat), table.action(do, unit, **keys))
    assert reason in said and bool(said) == bool(reason)


def test_a_seat_must_be_admitted_and_on_the_players_side(table):
    session, end = table.session, table.action("end_turn")
    assert act_refusal(session.battle, table.seats.ask_for(table.id("Tamsin")), end)
    session.submit(table.action("edit", "Tamsin", values={"side": "Horde", "player": False}))
    assert act_refusal(session.battle, table.seat("Tamsin"), end)
    assert [unit.name for unit in characters(session.battle)] == ["Oren"]


@pytest.mark.parametrize(("keys", "most"), [({}, 20), ({"excellency": 3}, 26), ({"willpower": True}, 21)])
def test_no_more_successes_than_the_dice_could_give(table, keys, most):
    """Each of her ten dice is worth two at best."""
    table.propose("Tamsin", "attack", "Tamsin", target="Ogre", **keys)
    battle, question = table.session.battle, table.session.question
    allowed = [n for n in range(-2, 151) if not answer_refusal(battle, table.seat("Tamsin"), question, n)]
    assert allowed == list(range(most + 1))
    table.reply("Tamsin", 150)
    table.reply("Oren", 3)
    assert table.session.question is question


def test_wartable_does_not_roll_a_pool_that_it_does_not_know(table):
    table.propose("Tamsin", "end_turn")
    table.propose("Oren", "attack", "Oren", target="Ogre")
    asked = table.session.battle, table.seat("Oren"), table.session.question
    assert [bool(answer_refusal(*asked, each)) for each in (None, 40, 41, "3")] == [True, False, True, True]


def test_an_attack_cannot_be_taken_back_once_it_has_hit(table):
    table.propose("Tamsin", "attack", "Tamsin", target="Ogre")
    table.reply("Tamsin", cancel=True)
    assert not table.session.question
    table.propose("Tamsin", "attack", "Tamsin", target="Ogre")
    table.reply("Tamsin", 5)
    table.reply("Tamsin", cancel=True)
    assert "damage" in table.session.question.title


def test_a_change_of_motes_waits_for_the_open_question(table):
    table.propose("Tamsin", "attack", "Tamsin", target="Ogre")
    table.propose("Oren", "adjust", "Oren", meter="Health", by=-2)
    table.reply("Tamsin", 5)
    table.reply("Tamsin", 3)
    table.proposals.play_next()
    battle = table.session.battle
    assert (battle.unit("Ogre").initiative, battle.unit("Oren").wounds) == (12 - 3, 2)
    assert next(table.session.history.lines()).text == "Player: adjusts Oren's Health"


def test_approval_holds_one_act_and_undo_drops_it(table):
    proposals, session = table.proposals, table.session
    proposals.require_approval = True
    table.propose("Tamsin", "full_defense", "Tamsin")
    with pytest.raises(Refusal):
        table.propose("Tamsin", "end_turn")
    assert not session.battle.unit("Tamsin").full_defense
    proposals.allow(*proposals.for_storyteller)
    proposals.play_next()
    assert session.battle.unit("Tamsin").full_defense
    table.propose("Oren", "adjust", "Oren", meter="Health")
    session.undo()
    assert not proposals.queue


def test_an_act_does_not_outlast_its_turn(table):
    table.proposals.propose(
        Proposal(table.seat("Tamsin").token, "", table.action("end_turn"), moment_of(table.session.battle))
    )
    table.seats.give(table.id("Oren"), table.seat("Tamsin"))
    table.session.submit(table.action("end_turn"))
    table.proposals.play_next()
    assert table.session.battle.acting.name == "Oren"


def test_a_question_that_names_someone_unseen_stays_with_the_storyteller(table):
    battle, seat = table.session.battle, table.seat("Tamsin")
    assert may_be_asked(battle, seat, NeedsChoice(table.id("Tamsin"), "Ogre strikes", ["No"]))
    assert not may_be_asked(battle, seat, NeedsChoice(table.id("Tamsin"), "Lurker strikes", ["No"]))
    table.session.submit(table.action("edit", "Ogre", values={"name": "Lurker Chief"}))
    assert not names_unseen(table.session.battle, "Lurker Chief strikes")


def test_a_new_phone_replaces_the_old_and_keeps_its_groups(table):
    old = table.seat("Tamsin")
    table.seats.give(table.id("Militia"), table.seat("Oren"))
    table.seats.give(table.id("Militia"), old)
    table.seats.admit(new := table.seats.ask_for(table.id("Tamsin")))
    assert table.seats.find(old.token) is None
    assert table.seat("Militia").token == new.token and table.seat("Oren").units == (table.id("Oren"),)


def test_seats_are_remembered_outside_the_battle(table, tmp_path, own_home):
    table.session.save_as(saved := tmp_path / "one.battle")
    table.seats.save(saved)
    assert Seats(saved).links == table.seats.links != Seats(tmp_path / "other.battle").links
    assert table.seat("Tamsin").token.encode() not in saved.read_bytes()
    next((own_home / "seats").iterdir()).write_text("{")
    assert not Seats(saved).links.seats
