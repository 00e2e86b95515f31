"""What an action may stop to ask the table: a roll, a number or a choice."""

from collections.abc import Sequence

from msgspec import Struct

from rules.base.dice import D10_SINGLE, Die
from rules.base.tally import Tally
from rules.base.words import capitalised


class Question(Exception):
    def __init__(self, unit: str, prompt: str) -> None:
        super().__init__(prompt)
        self.unit, self.prompt = unit, prompt


class Advice(Struct, frozen=True):
    """What goes with a question, for whoever has to work out the number."""

    notes: tuple[str, ...] = ()  # sentences that the unit's player may read
    secret: str = ""  # an enemy's numbers, for the Storyteller alone
    suggested: int | None = None  # from the unit's sheet, or from what was given before


NO_ADVICE = Advice()


class NeedsRoll(Question):
    """Answer with `action.answered(question, result)`, or with None for Wartable to roll it.

    A player may be shown all of a question about their own character, except `advice.secret`.
    """

    def __init__(
        self,
        unit: str,
        title: str,
        hint: str,
        pool: Tally | None,
        die: Die,
        lowest: int,
        highest: int,
        index: int,
        thrown: bool = True,
        advice: Advice = NO_ADVICE,
        dice: int | None = None,
        added: int = 0,
    ) -> None:
        super().__init__(unit, title + hint)
        self.title, self.hint = title, hint  # "Tamsin: Defense", and " against 4 successes"
        self.index = index  # among the action's rolls
        self.pool = pool  # None where the table works the number out, as for a player's own character
        self.thrown = thrown  # rather than read off a sheet
        self.die, self.lowest, self.highest = die, lowest, highest
        self.advice = advice
        self.dice = dice  # None unless it is a roll whose pool Wartable knows
        self.most = None if dice is None else dice * max(die.worth) + added  # the best that those dice could give

    @property
    def notes(self) -> list[str]:
        """The sentences that go under its title."""
        hint = capitalised(self.hint.lstrip(",. "))
        single = "A 10 is only one success." if self.thrown and self.die == D10_SINGLE else ""
        ask = "How many successes?" if self.thrown and self.pool is None and self.lowest == 0 else ""
        return [each for each in (hint and f"{hint}.", *self.advice.notes, single, ask) if each]


class NeedsChoice(Question):
    """Answer with `action.answered(question, option)`."""

    def __init__(self, unit: str, prompt: str, options: Sequence[str]) -> None:
        super().__init__(unit, prompt)
        self.options = tuple(options)
