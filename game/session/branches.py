"""A history as the timeline shows it: the current branch, and the other ways that the battle went."""

from msgspec import Struct

from rules.base.words import counted
from rules.engine.history import History, Record
from rules.model.sides import Outcome


class Branch(Struct, frozen=True):
    end: int  # the number of its last step
    shared_steps: int  # how many steps it shares with the current branch
    label: str


class CurrentBranch:
    """Steps are counted from 1 along the branch; 0 is the battle before any."""

    def __init__(self, history: History) -> None:
        self.history = history
        self.steps = history.timeline()
        self.places = {0: 0} | {record.number: place for place, record in enumerate(self.steps, 1)}
        self.rounds = {
            place: record.change.values["round"][1]
            for place, record in enumerate(self.steps, 1)
            if "round" in record.change.values
        }
        self.forks = sorted(self.places[number] for number in history.forks if number in self.places)

    @property
    def here(self) -> int:
        return self.places[self.history.head]

    def number(self, place: int) -> int:
        place = min(place, len(self.steps))
        return self.steps[place - 1].number if place > 0 else 0

    def describe(self, place: int) -> str:
        """What last happened, at or before that step."""
        for record in self.history.back_from(self.number(place)):
            if record.lines:
                return next((line for line in record.lines if line.rolls), record.lines[-1]).text
        return "The start"

    def branches(self) -> list[Branch]:
        """The others, latest first."""
        history = self.history
        ends = [number for number in history.records if number not in history.onward]
        return [self._branch(end) for end in reversed(ends) if end not in self.places]

    def _branch(self, end: int) -> Branch:
        own: list[Record] = []
        for record in self.history.back_from(end):
            if record.number in self.places:
                break
            own.append(record)
        shared_steps = self.places[own[-1].parent]
        outcomes: list[Outcome | None] = [
            record.change.values["outcome"][1] for record in own if "outcome" in record.change.values
        ]
        if outcomes and outcomes[0]:
            ending = f"won by {outcomes[0].winner}" if outcomes[0].winner else "a draw"
        else:
            ending = next((record.lines[-1].text for record in own if record.lines), "the turn passes")
        return Branch(end, shared_steps, f"{counted(len(own), 'step')} from step {shared_steps:,}: {ending}")
