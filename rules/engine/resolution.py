"""One action being worked out, on a draft of the battle that is thrown away unless it finishes.

The rules change the draft with `update` and `set`, ask with `roll` and `choose`, and tell with `say`.
When an answer must come from the table, resolution stops with a `Question`. The caller adds the answer
to the action and resolves it again from the start.
"""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Generic

from msgspec.structs import replace

from rules.base import limits
from rules.base.dice import D10, Die, Roll, check_pool, throw
from rules.base.errors import BadInput, Refusal, WartableError, suggestion
from rules.base.names import fold_key, possessive
from rules.base.tally import Tally
from rules.engine.step import Hit
from rules.field.squares import Square
from rules.model.battle import Battle, with_terrain
from rules.model.log import Cue, LogLine
from rules.model.questions import NO_ADVICE, Advice, NeedsChoice, NeedsRoll
from rules.model.system import S, U
from rules.model.unit import Boost, Unit
from rules.model.units import Units


class Resolution(Generic[U, S]):
    """The working copy of a battle while one action is resolved, with the log lines and cues so far."""

    def __init__(
        self,
        battle: Battle[U, S],
        rolls: Sequence[int | None] = (),
        choices: Sequence[str] = (),
        *,
        ask_rolls: bool = False,
        ask_choices: bool = False,
        quiet: bool = False,
    ) -> None:
        self.before = battle
        self.units = Units(battle.units)
        self.battle = replace(battle, units=self.units)  # its units change in place: cache nothing on it
        self.update = self.units.change  # update(unit, field=value, ...) returns it changed
        self.system = battle.system
        self.quiet = quiet  # nobody will read the log
        self.lines: list[LogLine] = []
        self.cues: list[Cue] = []
        self.hits: list[Hit] = []
        self._rolls, self._choices = [*rolls], [*choices]
        self._ask_rolls, self._ask_choices = ask_rolls, ask_choices
        self._asked = 0
        self._unlogged_rolls: list[Roll] = []

    @property
    def can_ask(self) -> bool:
        """Whether somebody is there to make choices."""
        return self._ask_choices

    def now(self, unit: Unit) -> U:
        """The unit with the changes made so far."""
        return self.units[unit.id]

    def set(self, **changes: object) -> None:
        self.battle = replace(self.battle, **changes)

    def update_settings(self, **changes: object) -> None:
        self.set(settings=replace(self.battle.settings, **changes))

    def update_side(self, name: str, /, **changes: object) -> None:
        self.set(sides=tuple(replace(side, **changes) if side.name == name else side for side in self.battle.sides))

    def set_terrain(self, terrain: tuple[tuple[Square, str], ...]) -> None:
        self.set(terrain=terrain, field=with_terrain(self.battle.base, terrain))

    @contextmanager
    def all_or_nothing(self) -> Iterator[None]:
        """If what is done inside is refused, the draft is put back as it was before the error goes on."""
        battle, units, lines, cues = self.battle, self.units.copy(), len(self.lines), len(self.cues)
        hits = len(self.hits)
        try:
            yield
        except WartableError:
            self.battle = battle
            self.units.reset(units)
            del self.lines[lines:], self.cues[cues:], self.hits[hits:]
            raise

    def actor(self, name: str) -> U:
        """The named unit. Raises Refusal unless it is that unit's turn."""
        unit = self.battle.present(name)
        self.battle.check_begun()
        if self.battle.turn != unit.id:
            raise Refusal(f"It is not {possessive(unit.name)} turn.")
        return unit

    def use_up(self, unit: Unit, *what: Boost) -> None:
        """Drops the once-only stunts and Charms that have just counted."""
        if held := self.units[unit.id].modifiers:
            self.update(unit, modifiers=tuple(each for each in held if each.lasting or each.what not in what))

    def note_harm(self) -> None:
        """Records that someone was harmed in this round, which restarts the count toward a stalemate."""
        if self.battle.last_harm_round != self.battle.round:
            self.set(last_harm_round=self.battle.round)

    def note_hit(self, target: Unit, amount: float, by: Unit | None = None) -> None:
        """As `note_harm`, and records who dealt how much to whom."""
        self.note_harm()
        self.hits.append(Hit(target.id, amount, by.id if by else None))

    def roll(
        self,
        unit: Unit,
        label: str,
        pool: Tally,
        die: Die = D10,
        theirs: bool = False,
        added: int = 0,
        hint: str = "",
        advice: Advice = NO_ADVICE,
    ) -> int:
        """The result, from the table if it was typed in, and otherwise from the unit's own stream.

        A roll that is `theirs` is a player's own: the table is always asked, and the pool is only a fallback.
        Successes are `added` to the dice, but what a player announces is final. `hint` ends the question.
        """
        dice = pool.total
        check_pool(unit.name, dice)
        # Charms and Abilities can beat what the dice show, so only bare Fate dice are held to their range.
        lowest = -dice if die.worth[0] < 0 else 0
        highest = dice if lowest and not theirs else 2 * limits.DICE
        if not self._rolls and (self._ask_rolls or (theirs and self._ask_choices)):
            known = None if theirs else pool
            if added and not theirs:
                hint += f". Give the dice alone: Wartable adds {added:+}"
            blank = unit.sheetless or not any(amount for amount, _ in pool.parts[:1])  # the sheet leaves it out
            title, thrown = f"{unit.name}: {label}", None if theirs and blank else dice
            raise NeedsRoll(
                unit.id, title, hint, known, die, lowest, highest, self._asked, True, advice, thrown, added * theirs
            )
        result = self._typed(label, lowest, highest)
        if theirs and result is not None:
            if not self.quiet:
                self._unlogged_rolls.append(Roll(unit.id, label, 0, result, die=die.name, pool="the player's roll"))
            return result
        faces = b""
        if result is None:
            index = self.units[unit.id].rolled
            self.update(unit, rolled=index + 1)
            faces = throw(self.battle.seed, unit.id, index, dice, die)
            result = die.result(faces)
        if added:
            result = max(lowest, result + added)
        if not self.quiet:
            arithmetic = pool.describe("dice") + (f", then {added:+} to the result" if added else "")
            worths = tuple(die.worth[face - 1] for face in faces)
            self._unlogged_rolls.append(
                Roll(unit.id, label, dice, result, tuple(faces), worths, die.name, arithmetic, added)
            )
        return result

    def ask(self, unit: Unit, label: str, hint: str = "", known: int | None = None, modifier: int = 0) -> int | None:
        """Asks for a number that only the table knows, such as a player's Defense. None if nobody can be asked.

        It suggests what is `known` from a sheet, or else the last answer, allowing for the present `modifier`.
        """
        told, highest = dict(self.now(unit).told), 2 * limits.DICE
        if not self._rolls and (self._ask_choices or self._ask_rolls):
            advice = NO_ADVICE
            if known is not None:
                advice = Advice(suggested=min(highest, known))
            elif label in told:
                suggested = min(highest, max(0, told[label] + modifier))
                advice = Advice((f"Last time it was {told[label]}, before modifiers.",), "", suggested)
            raise NeedsRoll(unit.id, f"{unit.name}: {label}", hint, None, D10, 0, highest, self._asked, False, advice)
        typed = self._typed(label, 0, highest)
        if typed is not None and known is None and (typed or modifier >= 0):  # a 0 may stand for less
            self.update(unit, told=tuple((told | {label: typed - modifier}).items()))
        return typed

    def _typed(self, label: str, lowest: int, highest: int) -> int | None:
        self._asked += 1
        result = self._rolls.pop(0) if self._rolls else None
        if result is not None and not lowest <= result <= highest:
            raise BadInput(f"rolls: {result} is outside {lowest} to {highest}, for the {label}.")
        return result

    def choose(self, unit: Unit, prompt: str, options: Sequence[str]) -> str:
        """Asks the table to pick an option. If nobody can be asked, the first is taken."""
        if not self._choices:
            if self._ask_choices:
                raise NeedsChoice(unit.id, prompt, options)
            return options[0]
        typed = self._choices.pop(0)
        for option in options:
            if fold_key(option) == fold_key(typed):
                return option
        raise BadInput(f'choices: "{typed}" does not answer "{prompt}"{suggestion(typed, options)}')

    def say(
        self,
        text: str,
        *about: Unit,
        note: str = "",
        details: Iterable[object] = (),
        public: str | bool = False,
        yards: int = 0,
    ) -> None:
        """Logs a line with the rolls made since the last. Name in `about` every unit that it mentions.

        The players read only `public`, or the text itself if that is True, and only when they can see
        all those units. A detail is text, or a `(noun, Tally)`.
        """
        if self.quiet:
            return
        detail_texts = tuple(
            f"{each[0]} {each[1]}" if isinstance(each, tuple) else str(each) for each in details if each
        )
        shown = text if public is True else public or ""
        ids = tuple(unit.id for unit in about)
        rolls = tuple(self._unlogged_rolls)
        self.lines.append(LogLine(text, note, detail_texts, rolls, ids, shown, round=self.battle.round, yards=yards))
        self._unlogged_rolls.clear()

    def cue(self, cue: Cue) -> None:
        if not self.quiet:
            self.cues.append(cue)
