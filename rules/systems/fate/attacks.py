"""The attack action, and the defence that it meets."""

from collections.abc import Sequence
from typing import Annotated, Literal

from rules.base.errors import Refusal
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.base.tally import tally
from rules.base.words import counted
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.model.unit import Boost
from rules.systems.fate import aspects, forecasts, ladder, morale, obedience, rolls
from rules.systems.fate.battlegroups import rating, role_of
from rules.systems.fate.damage import deal_damage
from rules.systems.fate.movement import out_of_reach
from rules.systems.fate.opposition import Matchup, matchup_of, offer_aid_to_both, roll_bonus, use_up_modifiers
from rules.systems.fate.rolls import Attempt
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit

ON_A_ROLL: tuple[Boost, ...] = ("dice", "successes")
ON_A_HIT: tuple[Boost, ...] = (*ON_A_ROLL, "damage")
AttackAbility = Literal["fight", "shoot"]
ScaleBeforeKey = Annotated[
    int | None,
    Key("Steps of Scale as +1", "Taken before the roll. The other steps count after a success.", 0, 18),
]


def cannot_attack(battle: FateBattle, unit: FateUnit, target: FateUnit, ability: AttackAbility) -> str:
    if target.side == unit.side:
        return f"{target.name} is on the same side."
    if target.hidden or not target.squares:
        return f"{target.name} is not there to attack."
    if target.attached and role_of(battle, target) == "relay":
        return f"{target.name} is a relay, and part of its group."
    if ability == "fight":
        return out_of_reach(battle, unit, target, 0)
    if not (unit.shoot or unit.sheetless):
        return f"{unit.name} has no Shoot."
    return out_of_reach(battle, unit, target, unit.range, shot=True)


def attack_abilities(unit: FateUnit) -> tuple[AttackAbility, ...]:
    return ("fight", "shoot") if unit.shoot or unit.sheetless else ("fight",)


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    unit: UnitKey
    target: OptionalTarget = None
    ability: Annotated[AttackAbility | None, Key("Ability", "Leave out for the better of those in reach.")] = None
    before: ScaleBeforeKey = None
    single: Annotated[
        bool, Key("A single large effect", "One great blast, from which a hero's Charm can shield a group.")
    ] = False
    trade: Annotated[bool, Key("With style, trade a shift for a boost")] = False

    def _target_and_ability(self, battle: FateBattle, unit: FateUnit) -> tuple[FateUnit, AttackAbility]:
        """With no target named, the first enemy within reach."""
        reason = ""
        for target in [battle.unit(self.target)] if self.target else battle.enemies(unit):
            able = []
            for ability in (self.ability,) if self.ability else attack_abilities(unit):
                if not (reason := cannot_attack(battle, unit, target, ability)):
                    able.append(ability)
            if able:
                return target, max(able, key=lambda each: rating(battle, unit, each).total)
        raise Refusal(reason if self.target else f"{unit.name} has no enemy within reach.")

    def _matchup(self, battle: FateBattle, unit: FateUnit, target: FateUnit, ability: AttackAbility) -> Matchup:
        return matchup_of(battle, unit, target, ability, "attack", self.before, self.single)

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit, attacking=True)
        target, ability = self._target_and_ability(resolution.battle, unit)
        if self.before:
            self._matchup(resolution.battle, unit, target, ability)  # a Mob is refused before it rolls
        if not obedience.obeys(resolution, unit, target):
            return
        offer_aid_to_both(resolution, unit, target, ability)
        shifts, harm = self.strike(
            resolution, resolution.update(unit, action_used=True), resolution.now(target), ability
        )
        use_up_modifiers(resolution, unit, *(ON_A_HIT if shifts > 0 else ON_A_ROLL))
        if harm:
            morale.check(resolution, target)

    def strike(
        self,
        resolution: FateResolution,
        unit: FateUnit,
        target: FateUnit,
        ability: AttackAbility,
        dice: int | None = None,
    ) -> tuple[int, int]:
        """Returns the shifts and the harm. `dice` are the attacker's, if they are rolled already."""
        foe = target.side != unit.side  # nobody gains by a blow between friends
        unit = reveal(resolution, unit)
        if foe:
            resolution.update(target, attackers=tuple(dict.fromkeys((*target.attackers, unit.id))))
        target = resolution.now(target)
        matchup = self._matchup(resolution.battle, unit, target, ability)
        ours, theirs = Attempt(unit, "attack", matchup.ours, dice), Attempt(target, "defence", matchup.theirs)
        shifts = rolls.contest(resolution, ours, theirs, attack=True)
        use_up_modifiers(resolution, target, "defense", single=self.single)
        resolution.cue(Cue("strike" if ability == "fight" else "shoot", unit.id, target.id))
        if not resolution.quiet:
            self._log(resolution, ours, theirs, matchup, ability)
        if shifts > 0:
            use_up_modifiers(resolution, target, "soak", single=self.single)
        if foe and (shifts == 0 or (self.trade and shifts >= ladder.STYLE)):
            aspects.boost(resolution, unit, "An opening")
        elif foe and shifts <= -ladder.STYLE:
            aspects.boost(resolution, target, "The upper hand")
        harm = matchup.harm(shifts, self.trade)
        deal_damage(resolution, target, harm, unit if foe else None)
        return shifts, harm

    def _log(
        self, resolution: FateResolution, ours: Attempt, theirs: Attempt, matchup: Matchup, ability: AttackAbility
    ) -> None:
        unit, target, shifts = ours.unit, theirs.unit, ours.total - theirs.total
        assert unit and target
        harm = matchup.harm(shifts, self.trade)
        result = "a miss" if shifts < 0 else "a tie" if shifts == 0 else "a hit" if harm else "no harm"
        text = f"{unit.name} {'attacks' if ability == 'fight' else 'shoots at'} {target.name}: {result}"
        details, note = [ours.description, theirs.description], rolls.score(ours, theirs)
        if shifts > 0:
            traded = -(self.trade and shifts >= ladder.STYLE)
            details.append(("Harm", tally((shifts, "on the roll"), *matchup.extra, (traded, "for a boost"))))
            note += f", {counted(harm, 'shift')} of harm"
        resolution.say(text, unit, target, note=note, details=details, public=True)
        if not harm:
            resolution.cue(Cue("word", target.id, text=result.removeprefix("a ")))

    def forecast(self, battle: FateBattle) -> Forecast:
        unit = obedience.acting_for(battle, battle.unit(self.unit))
        target, ability = self._target_and_ability(battle, unit)
        return forecasts.of_attack(
            battle, unit, target, ability, self._matchup(battle, unit, target, ability), self.trade
        )


def strike_all(resolution: FateResolution, unit: FateUnit, targets: Sequence[FateUnit]) -> None:
    """Its action: one roll, as a single large effect, against which each defends.

    Characters attached to the attacker or to a target are not struck separately.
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
    blast, ability = Attack(unit=unit.id, single=True), max(attack_abilities(unit), key=unit.rated)
    bonus = roll_bonus(resolution.battle, unit, ability)
    dice = rolls.roll_dice(resolution, Attempt(resolution.update(unit, action_used=True), "attack", bonus))
    harmed = [target for target in struck if blast.strike(resolution, unit, target, ability, dice)[1]]
    use_up_modifiers(resolution, unit, *ON_A_HIT)
    for target in harmed:
        morale.check(resolution, target)
