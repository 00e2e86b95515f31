"""Attacking works, working gates, raising and throwing down ladders, and taking engines."""

from typing import Annotated, Any

from msgspec.structs import replace

from rules.actions.overrides import Add
from rules.base import odds
from rules.base.dice import check_pool
from rules.base.errors import Refusal
from rules.base.names import unused_name
from rules.base.schema import Key, TargetKey, UnitKey, keys_of
from rules.base.words import capitalised, counted, counted_successes
from rules.engine.resolution import Resolution
from rules.field.squares import CONTACT, Square, between, distance, within, written
from rules.field.works import Gate, gate_at
from rules.mechanics import gates, moving, ranges, sky, works
from rules.mechanics.positions import centre, reveal
from rules.model.action import Action, Variant
from rules.model.battle import Battle
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast, TargetOdds
from rules.model.siegecraft import Assault
from rules.model.unit import Unit
from rules.model.works import Ladder

SquareKey = Annotated[Square, Key("Square")]
WeaponKey = Annotated[str | None, Key("Weapon", "Leave out for its best against works.")]
SupernaturalKey = Annotated[bool, Key("Supernatural assault", "It harms stone, as a siege weapon does.")]


class AttackWork(Action, frozen=True, kw_only=True, tag="attack_work"):
    """What `attack` means when it has a `square` in place of a target."""

    unit: UnitKey
    square: SquareKey
    weapon: WeaponKey = None
    supernatural: SupernaturalKey = False

    def plan(self, battle: Battle) -> tuple[works.WorkStatus, Assault, int]:
        """The work, the assault on it, and its soak."""
        unit, craft, work = battle.present(self.unit), works.siegecraft(battle), works.work_at(battle, self.square)
        if not work:
            raise Refusal(f"There is nothing to break at {written(self.square)}.")
        if unit.state != "fighting":
            raise Refusal(f"{unit.name} is {unit.state}, and makes no attacks.")
        apart = distance(unit.squares, work.squares)
        assault = craft.assault(battle, unit, apart, self.weapon)
        siege = assault.siege or self.supernatural or unit.engine in ("ram", "artillery")
        assault, toughness = replace(assault, siege=siege), craft.toughness[work.kind]
        if apart > CONTACT and (unclear := sky.shot_penalties(battle, work.squares)):
            assault = replace(assault, pool=assault.pool.plus(*unclear))
        check_pool(unit.name, assault.pool.total)
        if toughness.stone and not assault.siege:
            raise Refusal(f"The {work.kind} is stone: only siege weapons and supernatural assaults harm it.")
        if apart > CONTACT and not assault.siege:
            raise Refusal(f"{unit.name} must be in contact with the {work.kind}: only siege weapons harm it from afar.")
        if apart > CONTACT and not ranges.sees_ground(battle, unit, work.squares):
            raise Refusal(f"{unit.name} cannot see {works.name_of(work)}.")
        return work, assault, works.soak_against(toughness, assault)

    def forecast(self, battle: Battle) -> Forecast:
        work, assault, soak = self.plan(battle)
        hit, damage = works.damage_odds(assault, soak)
        rounds = works.likely_rounds(damage, work.strength)
        title = f"Breaks in about {counted(rounds, 'round')}" if rounds else f"Over {works.MOST_ROUNDS} rounds to break"
        note = f"Strength {work.strength} of {work.full_strength} · soak {soak}"
        breaks = Chance("breaks", float(damage[work.strength :].sum()))
        name = capitalised(works.name_of(work))
        target = TargetOdds("", name, hit, tuple(damage.tolist()), "damage", note, chances=(breaks,))
        return Forecast(title, f"{assault.weapon}: {assault.pool.describe('dice')}", (target,))

    def variants(self, battle: Battle) -> tuple[Variant, ...]:
        help = "The Storyteller's call: it harms stone, and ignores the soak of timber."
        variant = Variant("Supernatural assault", {"supernatural": not self.supernatural}, self.supernatural, help)
        return () if battle.unit(self.unit).group else (variant,)

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.actor(self.unit)
        planned = self.plan(resolution.battle)
        works.siegecraft(resolution.battle).spend(resolution, unit, "attack")
        self.deliver(resolution, unit, *planned)

    def deliver(self, resolution: Resolution, unit: Unit, work: works.WorkStatus, assault: Assault, soak: int) -> None:
        reveal(resolution, unit)
        shot, theirs = distance(unit.squares, work.squares) > CONTACT, unit.player
        if not shot:
            ranges.swoop(resolution, unit)
        resolution.cue(Cue("shoot" if shot else "strike", unit.id, square=self.square))
        rolled = works.siegecraft(resolution.battle).roll(resolution, unit, f"attack on the {work.kind}", assault)
        dice, label = works.damage_dice(assault, soak, rolled), f"damage to the {work.kind} (soak {soak})"
        amount = resolution.roll(unit, label, dice, assault.damage_die, theirs, assault.added_damage) if rolled else 0
        resolution.use_up(unit, "dice", "successes", "damage")
        verb = "breaks" if amount >= work.strength else "batters" if rolled else "misses"
        note = (
            f"{counted_successes(rolled)}, {amount} damage: strength {work.strength} → {max(0, work.strength - amount)}"
        )
        resolution.say(
            f"{unit.name} {verb} the {work.kind}",
            unit,
            note=note,
            details=[capitalised(works.name_of(work))],
            public=True,
        )
        works.harm(resolution, work, amount)


def attack_on(battle: Battle, unit: Unit, square: Square, supernatural: bool = False) -> Action:
    """The rule set's own attack on a work, if it has one."""
    kind: Any = next((each for each in battle.system.actions if _attacks_works(each)), AttackWork)
    attack: Action = kind(unit=unit.id, square=square, supernatural=supernatural)
    return attack


def attacked_square(action: Action | None) -> Square | None:
    """None unless it is an attack on a work."""
    return getattr(action, "square", None) if action and _attacks_works(type(action)) else None


def _attacks_works(kind: type[Action]) -> bool:
    return kind.__struct_config__.tag == AttackWork.__struct_config__.tag


class WorkGate(Action, frozen=True, kw_only=True, tag="gate"):
    """With no `unit` it is the Storyteller's call. An enemy of the gate's side that opens it takes it."""

    square: SquareKey
    open: Annotated[bool | None, Key("Open", "Leave out to open a shut gate, or shut an open one.")] = None
    unit: Annotated[str | None, Key("Unit", "Who does it, on its turn.", kind="unit")] = None
    side: Annotated[str | None, Key("Side", "Hands the gate to this side.", kind="side")] = None

    def resolve(self, resolution: Resolution) -> None:
        battle = resolution.battle
        if not (gate := gate_at(battle.field, self.square)):
            raise Refusal(f"There is no gate at {written(self.square)}.")
        place = f"the gate at {written(gate.squares[0])}"
        if self.side:
            if self.unit:
                raise Refusal("Only the Storyteller hands a gate over. Leave out the unit.")
            gates.update_gatehouse(resolution, gate, side=battle.side(self.side).name)
            resolution.say(f"Storyteller: gives {place} to {battle.side(self.side).name}")
            if self.open is None:
                return
        opening = not gate.open if self.open is None else self.open
        if not opening and (blocking := gates.at_gate(battle, gate, 0)):
            raise Refusal(f"{blocking[0].name} is in the gateway.")
        if self.unit:
            self._by_hand(resolution, resolution.actor(self.unit), gate, opening)
        else:
            resolution.say(f"Storyteller: {'opens' if opening else 'shuts'} {place}")
        if gates.gatehouse(resolution.battle, gate).passing:
            gates.update_gatehouse(resolution, gate, passing=False)
        gates.set_open(resolution, gate.squares, opening)

    def _by_hand(self, resolution: Resolution, unit: Unit, gate: Gate, opening: bool) -> None:
        battle, house = resolution.battle, gates.gatehouse(resolution.battle, gate)
        if opening == gate.open and house.side == unit.side:
            raise Refusal(f"The gate is {'open' if opening else 'shut'} already.")
        if distance(unit.squares, gate.squares) > CONTACT:
            raise Refusal(f"{unit.name} is not in contact with the gate.")
        if house.side == unit.side:
            if not opening and (enemies := gates.besiegers(battle, gate, unit.side)):
                raise Refusal(f"The gate cannot be shut while {enemies[0].name} is at it.")
            resolution.say(f"{unit.name} {'opens' if opening else 'shuts'} the gate", unit, public=True)
            return
        inside = within(house.inner_face, 1) - within(gate.squares, 0) if house.inner_face else set()
        if not any(battle.field.terrain(square).work != "battlement" for square in inside.intersection(unit.squares)):
            raise Refusal(f"{unit.name} must reach the inner face of the gate to take it.")
        guards = [*ranges.engaged_with(battle, unit), *gates.besiegers(battle, gate, unit.side)]
        if guard := next((each for each in guards if each.side == house.side and each.state == "fighting"), None):
            raise Refusal(f"{guard.name} still defends the gate.")
        works.siegecraft(battle).spend(resolution, unit, "take gate")
        reveal(resolution, unit)
        resolution.note_harm()
        gates.update_gatehouse(resolution, gate, side=unit.side)
        resolution.say(f"{unit.name} takes the gate, and {'opens' if opening else 'shuts'} it", unit, public=True)


class RaiseLadders(Action, frozen=True, kw_only=True, tag="raise_ladders"):
    unit: UnitKey
    square: Annotated[Square, Key("Square", "Of the battlement.")]

    def resolve(self, resolution: Resolution) -> None:
        battle, unit = resolution.battle, resolution.actor(self.unit)
        if not unit.ladders:
            raise Refusal(f"{unit.name} has no ladders.")
        if not ranges.is_battlement(battle, self.square):
            raise Refusal(f"There is no battlement at {written(self.square)}.")
        feet = [square for square in unit.squares if not ranges.is_battlement(battle, square)]
        foot = min(feet, key=lambda square: between(square, self.square), default=None)
        if foot is None or between(foot, self.square) > CONTACT:
            raise Refusal(f"{unit.name} must stand at the foot of that battlement.")
        if any(ladder.foot == foot for ladder in battle.works.ladders):
            raise Refusal("Ladders stand there already.")
        works.siegecraft(battle).spend(resolution, unit, "raise ladders")
        reveal(resolution, unit)
        gates.update_works(resolution, ladders=(*battle.works.ladders, Ladder(foot, self.square)))
        resolution.say(f"{unit.name} raises ladders", unit, details=[f"Against {written(self.square)}"], public=True)


class ThrowDownLadders(Action, frozen=True, kw_only=True, tag="throw_down_ladders"):
    """It must beat the roll of the enemy at their foot, if there is one."""

    unit: UnitKey
    square: Annotated[Square, Key("Square", "Their foot or their top.")]

    def _contest(self, battle: Battle) -> tuple[Unit, Ladder, Unit | None]:
        unit = battle.present(self.unit)
        there = [each for each in battle.works.ladders if self.square in (each.foot, each.top)]
        if not there:
            raise Refusal(f"There are no ladders at {written(self.square)}.")
        ladder = min(there, key=lambda each: distance(unit.squares, (each.foot,)))
        if distance(unit.squares, (ladder.foot,)) > CONTACT:
            raise Refusal(f"{unit.name} is not in contact with the ladders.")
        holders = (each for each in battle.enemies(unit) if each.state == "fighting" and ladder.foot in each.squares)
        return unit, ladder, max(holders, key=lambda each: each.group, default=None)

    def forecast(self, battle: Battle) -> Forecast:
        (unit, _, holder), shove = self._contest(battle), works.siegecraft(battle).shove
        if not holder:
            return Forecast("Throw down the ladders", "Nobody holds them.", chances=(Chance("they fall", 1),))
        ours, theirs = (odds.shifted(odds.successes(shove(battle, u).total), u.added_successes) for u in (unit, holder))
        note = f"{shove(battle, unit).describe('dice')}, against {shove(battle, holder).total}"
        falls = Chance("they fall", odds.margin(ours, theirs, 1))
        guessed = unit.player or holder.player
        return Forecast("Throw down the ladders", note, chances=(falls,), guessed=guessed)

    def resolve(self, resolution: Resolution) -> None:
        resolution.actor(self.unit)
        battle, craft = resolution.battle, works.siegecraft(resolution.battle)
        unit, ladder, holder = self._contest(battle)
        craft.spend(resolution, unit, "throw down ladders")
        reveal(resolution, unit)
        rolled = []
        for each, label in ((unit, "throwing down ladders"), (holder, "holding the ladders")) if holder else ():
            pool, theirs = craft.shove(battle, each), each.player
            rolled.append(resolution.roll(each, label, pool, theirs=theirs, added=each.added_successes))
            resolution.use_up(each, "dice", "successes")
        falls = not rolled or rolled[0] > rolled[1]
        text = f"{unit.name} {'throws' if falls else 'fails to throw'} down the ladders"
        note = f"{counted_successes(rolled[0])} against {rolled[1]}" if rolled else ""
        resolution.say(text, unit, *filter(None, [holder]), note=note, public=True)
        if falls:
            gates.update_works(resolution, ladders=tuple(each for each in battle.works.ladders if each != ladder))


class TakeEngine(Action, frozen=True, kw_only=True, tag="take_engine"):
    """Some of its troops crew an engine whose own crew has routed. It becomes a new unit of their side."""

    unit: UnitKey
    target: TargetKey

    def resolve(self, resolution: Resolution) -> None:
        battle, unit = resolution.battle, resolution.actor(self.unit)
        engine, system = battle.unit(self.target), battle.system
        if not is_crewless(battle, engine):
            raise Refusal(f"{engine.name} is not an engine whose crew has routed.")
        if distance(unit.squares, engine.squares or (centre(engine),)) > CONTACT:
            raise Refusal(f"{unit.name} is not in contact with {engine.name}.")
        works.siegecraft(battle).spend(resolution, unit, "take engine")
        resolution.say(f"{unit.name} takes {engine.name}", unit, engine, public=True)
        moving.leave(resolution, engine, engine.fate or "fled")
        resolution.update(engine, abandoned=False)
        dropped = {*system.transient_keys, *system.size_keys, "state", "hidden", "attached", "guards", "modifiers"}
        keys = {key: value for key, value in keys_of(engine, defaults=False).items() if key not in dropped}
        name = unused_name((each.name for each in resolution.units.values()), f"Captured {engine.name}")
        crew = {
            "name": name,
            "side": unit.side,
            "computer": unit.computer,
            "troops": engine.troops or engine.first_troops,
        }
        Add(values=keys | crew).resolve(resolution)


def is_crewless(battle: Battle, unit: Unit) -> bool:
    return unit.abandoned or (unit.state == "fleeing" and battle.system.is_engine(unit))
