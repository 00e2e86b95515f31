"""The attack action, and the defence that it meets."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.base.dice import FATE
from rules.base.errors import Refusal
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.base.tally import tally
from rules.base.words import counted
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.model.unit import Boost
from rules.systems.fate import aspects, ladder, morale, obedience, rolls
from rules.systems.fate.battlegroups import rating, role_of
from rules.systems.fate.damage import suffer
from rules.systems.fate.movement import out_of_reach
from rules.systems.fate.opposition import Clash, call_on_heroes, clash, stakes, use_charms
from rules.systems.fate.rolls import Effort
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit, endurance, stress_boxes

ON_A_ROLL: tuple[Boost, ...] = ("dice", "successes")
ON_A_HIT: tuple[Boost, ...] = (*ON_A_ROLL, "damage")
Weapon = Literal["fight", "shoot"]
Before = Annotated[
    int | None,
    Key("Steps of Scale as +1", "Taken before the roll. The other steps count after a success.", 0, 18),
]


def cannot_attack(battle: FateBattle, unit: FateUnit, target: FateUnit, weapon: Weapon) -> str:
    if target.side == unit.side:
        return f"{target.name} is on the same side."
    if target.hidden or not target.squares:
        return f"{target.name} is not there to attack."
    if target.attached and role_of(battle, target) == "relay":
        return f"{target.name} is a relay, and part of its group."
    if weapon == "fight":
        return out_of_reach(battle, unit, target, 0)
    if not unit.shoot:
        return f"{unit.name} has no Shoot."
    return out_of_reach(battle, unit, target, unit.range, shot=True)


def weapons(unit: FateUnit) -> tuple[Weapon, ...]:
    return ("fight", "shoot") if unit.shoot else ("fight",)


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    unit: UnitKey
    target: OptionalTarget = None
    ability: Annotated[Weapon | None, Key("Ability", "Leave out for the better of those in reach.")] = None
    before: Before = None
    single: Annotated[
        bool, Key("A single large effect", "One great blast, from which a hero's Charm can shield a group.")
    ] = False
    trade: Annotated[bool, Key("With style, trade a shift for a boost")] = False

    def _aim(self, battle: FateBattle, unit: FateUnit) -> tuple[FateUnit, Weapon]:
        """With no target named, the first enemy within reach."""
        reason = ""
        for target in [battle.unit(self.target)] if self.target else battle.enemies(unit):
            able = []
            for weapon in (self.ability,) if self.ability else weapons(unit):
                if not (reason := cannot_attack(battle, unit, target, weapon)):
                    able.append(weapon)
            if able:
                return target, max(able, key=lambda each: rating(battle, unit, each).total)
        raise Refusal(reason if self.target else f"{unit.name} has no enemy within reach.")

    def _clash(self, battle: FateBattle, unit: FateUnit, target: FateUnit, weapon: Weapon) -> Clash:
        return clash(battle, unit, target, weapon, "attack", self.before, self.single)

    def _harm(self, shifts: int, sides: Clash) -> int:
        return ladder.harm(shifts, sides.extra_harm - (self.trade and shifts >= ladder.STYLE))

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit, attacking=True)
        target, weapon = self._aim(resolution.battle, unit)
        if self.before:
            self._clash(resolution.battle, unit, target, weapon)  # a Mob is refused before it rolls
        if not obedience.obeys(resolution, unit, target):
            return
        call_on_heroes(resolution, unit, target, weapon)
        shifts, harm = self.strike(resolution, resolution.update(unit, spent=True), resolution.now(target), weapon)
        use_charms(resolution, unit, *(ON_A_HIT if shifts > 0 else ON_A_ROLL))
        if harm:
            morale.check(resolution, target)

    def strike(
        self, resolution: FateResolution, unit: FateUnit, target: FateUnit, weapon: Weapon, dice: int | None = None
    ) -> tuple[int, int]:
        """Returns the shifts and the harm. `dice` are the attacker's, if they are rolled already."""
        foe = target.side != unit.side  # nobody gains by a blow between friends
        unit = reveal(resolution, unit)
        if foe:
            resolution.update(target, attackers=tuple(dict.fromkeys((*target.attackers, unit.id))))
        target = resolution.now(target)
        sides = self._clash(resolution.battle, unit, target, weapon)
        ours, theirs = Effort(unit, "attack", sides.ours, dice), Effort(target, "defence", sides.theirs)
        shifts = rolls.contest(resolution, ours, theirs, attack=True)
        use_charms(resolution, target, "defense", single=self.single)
        resolution.cue(Cue("strike" if weapon == "fight" else "shoot", unit.id, target.id))
        if not resolution.quiet:
            self._tell(resolution, ours, theirs, sides, weapon)
        if shifts > 0:
            use_charms(resolution, target, "soak", single=self.single)
        if foe and (shifts == 0 or (self.trade and shifts >= ladder.STYLE)):
            aspects.boost(resolution, unit, "An opening")
        elif foe and shifts <= -ladder.STYLE:
            aspects.boost(resolution, target, "The upper hand")
        harm = self._harm(shifts, sides)
        suffer(resolution, target, harm, unit if foe else None)
        return shifts, harm

    def _tell(self, resolution: FateResolution, ours: Effort, theirs: Effort, sides: Clash, weapon: Weapon) -> None:
        unit, target, shifts = ours.unit, theirs.unit, ours.total - theirs.total
        assert unit and target
        harm = self._harm(shifts, sides)
        result = "a miss" if shifts < 0 else "a tie" if shifts == 0 else "a hit" if harm else "no harm"
        text = f"{unit.name} {'attacks' if weapon == 'fight' else 'shoots at'} {target.name}: {result}"
        details, note = [ours.description, theirs.description], rolls.score(ours, theirs)
        if shifts > 0:
            traded = -(self.trade and shifts >= ladder.STYLE)
            details.append(("Harm", tally((shifts, "on the roll"), *sides.extra, (traded, "for a boost"))))
            note += f", {counted(harm, 'shift')} of harm"
        resolution.say(text, unit, target, note=note, details=details, public=True)
        if not harm:
            resolution.cue(Cue("word", target.id, text=result.removeprefix("a ")))

    def forecast(self, battle: FateBattle) -> Forecast:
        unit = obedience.acting_for(battle, battle.unit(self.unit))
        target, weapon = self._aim(battle, unit)
        sides = self._clash(battle, unit, target, weapon)
        terms = stakes(battle, unit, target, sides, "attack")
        heeds = obedience.chance_to_obey(battle, unit, target)
        harms = [(self._harm(shifts, sides), chance * heeds) for shifts, chance in ladder.results(terms)]
        damage = [1.0 - heeds] + [0.0] * max(harm for harm, _ in harms)
        for harm, chance in harms:
            damage[harm] += chance
        stress_left = stress_boxes(target, battle.settings) - target.stress
        beyond = sum(damage[endurance(target, battle.settings) + 1 :])
        routs = sum(chance * morale.chance_to_rout(battle, target, n) for n, chance in enumerate(damage))
        chances = (
            Chance("takes a consequence", max(0.0, sum(damage[stress_left + 1 :]) - beyond)),
            *([Chance("routs", routs)] if routs else []),
            Chance("is taken out", beyond),
        )
        note = f"Defence {sides.theirs.total:+}"
        if sides.extra_harm:
            note += f" · {sides.extra_harm:+} on a hit"
        hit = heeds * ladder.chance_of(1, terms)
        return Forecast(
            f"Attack with {weapon.title()}",
            f"Rolls at {sides.ours}" + ("" if unit.computer else ", before invokes"),
            (TargetOdds(target.id, target.name, hit, tuple(damage), "shifts", note, chances=chances),),
            () if heeds == 1 else (Chance("the Mob obeys", heeds),),
        )


def strike_all(resolution: FateResolution, unit: FateUnit, targets: Sequence[FateUnit]) -> None:
    """Its action: one roll, as a single large effect, against which each defends.

    A group's characters share its lot, so the attacker's own are spared.
    """
    unit = obedience.ready(resolution.battle, obedience.acting_for(resolution.battle, unit), attacking=True)
    caught = {unit.id, *(target.id for target in targets)}
    struck = [target for target in targets if target.id != unit.id and target.attached not in caught]
    if not struck:
        raise Refusal("Nobody else is under the template.")
    if not obedience.obeys(
        resolution, unit, next((each for each in struck if each.id not in unit.attackers), struck[0])
    ):
        return
    blast, weapon = Attack(unit=unit.id, single=True), max(weapons(unit), key=unit.rated)
    dice = resolution.roll(resolution.update(unit, spent=True), "attack", rolls.FOUR, FATE)
    harmed = [target for target in struck if blast.strike(resolution, unit, target, weapon, dice)[1]]
    use_charms(resolution, unit, *ON_A_HIT)
    for target in harmed:
        morale.check(resolution, target)
