"""A roll against a difficulty, with its odds."""

from msgspec import Struct

from rules.base import odds
from rules.base.tally import Tally
from rules.engine.resolution import Resolution
from rules.mechanics import player_characters
from rules.model.questions import Advice
from rules.model.sheet import Chance, Forecast
from rules.model.unit import Unit


class Check(Struct, frozen=True):
    label: str
    roller: Unit
    pool: Tally
    difficulty: Tally
    stunted: bool = False  # the roller's stunts and Charms count, and are used up
    personal: bool = True  # a player who plays the roller rolls it, rather than its troops

    @property
    def dice(self) -> Tally:
        return self.pool.plus(*self.roller.boosts("dice")) if self.stunted else self.pool

    @property
    def added_successes(self) -> int:
        return self.roller.added_successes if self.stunted else 0

    @property
    def chance(self) -> float:
        return odds.at_least(self.difficulty.total - self.added_successes, self.dice.total)

    def forecast(self, outcome: str = "succeeds") -> Forecast:
        note = f"{self.dice.describe('dice')}, at difficulty {self.difficulty.total}"
        return Forecast(
            self.label, note, chances=(Chance(outcome, self.chance),), guessed=self.personal and self.roller.sheetless
        )

    def roll(self, resolution: Resolution, passed: str, failed: str, *about: Unit, public: bool = True) -> int:
        """Rolls it, logs one of the two lines, and returns the successes by which it fell short."""
        if self.personal:
            added = [f"Wartable adds {self.added_successes:+}."] if self.added_successes else []
            advice, own = Advice((f"Difficulty {self.difficulty.total}.", *added)), len(self.pool.parts)
            rolled = player_characters.roll(resolution, self.roller, self.label, self.dice, own, advice=advice)
        else:
            rolled = resolution.roll(self.roller, self.label, self.dice)
        rolled += self.added_successes
        if self.stunted:
            resolution.use_up(self.roller, "dice", "successes")
        shortfall = max(0, self.difficulty.total - rolled)
        resolution.say(
            failed if shortfall else passed,
            self.roller,
            *about,
            note=f"{self.label}: {rolled} against difficulty {self.difficulty.total}",
            details=[
                len(self.difficulty.parts) > 1 and ("Difficulty", self.difficulty),
                self.added_successes and f"{self.added_successes:+} from stunts and Charms",
            ],
            public=public,
        )
        return shortfall
