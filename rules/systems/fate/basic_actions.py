"""The actions besides attacking: overcome, create an advantage, defend, aid, and conceding."""

from typing import Annotated

from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.names import find, possessive
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.base.words import counted
from rules.mechanics import fog, sky
from rules.mechanics.positions import reveal
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Forecast
from rules.systems.fate import aspects, battlegroups, ladder, obedience, rolls
from rules.systems.fate.attacks import ScaleBeforeKey
from rules.systems.fate.damage import leave
from rules.systems.fate.forecasts import difficulty_or_usual, of_action, of_unopposed
from rules.systems.fate.movement import move_limits, out_of_reach, zone_name, zones
from rules.systems.fate.opposition import matchup_of, offer_aid_to_both, roll_bonus, roll_terms, use_up_modifiers
from rules.systems.fate.rolls import Attempt
from rules.systems.fate.settings import Aspect, ZoneAspect
from rules.systems.fate.unit import Ability, FateBattle, FateResolution, FateUnit, Role

AbilityKey = Annotated[Ability, Key("Ability")]
DifficultyKey = Annotated[int | None, Key("Difficulty", "Leave out for the table's usual one.", -4, 20)]


def _unopposed(
    resolution: FateResolution, unit: FateUnit, ability: Ability, difficulty: int | None
) -> tuple[Attempt, Attempt]:
    battlegroups.offer_aid(resolution, unit, ability)
    unit = resolution.update(unit, action_used=True)
    ours = Attempt(unit, f"{ability.title()} roll", roll_bonus(resolution.battle, unit, ability))
    return ours, rolls.difficulty(difficulty_or_usual(resolution.battle, difficulty))


def _roll(resolution: FateResolution, aim: str, ours: Attempt, theirs: Attempt, *others: FateUnit) -> int:
    assert ours.unit
    shifts = rolls.contest(resolution, ours, theirs)
    use_up_modifiers(resolution, ours.unit, "dice", "successes")
    text = f"{ours.unit.name} tries to {aim}, and {ladder.outcome(shifts)}"
    note = rolls.score(ours, theirs)
    resolution.say(text, ours.unit, *others, note=note, details=(ours.description, theirs.description), public=True)
    return shifts


def _overcome(resolution: FateResolution, unit: FateUnit, aim: str, ability: Ability, difficulty: int | None) -> bool:
    if not obedience.obeys(resolution, unit):
        return False
    shifts = _roll(resolution, aim, *_unopposed(resolution, unit, ability, difficulty))
    if shifts == 0 or shifts >= ladder.STYLE:
        aspects.boost(resolution, unit, "Momentum")
    return shifts > 0


class Overcome(Action, frozen=True, kw_only=True, tag="overcome"):
    unit: UnitKey
    aspect: Annotated[str, Key("Aspect", "One to be rid of. Leave out for some other obstacle.")] = ""
    ability: AbilityKey = "athletics"
    difficulty: DifficultyKey = None

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit)
        name = self.aspect and self._obstacle(resolution.battle, unit).name
        if _overcome(resolution, unit, f"overcome {name or 'an obstacle'}", self.ability, self.difficulty) and name:
            aspects.set_invokes(resolution, unit.id, self._obstacle(resolution.battle, resolution.now(unit)), None)

    def _obstacle(self, battle: FateBattle, unit: FateUnit) -> Aspect:
        near = aspects.obstacles(battle, unit)
        if aspect := find(self.aspect, near):
            return aspect
        hint = suggestion(self.aspect, [aspect.name for aspect in near])
        raise BadInput(f'No aspect "{self.aspect[:80]}" stands in the way of {unit.name}.{hint}')

    def forecast(self, battle: FateBattle) -> Forecast:
        return of_unopposed(battle, "Overcome", self.unit, self.ability, self.difficulty)


class Sprint(Action, frozen=True, kw_only=True, tag="sprint"):
    """Overcoming distance: a second zone of movement."""

    unit: UnitKey
    difficulty: DifficultyKey = None

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit)
        if reason := resolution.system.held(resolution.battle, unit):
            raise Refusal(reason)
        if sky.slowed(resolution.battle, unit, 2) < 2:
            raise Refusal(f"{resolution.battle.sky.description}: nobody on the ground can cross a second zone.")
        if _overcome(resolution, unit, "cross a second zone", "athletics", self.difficulty):
            unit = resolution.update(unit, sprinting=True)
            resolution.update(unit, move_left=zones(resolution.battle).span(*move_limits(resolution.battle, unit)))

    def forecast(self, battle: FateBattle) -> Forecast:
        return of_unopposed(battle, "Sprint", self.unit, "athletics", self.difficulty)


class CreateAdvantage(Action, frozen=True, kw_only=True, tag="create_advantage"):
    """On an enemy, who defends; or against a difficulty, on a friend or with no target on its own zone."""

    unit: UnitKey
    target: OptionalTarget = None
    aspect: Annotated[str, Key("Aspect", "A new one, or one that is there already.")] = "Outmanoeuvred"
    ability: AbilityKey = "fight"
    difficulty: DifficultyKey = None
    before: ScaleBeforeKey = None

    def _target(self, battle: FateBattle, unit: FateUnit) -> FateUnit | None:
        if not self.aspect:
            raise BadInput("aspect: it needs a name.")
        target = battle.unit(self.target) if self.target else None
        if target and target.side != unit.side and target.hidden:
            raise Refusal(f"{target.name} is not there to act against.")
        shot = self.ability == "shoot"
        if target and (reason := out_of_reach(battle, unit, target, unit.range if shot else 1, shot)):
            raise Refusal(reason)
        return target

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit)
        target = self._target(resolution.battle, unit)
        enemy = target if target and target.side != unit.side else None
        if enemy and self.before:
            matchup_of(resolution.battle, unit, enemy, self.ability, "advantage", self.before)  # refuses a Mob
        if not obedience.obeys(resolution, unit):
            return
        shifts, extra = self._against(resolution, unit, enemy) if enemy else (self._for(resolution, unit, target), 0)
        if shifts == 0:
            aspects.boost(resolution, unit, self.aspect)
        elif shifts > 0:
            self._add_aspect(resolution, unit, target, 1 + (shifts >= ladder.STYLE) + extra)
        elif enemy and shifts <= -ladder.STYLE:
            aspects.boost(resolution, enemy, "The upper hand")

    def _for(self, resolution: FateResolution, unit: FateUnit, friend: FateUnit | None) -> int:
        attempts = _unopposed(resolution, unit, self.ability, self.difficulty)
        return _roll(resolution, "create an advantage", *attempts, *([friend] if friend else []))

    def _against(self, resolution: FateResolution, unit: FateUnit, enemy: FateUnit) -> tuple[int, int]:
        """The shifts, and the extra invokes that Scale would buy."""
        offer_aid_to_both(resolution, unit, enemy, self.ability)
        unit, enemy = resolution.update(reveal(resolution, unit), action_used=True), resolution.now(enemy)
        matchup = matchup_of(resolution.battle, unit, enemy, self.ability, "advantage", self.before)
        ours = Attempt(unit, f"{self.ability.title()} roll", matchup.ours)
        theirs = Attempt(enemy, "defence", matchup.theirs)
        shifts = _roll(resolution, f"gain an advantage over {enemy.name}", ours, theirs, enemy)
        use_up_modifiers(resolution, enemy, "defense", single=False)
        return shifts, matchup.after

    def _add_aspect(self, resolution: FateResolution, unit: FateUnit, target: FateUnit | None, invokes: int) -> None:
        zone, secret = zone_name(resolution.battle, unit), unit.id in fog.unseen(resolution.battle)
        if target:
            aspects.add_to_unit(resolution, target, Aspect(self.aspect, "situation", invokes, unit.side))
            resolution.cue(Cue("word", unit.id if secret else target.id, text=self.aspect))
        else:
            aspects.add_to_zone(resolution, ZoneAspect(self.aspect, "situation", invokes, unit.side, zone, secret))
        note = f"{counted(invokes, 'free invoke')} for {unit.side}"
        about = [target, unit] if target else [unit]
        resolution.say(f"{target.name if target else zone}: {self.aspect}", *about, note=note, public=True)

    def forecast(self, battle: FateBattle) -> Forecast:
        unit = obedience.acting_for(battle, battle.unit(self.unit))
        target, title = self._target(battle, unit), "Create an advantage"
        if target is None or target.side == unit.side:
            return of_unopposed(battle, title, self.unit, self.ability, self.difficulty)
        matchup = matchup_of(battle, unit, target, self.ability, "advantage", self.before)
        terms = roll_terms(battle, unit, target, matchup, "advantage")
        note = f"{matchup.ours}, against {matchup.theirs}"
        return of_action(title, note, terms, obedience.chance_to_obey(battle, unit), unit, target)


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Full defence. Even a Mob, or a group whose leader duels, may do this."""

    unit: UnitKey

    def resolve(self, resolution: FateResolution) -> None:
        unit = resolution.update(
            obedience.actor(resolution, self.unit, attacking=True), action_used=True, defending=True
        )
        note = f"{resolution.battle.settings.full_defence:+} to defend until its next turn"
        resolution.say(f"{unit.name} stands on full defence", unit, note=note, public=True)


class Aid(Action, frozen=True, kw_only=True, tag="aid"):
    unit: UnitKey
    ability: AbilityKey = "fight"

    def resolve(self, resolution: FateResolution) -> None:
        hero = obedience.actor(resolution, self.unit)
        group = battlegroups.host_of(resolution.battle, hero)
        if group is None or battlegroups.duel_of(resolution.battle, hero):
            raise Refusal("Only a hero who is with a group can aid it.")
        if hero not in battlegroups.able_to_aid(resolution.battle, group, self.ability):
            raise Refusal(f"{possessive(hero.name)} {self.ability.title()} is no higher than {possessive(group.name)}.")
        battlegroups.aid(resolution, hero, group, self.ability)


class Serve(Action, frozen=True, kw_only=True, tag="serve"):
    """A character within a group changes role, on its own turn or the group's."""

    unit: UnitKey
    role: Annotated[Role, Key("Role")] = "leader"

    def resolve(self, resolution: FateResolution) -> None:
        unit = resolution.battle.unit(self.unit)
        group = battlegroups.host_of(resolution.battle, unit)
        if group is None:
            raise Refusal(f"{unit.name} must join a group first.")
        if not resolution.battle.deploying and resolution.battle.turn != group.id:
            resolution.actor(unit.id)
        if battlegroups.duel_of(resolution.battle, unit):
            raise Refusal(f"{unit.name} is in a duel.")
        was, leader = battlegroups.role_of(resolution.battle, unit), battlegroups.leader_of(resolution.battle, group)
        if was == self.role:
            raise Refusal(f"{unit.name} is a {was} already.")
        if self.role == "leader" and leader:
            raise Refusal(f"{leader.name} leads {group.name}, and there can be only one.")
        if self.role == "leader" and unit.action_used:
            raise Refusal(f"{unit.name} has used its action for this exchange.")
        resolution.update(unit, role=self.role, action_used=unit.action_used or (was == "leader" and group.action_used))
        resolution.say(f"{unit.name} becomes a {self.role} of {group.name}", unit, group, public=True)


class Concede(Action, frozen=True, kw_only=True, tag="concede"):
    """It leaves on its own terms, at any time, and takes along those who are with it."""

    unit: UnitKey

    def resolve(self, resolution: FateResolution) -> None:
        unit = resolution.battle.unit(self.unit)
        if resolution.battle.deploying or unit.state == "out":
            raise Refusal(f"{unit.name} is not in the fight.")
        along = [
            each
            for each in battlegroups.attached_characters(resolution.battle, unit)
            if not battlegroups.duel_of(resolution.battle, each)
        ]
        for each in (*along, unit):
            earned = 1 + sum(aspect.kind not in ("situation", "boost") for aspect in each.passing)
            resolution.update(each, fate_points=min(99, each.fate_points + earned))
            resolution.say(f"{each.name} concedes", each, note=f"Fate points +{earned}", public=True)
        for each in (unit, *along):
            leave(resolution, resolution.now(each), "withdrew")
