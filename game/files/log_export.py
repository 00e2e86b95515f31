"""The log as a Markdown page: who won, the losses, and every line with its arithmetic."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby

from game.files.distances import log_note
from rules.base.dice import Roll
from rules.base.words import counted_dice
from rules.engine.history import History
from rules.model.log import LogLine
from rules.model.sides import Outcome
from rules.views.losses import SideLosses, losses
from rules.views.players_history import players_log
from rules.views.view import view_of


def log_markdown(history: History, players: bool = False) -> str:
    """With `players`, only what they saw: public lines, the results of rolls, and their own losses."""
    battle = history.battle
    if players:
        view = view_of(battle, players=True)
        outcome, log = view.outcome, list(players_log(history))
        sides = [side for side in losses(battle) if side.side in view.ours]
    else:
        outcome, log, sides = battle.outcome, list(history.lines())[::-1], losses(battle)
    page = [f"# {_text(battle.name or 'Battle')}", ""]
    if battle.description and not players:  # it is the Storyteller's briefing
        page += [_text(battle.description), ""]
    page.append(f"{_text(battle.system.title)}. {_result(outcome)}")
    if sides:
        page += ["", *_losses(sides)]
    for round, lines in groupby(log, key=lambda line: line.round):
        page += ["", f"## Round {round}" if round else "## Before the battle", ""]
        for line in lines:
            page += _entry(line, _roll_result if players else _roll)
    return "\n".join(page) + "\n"


def _result(outcome: Outcome | None) -> str:
    return f"**{_text(outcome.headline)}**. {_text(outcome.reason)}" if outcome else "The battle is not over."


def _losses(sides: Iterable[SideLosses]) -> Iterator[str]:
    yield from ("## Losses", "", "| Side | Unit | Began | Left | Lost | State |", "|---|---|--:|--:|--:|---|")
    for side in sides:
        name = _text(side.side)
        for unit in side.units:
            numbers = f"{unit.began:,} | {unit.left:,} | {unit.lost:,}"
            yield f"| {name} | {_text(unit.name)} | {numbers} | {_text(unit.fate)} |"
        yield f"| {name} | **In all** | {side.began:,} | {side.left:,} | {side.lost:,} | |"


def _entry(line: LogLine, describe: Callable[[Roll], str]) -> Iterator[str]:
    yield f"- {_text(line.text)}" + (f": {_text(log_note(line))}" if line.note else "")
    for detail in (*map(describe, line.rolls), *line.details):
        yield f"  - {_text(detail)}"


def _roll(roll: Roll) -> str:
    shown = [f"{worth:+}" for worth in roll.worths] if roll.is_fate else roll.faces
    dice = " ".join(map(str, shown)) if roll.faces else "typed in"
    return f"{roll.label}, {roll.pool or counted_dice(roll.dice)}: {roll.result} ({dice})"


def _roll_result(roll: Roll) -> str:
    """A roll as the players see it. The rest of its label may hold a secret number, such as a soak."""
    return f"{re.split(' (?:to|on|against|for) ', roll.label)[0]}: {roll.result}"


def _text(words: str) -> str:
    """The words on one line, with Markdown's special characters escaped."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", words).split())
    line = re.sub(r"[\\`*_\[\]<>|#&~$@]|^[-+]|:(?=//)|(?<=www)\.", r"\\\g<0>", line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)  # it would begin a numbered list
