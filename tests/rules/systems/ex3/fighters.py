"""Units for the Exalted 3e tests. Those listed first have the higher Initiative unless they say otherwise."""

import pytest

from rules import play
from rules.base.errors import Refusal
from rules.model.questions import NeedsRoll
from tests.support.battles import act, battle_of

SPEAR = {"name": "Spear", "pool": 7, "damage": 12, "minimum": 1}
BOW = {"name": "Bow", "kind": "archery", "range": "long", "pool": 9, "damage": 10}
AT_B = {"unit": "A", "target": "B"}


def one(name, side, at, **keys):
    return {"name": name, "side": side, "at": at, "defense": 4, "soak": 8, "attacks": [SPEAR], **keys}


def fight(*units, **scenario):
    return battle_of(*({"initiative": 20 - n} | unit for n, unit in enumerate(units)), **scenario)


def duel(ours=None, theirs=None, apart=1, **scenario):
    """A of Red and B of Blue, with A to act."""
    return fight(
        one("A", "Red", [5, 5], initiative=10) | (ours or {}),
        one("B", "Blue", [5 + apart, 5], initiative=5) | (theirs or {}),
        **scenario,
    )


def status(battle, name):
    unit = battle.unit(name)
    return battle.system.status(battle, unit) | {"state": unit.state}


def until(battle, name):
    """Ends turns until it is that unit's."""
    for _ in range(50):
        battle = act(battle, "end_turn")
        if battle.turn == battle.unit(name).id:
            return battle
    raise AssertionError(f"{name} never had a turn")


def refused(battle, words, do, **keys):
    with pytest.raises(Refusal, match=words):
        act(battle, do, **keys)


def initiatives(battle):
    return battle.unit("A").initiative, battle.unit("B").initiative


def odds_of(battle, do="attack", **keys):
    return play.read_action(battle.system, {"do": do, **AT_B, **keys}).forecast(battle)


def defense_met(battle, **keys):
    return int(odds_of(battle, **keys).targets[0].note.split()[1])


def dice(battle, **keys):
    return int(odds_of(battle, **keys).note.split()[0])


def answer_all(battle, action, answers, **asking):
    """The step, and each question that it put to the table."""
    prompts = []
    for answer in answers:
        with pytest.raises(NeedsRoll) as question:
            play.resolve(battle, action, ask_choices=True, **asking)
        prompts.append(question.value.prompt)
        action = action.answered(question.value, answer)
    return play.resolve(battle, action, ask_choices=True, **asking), prompts


def asked(step):
    """The label and number of dice of each roll."""
    return [(roll.label.split(",")[0], roll.dice) for line in step.lines for roll in line.rolls]
