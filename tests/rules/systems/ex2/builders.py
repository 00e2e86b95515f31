"""Two Magnitude 4 units in contact, with every trait at its default unless a test says otherwise."""

from tests.support.battles import act, battle_of

RED = {"name": "Red", "side": "A", "magnitude": 4, "at": [5, 5], "width": 1}
BLUE = {"name": "Blue", "side": "B", "magnitude": 4, "at": [6, 5], "width": 1}
OFFICER = {"name": "Officer", "side": "A", "role": "officer", "attached": "Red"}


def ex2_battle(red=None, blue=None, *others, turn="Red", **scenario):
    battle = battle_of(RED | (red or {}), BLUE | (blue or {}), *others, system="ex2", **scenario)
    return act(battle, "take_turn", unit=turn)


def status(battle, name):
    return battle.system.status(battle, battle.unit(name))


def dice_rolled(step):
    """Each roll of a step, as its label and its number of dice."""
    return [(roll.label, roll.dice) for line in step.lines for roll in line.rolls]


def log_text(step):
    return " | ".join(f"{line.text} {line.note} {' '.join(line.details)}" for line in step.lines)
