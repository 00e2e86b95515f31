"""Strategic warfare: two generals each pick a stratagem, and make the opposed Strategic Maneuver roll."""

from typing import Annotated, Literal

from msgspec import Struct

from rules.base import odds
from rules.base.errors import Refusal
from rules.base.schema import Key, SideKey
from rules.base.tally import Tally, tally
from rules.base.words import counted_dice
from rules.mechanics import fog
from rules.model.action import Action
from rules.model.sheet import Chance, Forecast
from rules.model.sides import GroundLook, Stratagem
from rules.systems.ex3 import stratagems
from rules.systems.ex3.stratagems import THRESHOLDS, title
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

Name = Literal["back to the sea", "strategic placement", "demoralized", "fortifications", "ambush", "pincer attack"]
_THRESHOLDS_TOLD = "Must win by: " + ", ".join(f"{title(name)} {by}" for name, by in THRESHOLDS.items()) + "."


class General(Struct, frozen=True):
    side: SideKey
    stratagem: Annotated[Name, Key("Stratagem", _THRESHOLDS_TOLD)] = "fortifications"
    pool: Annotated[int, Key("Intelligence + War", "", 0, 100)] = 5
    unknown_general: Annotated[bool, Key("Knows nothing of the other general (- 1)")] = False
    unknown_forces: Annotated[bool, Key("Knows little of the other army (- 1)")] = False
    poor_drill: Annotated[bool, Key("Commands troops of poor Drill (- 1)")] = False
    studied: Annotated[bool, Key("Has studied the other general (+ 1)")] = False
    spies: Annotated[bool, Key("Has spies in the other army (+ 1)")] = False
    traitor: Annotated[bool, Key("Has a traitor in a high place (+ 2)")] = False
    scenes: Annotated[int, Key("Advantage won in play", "From 0 to 3 dice.", 0, 3)] = 0
    other: Annotated[int, Key("Other dice", "Stunts, Charms, or anything else.", -50, 50)] = 0
    look: Annotated[GroundLook, Key("Ground", "Where Strategic Placement draws the enemy.")] = "plain"

    @property
    def dice(self) -> Tally:
        return tally(
            (self.pool, "Intelligence + War"),
            (-self.unknown_general, "unknown general"),
            (-self.unknown_forces, "unknown forces"),
            (-self.poor_drill, "poor Drill"),
            (int(self.studied), "study"),
            (int(self.spies), "spies"),
            (2 * self.traitor, "traitor"),
            (self.scenes, "won in play"),
            (self.other, "other"),
        )

    @staticmethod
    def of(battle: Ex3Battle, side: str) -> "General":
        """With what the battle already knows filled in."""
        army = [unit for unit in battle.units.values() if unit.side == side]
        pools = [unit.command if unit.strategy is None else unit.strategy for unit in army if not unit.group]
        poor = sum(unit.troops or 0 for unit in army if unit.drill == "poor")
        return General(
            side, pool=min(100, max(pools, default=5)), poor_drill=2 * poor > sum(u.troops or 0 for u in army)
        )


class StrategicManeuver(Action, frozen=True, kw_only=True, tag="strategic_maneuver"):
    """Whatever the result, the sides then deploy and the battle waits for `begin`."""

    first: Annotated[General, Key("First general")]
    second: Annotated[General, Key("Second general")]

    def forecast(self, battle: Ex3Battle) -> Forecast:
        chances = [
            Chance(
                f"{ours.side} gains {title(ours.stratagem)}",
                odds.margin(
                    odds.successes(ours.dice.total), odds.successes(theirs.dice.total), THRESHOLDS[ours.stratagem]
                ),
            )
            for ours, theirs in ((self.first, self.second), (self.second, self.first))
        ]
        neither = Chance("neither does", max(0.0, 1 - sum(each.chance for each in chances)))
        note = f"{counted_dice(self.first.dice.total)} against {self.second.dice.total}"
        for name in dict.fromkeys((self.first.stratagem, self.second.stratagem)):
            note += f"\n{title(name)} needs a lead of {THRESHOLDS[name]}. {stratagems.EFFECTS[name]}"
        return Forecast("Strategic Maneuver", note, chances=(*chances, neither))

    def resolve(self, resolution: Ex3Resolution, stay: frozenset[str] = frozenset()) -> None:
        generals = self.first, self.second
        sides = [resolution.battle.side(general.side).name for general in generals]
        if sides[0] == sides[1]:
            raise Refusal("The two generals must be of different sides.")
        rollers = [commander(resolution.battle, side) for side in sides]
        first, second = (
            resolution.roll(roller, f"Strategic Maneuver for {side}", general.dice)
            for roller, side, general in zip(rollers, sides, generals, strict=True)
        )
        victor, lead = generals[second > first], abs(first - second)
        threshold = THRESHOLDS[victor.stratagem]
        score = f"{sides[0]} {first}, {sides[1]} {second}"
        needs = f"{title(victor.stratagem)} needs a lead of {threshold}" if lead else "A tie gives no stratagem"
        public = fog.knows_of(resolution.battle, *sides) and f"Strategic Maneuver: {score}"
        resolution.say("Strategic Maneuver", note=f"{score}. {needs}", public=public)
        resolution.update_settings(maneuvered=True)
        if lead >= threshold:
            look = victor.look if victor.stratagem == "strategic placement" else "plain"
            stratagems.lay(resolution, Stratagem(victor.stratagem, victor.side, look), stay)
        else:
            stratagems.clear(resolution)
            resolution.say("Neither side gains a stratagem")


def commander(battle: Ex3Battle, side: str) -> Ex3Unit:
    """The side's best, whose stream of dice it uses."""
    army = [unit for unit in battle.units.values() if unit.side == side]
    if not army:
        raise Refusal(f"{side} has no units.")
    return max(army, key=lambda unit: (not unit.group, unit.strategy or unit.command, unit.id))
