"""The actions besides attacking: overcome, create an advantage, defend, aid, and conceding."""

from typing import Annotated

from rules import fog
from rules.action import Action
from rules.errors import BadInput, Refusal, suggestion
from rules.log import Cue
from rules.names import find, whose
from rules.schema import Key, OptionalTarget, UnitKey
from rules.sheet import Chance, Forecast
from rules.standing import reveal
from rules.systems.fate import aspects, battlegroups, ladder, orders, rolls
from rules.systems.fate.attack import Before
from rules.systems.fate.character import Ability, Character, Draft, Fight, Role
from rules.systems.fate.clash import call_on_heroes, clash, effort, stakes, use_charms
from rules.systems.fate.harm import leave
from rules.systems.fate.rolls import Effort
from rules.systems.fate.table import Aspect, ZoneAspect
from rules.systems.fate.zones import out_of_reach, stride, zone_name, zones
from rules.words import counted

AbilityKey = Annotated[Ability, Key("Ability")]
Difficulty = Annotated[int | None, Key("Difficulty", "Leave out for the table's usual one.", -4, 20)]


def _set_at(battle: Fight, difficulty: int | None) -> int:
    return battle.table.difficulty if difficulty is None else difficulty


def _unopposed(r: Draft, unit: Character, ability: Ability, difficulty: int | None) -> tuple[Effort, Effort]:
    battlegroups.offer_aid(r, unit, ability)
    unit = r.update(unit, spent=True)
    ours = Effort(unit, f"{ability.title()} roll", effort(r.battle, unit, ability))
    return ours, rolls.difficulty(_set_at(r.battle, difficulty))


def _roll(r: Draft, attempt: str, ours: Effort, theirs: Effort, *others: Character) -> int:
    assert ours.unit
    shifts = rolls.contest(r, ours, theirs)
    use_charms(r, ours.unit, "dice", "successes")
    text = f"{ours.unit.name} tries to {attempt}, and {ladder.outcome(shifts)}"
    note = rolls.score(ours, theirs)
    r.say(text, ours.unit, *others, note=note, details=(ours.told, theirs.told), public=True)
    return shifts


def _forecast(title: str, note: str, terms: ladder.Stakes, heeds: float) -> Forecast:
    tie, success, style = (heeds * ladder.chance_of(shifts, terms) for shifts in (0, 1, ladder.STYLE))
    chances = Chance("succeeds", success), Chance("with style", style), Chance("ties", tie - success)
    return Forecast(title, note, chances=chances)


def _unopposed_odds(
    battle: Fight, title: str, name: str, ability: Ability, difficulty: int | None
) -> Forecast:
    unit = orders.acting_for(battle, battle.unit(name))
    bonus, needed = effort(battle, unit, ability), _set_at(battle, difficulty)
    terms = ladder.Stakes(bonus.total - needed, False, aspects.purse(battle, unit, None))
    return _forecast(title, f"{bonus}, against {needed:+}", terms, orders.chance_to_obey(battle, unit))


def _overcome(r: Draft, unit: Character, attempt: str, ability: Ability, difficulty: int | None) -> bool:
    if not orders.obeys(r, unit):
        return False
    shifts = _roll(r, attempt, *_unopposed(r, unit, ability, difficulty))
    if shifts == 0 or shifts >= ladder.STYLE:
        aspects.boost(r, unit, "Momentum")
    return shifts > 0


class Overcome(Action, frozen=True, kw_only=True, tag="overcome"):
    unit: UnitKey
    aspect: Annotated[str, Key("Aspect", "One to be rid of. Leave out for some other obstacle.")] = ""
    ability: AbilityKey = "athletics"
    difficulty: Difficulty = None

    def resolve(self, r: Draft) -> None:
        unit = orders.actor(r, self.unit)
        name = self.aspect and self._obstacle(r.battle, unit).name
        if _overcome(r, unit, f"overcome {name or 'an obstacle'}", self.ability, self.difficulty) and name:
            aspects.alter(r, unit.id, self._obstacle(r.battle, r.now(unit)), None)

    def _obstacle(self, battle: Fight, unit: Character) -> Aspect:
        near = aspects.obstacles(battle, unit)
        if aspect := find(self.aspect, near):
            return aspect
        hint = suggestion(self.aspect, [aspect.name for aspect in near])
        raise BadInput(f'No aspect "{self.aspect[:80]}" stands in the way of {unit.name}.{hint}')

    def forecast(self, battle: Fight) -> Forecast:
        return _unopposed_odds(battle, "Overcome", self.unit, self.ability, self.difficulty)


class Sprint(Action, frozen=True, kw_only=True, tag="sprint"):
    """Overcoming distance: a second zone of movement."""

    unit: UnitKey
    difficulty: Difficulty = None

    def resolve(self, r: Draft) -> None:
        unit = orders.actor(r, self.unit)
        if reason := r.system.held(r.battle, unit):
            raise Refusal(reason)
        if _overcome(r, unit, "cross a second zone", "athletics", self.difficulty):
            unit = r.update(unit, sprinting=True)
            r.update(unit, move_left=zones(r.battle).span(*stride(r.battle, unit)))

    def forecast(self, battle: Fight) -> Forecast:
        return _unopposed_odds(battle, "Sprint", self.unit, "athletics", self.difficulty)


class CreateAdvantage(Action, frozen=True, kw_only=True, tag="create_advantage"):
    """On an enemy, who defends; or against a difficulty, on a friend or with no target on its own zone."""

    unit: UnitKey
    target: OptionalTarget = None
    aspect: Annotated[str, Key("Aspect", "A new one, or one that is there already.")] = "Outmanoeuvred"
    ability: AbilityKey = "fight"
    difficulty: Difficulty = None
    before: Before = None

    def _target(self, battle: Fight, unit: Character) -> Character | None:
        if not self.aspect:
            raise BadInput("aspect: it needs a name.")
        target = battle.unit(self.target) if self.target else None
        if target and target.side != unit.side and target.hidden:
            raise Refusal(f"{target.name} is not there to act against.")
        shot = self.ability == "shoot"
        if target and (reason := out_of_reach(battle, unit, target, unit.range if shot else 1, shot)):
            raise Refusal(reason)
        return target

    def resolve(self, r: Draft) -> None:
        unit = orders.actor(r, self.unit)
        target = self._target(r.battle, unit)
        enemy = target if target and target.side != unit.side else None
        if enemy and self.before:
            clash(r.battle, unit, enemy, self.ability, "advantage", self.before)  # refuses a Mob
        if not orders.obeys(r, unit):
            return
        shifts, extra = self._against(r, unit, enemy) if enemy else (self._for(r, unit, target), 0)
        if shifts == 0:
            aspects.boost(r, unit, self.aspect)
        elif shifts > 0:
            self._lay(r, unit, target, 1 + (shifts >= ladder.STYLE) + extra)
        elif enemy and shifts <= -ladder.STYLE:
            aspects.boost(r, enemy, "The upper hand")

    def _for(self, r: Draft, unit: Character, friend: Character | None) -> int:
        efforts = _unopposed(r, unit, self.ability, self.difficulty)
        return _roll(r, "create an advantage", *efforts, *([friend] if friend else []))

    def _against(self, r: Draft, unit: Character, enemy: Character) -> tuple[int, int]:
        """The shifts, and the extra invokes that Scale would buy."""
        call_on_heroes(r, unit, enemy, self.ability)
        unit, enemy = r.update(reveal(r, unit), spent=True), r.now(enemy)
        sides = clash(r.battle, unit, enemy, self.ability, "advantage", self.before)
        ours = Effort(unit, f"{self.ability.title()} roll", sides.ours)
        theirs = Effort(enemy, "defence", sides.theirs)
        shifts = _roll(r, f"gain an advantage over {enemy.name}", ours, theirs, enemy)
        use_charms(r, enemy, "defense", single=False)
        return shifts, sides.after

    def _lay(self, r: Draft, unit: Character, target: Character | None, invokes: int) -> None:
        zone, secret = zone_name(r.battle, unit), unit.id in fog.unseen(r.battle)
        if target:
            aspects.lay_on(r, target, Aspect(self.aspect, "situation", invokes, unit.side))
            r.cue(Cue("word", unit.id if secret else target.id, text=self.aspect))
        else:
            aspects.lay_on_ground(r, ZoneAspect(self.aspect, "situation", invokes, unit.side, zone, secret))
        note = f"{counted(invokes, 'free invoke')} for {unit.side}"
        about = [target, unit] if target else [unit]
        r.say(f"{target.name if target else zone}: {self.aspect}", *about, note=note, public=True)

    def forecast(self, battle: Fight) -> Forecast:
        unit = orders.acting_for(battle, battle.unit(self.unit))
        target, title = self._target(battle, unit), "Create an advantage"
        if target is None or target.side == unit.side:
            return _unopposed_odds(battle, title, self.unit, self.ability, self.difficulty)
        sides = clash(battle, unit, target, self.ability, "advantage", self.before)
        terms = stakes(battle, unit, target, sides, "advantage")
        note = f"{sides.ours}, against {sides.theirs}"
        return _forecast(title, note, terms, orders.chance_to_obey(battle, unit))


class Defend(Action, frozen=True, kw_only=True, tag="defend"):
    """Full defence. Even a Mob, or a group whose leader duels, may do this."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.update(orders.actor(r, self.unit, attacking=True), spent=True, defending=True)
        note = f"{r.battle.table.full_defence:+} to defend until its next turn"
        r.say(f"{unit.name} stands on full defence", unit, note=note, public=True)


class Aid(Action, frozen=True, kw_only=True, tag="aid"):
    unit: UnitKey
    ability: AbilityKey = "fight"

    def resolve(self, r: Draft) -> None:
        hero = orders.actor(r, self.unit)
        group = battlegroups.host_of(r.battle, hero)
        if group is None or battlegroups.duel_of(r.battle, hero):
            raise Refusal("Only a hero who is with a group can aid it.")
        if hero not in battlegroups.helpers(r.battle, group, self.ability):
            raise Refusal(f"{whose(hero.name)} {self.ability.title()} is no higher than {whose(group.name)}.")
        battlegroups.aid(r, hero, group, self.ability)


class Serve(Action, frozen=True, kw_only=True, tag="serve"):
    """A character within a group changes role, on its own turn or the group's."""

    unit: UnitKey
    role: Annotated[Role, Key("Role")] = "leader"

    def resolve(self, r: Draft) -> None:
        unit = r.battle.unit(self.unit)
        group = battlegroups.host_of(r.battle, unit)
        if group is None:
            raise Refusal(f"{unit.name} must join a group first.")
        if not r.battle.deploying and r.battle.turn != group.id:
            r.actor(unit.id)
        if battlegroups.duel_of(r.battle, unit):
            raise Refusal(f"{unit.name} is in a duel.")
        was, leader = battlegroups.role_of(r.battle, unit), battlegroups.leader_of(r.battle, group)
        if was == self.role:
            raise Refusal(f"{unit.name} is a {was} already.")
        if self.role == "leader" and leader:
            raise Refusal(f"{leader.name} leads {group.name}, and there can be only one.")
        if self.role == "leader" and unit.spent:
            raise Refusal(f"{unit.name} has used its action for this exchange.")
        r.update(unit, role=self.role, spent=unit.spent or (was == "leader" and group.spent))
        r.say(f"{unit.name} becomes a {self.role} of {group.name}", unit, group, public=True)


class Concede(Action, frozen=True, kw_only=True, tag="concede"):
    """It leaves on its own terms, at any time, and takes along those who are with it."""

    unit: UnitKey

    def resolve(self, r: Draft) -> None:
        unit = r.battle.unit(self.unit)
        if r.battle.deploying or unit.state == "out":
            raise Refusal(f"{unit.name} is not in the fight.")
        along = [
            each for each in battlegroups.embedded(r.battle, unit) if not battlegroups.duel_of(r.battle, each)
        ]
        for each in (*along, unit):
            earned = 1 + sum(aspect.kind not in ("situation", "boost") for aspect in each.passing)
            r.update(each, fate_points=min(99, each.fate_points + earned))
            r.say(f"{each.name} concedes", each, note=f"Fate points +{earned}", public=True)
        for each in (unit, *along):
            leave(r, r.now(each), "withdrew")
