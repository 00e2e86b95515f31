"""Play with no window."""

import subprocess
import sys
from random import Random

import pytest

from game.session.computer import ComputerPlayer
from game.session.control import computers_turn
from game.session.opening import open_battle
from game.session.session import Listener
from rules.actions.moves import Move
from rules.actions.turns import EndTurn
from rules.base.errors import BadInput, Refusal
from rules.play import read_action
from tests.support.samples import state, write, write_map

UNITS = """
name = "Test"
map = "field.tmx"
[[unit]]
name = "Reds"
side = "Red"
size = 1
at = [3, 5]
initiative = 9
computer = true
[[unit]]
side = "Blue"
at = [4, 5]
initiative = 5
"""
BLUES = 'name = "Blues"\nsize = 1\n'
PLAYER = 'name = "Mira"\nplayer = true\n'


class Recorder(Listener):
    def __init__(self, session):
        self.heard = []
        session.listeners.append(self)

    def changed(self, before, step):
        self.heard.append("step" if step else "moved")

    def asked(self, question):
        self.heard.append("asked")


def opened(folder, blue=BLUES):
    write_map(folder / "field.tmx", "\n".join(["." * 16] * 12))
    return open_battle(write(folder / "test.toml", UNITS + blue))


@pytest.fixture
def session(tmp_path):
    return opened(tmp_path)


def attack(session):
    return read_action(session.battle.system, {"do": "attack", "unit": "Reds", "target": "Blues"})


def last_rolls(session):
    return list(session.history.records[session.history.head].action["rolls"])


def test_a_session_needs_no_pygame():
    script = "import sys, game.session.opening, game.session.computer; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_each_change_is_saved_and_announced(session):
    recorder, start = Recorder(session), state(session.battle)
    session.submit(attack(session))
    after = state(session.battle)
    assert state(open_battle(session.path).battle) == after != start
    session.undo()
    assert state(open_battle(session.path).battle) == state(session.battle) == start
    session.redo()
    assert state(open_battle(session.path).battle) == after
    assert recorder.heard == ["step", "moved", "moved"]


def test_a_refusal_changes_nothing(session):
    recorder, before = Recorder(session), session.battle
    with pytest.raises(Refusal):
        session.submit(Move(unit="Reds", to=(99, 99)))
    assert session.battle is before
    assert (recorder.heard, session.path, session.question) == ([], None, None)


def test_nothing_happens_until_the_last_answer(session):
    recorder, before = Recorder(session), session.battle
    session.submit(attack(session), typed=True, then=lambda: recorder.heard.append("then"))
    session.answer(9)
    assert session.battle is before
    session.answer(2)
    while session.question:
        session.answer(1)
    assert last_rolls(session)[:2] == [9, 2]
    assert recorder.heard[:2] == ["asked", "asked"]
    assert recorder.heard[-2:] == ["step", "then"]


def test_rolling_the_rest_is_the_same_as_never_asking(session):
    session.submit(attack(session))
    rolled = state(session.battle)
    session.undo()
    session.ask_every_roll = True
    session.submit(attack(session))
    session.answer(None, roll_the_rest=True)
    assert session.question is None
    assert state(session.battle) == rolled


@pytest.mark.parametrize("interrupt", ["cancel", "undo", "another action"])
def test_a_question_that_was_dropped_cannot_be_answered(session, interrupt):
    session.submit(attack(session), typed=True)
    {
        "cancel": session.cancel,
        "undo": session.undo,
        "another action": lambda: session.submit(EndTurn()),
    }[interrupt]()
    before = session.battle
    with pytest.raises(Refusal, match="Nothing is waiting"):
        session.answer(9)
    assert session.battle is before


def test_slow_work_is_done_again_if_the_battle_changed_meanwhile(session):
    queue = []
    session.worker = lambda work, done: queue.append((done, work()))
    session.submit(EndTurn())
    session.submit(EndTurn())
    while queue:
        done, result = queue.pop(0)
        done(result)
    assert (session.battle.round, session.battle.turn) == (2, session.battle.unit("Reds").id)


def test_a_script_is_all_or_none_and_saves_nothing(session):
    before = session.battle
    with pytest.raises(BadInput, match="line 2"):
        session.run_script([("line 1", EndTurn()), ("line 2", Move(unit="Blues", to=(99, 99)))])
    assert session.battle is before
    session.run_script([("line 1", EndTurn()), ("line 2", EndTurn())])
    assert (session.battle.round, session.path) == (2, None)


def test_the_computer_asks_for_a_players_defense_and_keeps_its_reason(tmp_path):
    session, computer = opened(tmp_path, PLAYER), ComputerPlayer()
    while computers_turn(session.battle) and not session.question:
        session.submit_planned(computer.next_step(session.battle))
    assert "Mira: Defense" in session.question.prompt
    session.answer(19)
    assert 19 in last_rolls(session)
    assert session.history.records[session.history.head].lines[0].text == "Computer: Reds"


@pytest.mark.parametrize("seed", range(3))
def test_the_file_always_holds_the_battle(session, seed):
    random, computer = Random(seed), ComputerPlayer()
    session.submit(EndTurn())
    for _ in range(25):
        if session.question:
            session.answer(getattr(session.question, "options", [None])[0])
        elif session.battle.outcome or random.random() < 0.25:
            random.choice([session.undo, session.redo])()
        else:
            session.submit_planned(computer.next_step(session.battle))
        assert state(open_battle(session.path).battle) == state(session.battle)
