"""The log as a Markdown page: who won, the losses, and every line with its arithmetic."""

import re
from collections.abc import Iterator
from itertools import groupby

from rules.battle import Battle
from rules.dice import Roll
from rules.history import History
from rules.log import Line
from rules.losses import losses


def log_markdown(history: History) -> str:
    battle = history.battle
    page = [f"# {_text(battle.name or 'Battle')}", ""]
    if battle.description:
        page += [_text(battle.description), ""]
    page += [_result(battle), "", *_losses(battle)]
    for round, lines in groupby(reversed(list(history.lines())), key=lambda line: line.round):
        page += ["", f"## Round {round}" if round else "## Before the battle", ""]
        for line in lines:
            page += _entry(line)
    return "\n".join(page) + "\n"


def _result(battle: Battle) -> str:
    if not battle.outcome:
        return f"{_text(battle.system.title)}. The battle is not over."
    return (
        f"{_text(battle.system.title)}. **{_text(battle.outcome.headline)}**. {_text(battle.outcome.reason)}"
    )


def _losses(battle: Battle) -> Iterator[str]:
    yield from ("## Losses", "", "| Side | Unit | Began | Left | Lost | State |", "|---|---|--:|--:|--:|---|")
    for side in losses(battle):
        name = _text(side.side)
        for unit in side.units:
            numbers = f"{unit.began:,} | {unit.left:,} | {unit.lost:,}"
            yield f"| {name} | {_text(unit.name)} | {numbers} | {_text(unit.fate)} |"
        yield f"| {name} | **In all** | {side.began:,} | {side.left:,} | {side.lost:,} | |"


def _entry(line: Line) -> Iterator[str]:
    yield f"- {_text(line.text)}" + (f": {_text(line.note)}" if line.note else "")
    for detail in (*map(_roll, line.rolls), *line.details):
        yield f"  - {_text(detail)}"


def _roll(roll: Roll) -> str:
    shown = roll.faces if roll.die == "d10" else [f"{worth:+}" for worth in roll.worths]
    dice = " ".join(map(str, shown)) if roll.faces else "typed in"
    return f"{roll.label}, {roll.pool or f'{roll.dice} dice'}: {roll.result} ({dice})"


def _text(words: str) -> str:
    """On one line, with whatever Markdown would act on escaped."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", words).split())
    line = re.sub(r"[\\`*_\[\]<>|#&~$@]|^[-+]|:(?=//)|(?<=www)\.", r"\\\g<0>", line)
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", line)  # it would begin a numbered list
