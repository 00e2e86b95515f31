"""What an action may stop to ask the table: a roll, a number or a choice."""

from collections.abc import Sequence

from rules.base.dice import Die
from rules.base.tally import Tally


class Question(Exception):
    def __init__(self, unit: str, prompt: str) -> None:
        super().__init__(prompt)
        self.unit, self.prompt = unit, prompt


class NeedsRoll(Question):
    """Answer with `action.answered(question, result)`, or with None for Wartable to roll it."""

    def __init__(
        self,
        unit: str,
        prompt: str,
        pool: Tally | None,
        die: Die,
        lowest: int,
        highest: int,
        index: int,
        thrown: bool = True,
    ) -> None:
        super().__init__(unit, prompt)
        self.index = index  # among the action's rolls
        self.pool = pool  # None where the table works the number out, as for a player's own character
        self.thrown = thrown  # rather than read off a sheet
        self.die, self.lowest, self.highest = die, lowest, highest


class NeedsChoice(Question):
    """Answer with `action.answered(question, option)`."""

    def __init__(self, unit: str, prompt: str, options: Sequence[str]) -> None:
        super().__init__(unit, prompt)
        self.options = tuple(options)
