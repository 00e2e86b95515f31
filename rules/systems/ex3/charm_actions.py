"""The actions that use Charms: any action with a roll, a Charm on its own, and ending one."""

from collections.abc import Sequence
from typing import Annotated

from rules.base.errors import BadInput, Refusal, WartableError
from rules.base.names import require
from rules.base.schema import Key, OptionalTarget, UnitKey
from rules.engine.resolution import Resolution
from rules.field.squares import Square
from rules.mechanics import essence
from rules.model.action import Action
from rules.model.charm_menu import CharmChoice, CharmMenu
from rules.model.sheet import Chance, Forecast
from rules.systems.ex3 import activation, basic_actions, effects, morale, traits
from rules.systems.ex3.charm import ATTACK_KINDS, Charm, RollKind
from rules.systems.ex3.charm_text import describe_charm, effects_in_words
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

PersonalKey = Annotated[bool, Key("Personal motes first", "They do not flare its anima.")]
OverruleKey = Annotated[bool, Key("Overrule", "Allow a cost that it cannot pay, or an Excellency past its cap.")]


def charm_named(unit: Ex3Unit, name: str) -> Charm:
    return require(name, unit.charms, f"{unit.name} has no Charm")


class RollAction(Action, frozen=True, kw_only=True):
    """An action whose roll can take Charms, an Excellency and Willpower.

    A subclass defines `perform` and `odds` in place of `resolve` and `forecast`. Both find the Charms paid for and
    in force, and a pool from `traits` includes them.
    """

    unit: UnitKey
    charms: Annotated[tuple[str, ...], Key("Charms", "By name.")] = ()
    excellency: Annotated[int, Key("Excellency", "Dice, at a mote each.", 0, 100)] = 0
    willpower: Annotated[bool, Key("Willpower", "A point buys one success.")] = False
    personal: PersonalKey = False
    overrule: OverruleKey = False

    def perform(self, resolution: Ex3Resolution) -> None:
        raise NotImplementedError

    def odds(self, battle: Ex3Battle) -> Forecast | None:
        return None

    def roll_kind(self) -> RollKind:
        raise NotImplementedError

    def skill(self, battle: Ex3Battle) -> int:
        """The pool before any bonus or weapon accuracy, which sets the Excellency cap."""
        return traits.skill(battle.unit(self.unit), self.roll_kind())

    def ranged(self, battle: Ex3Battle) -> bool | None:
        """For an attack, whether its weapon is ranged."""
        return None

    def takes_action(self, battle: Ex3Battle) -> bool:
        """Whether it is the turn's action, which a simple Charm must be."""
        return True

    @property
    def overrules(self) -> bool:
        return self.overrule

    @property
    def boosted(self) -> bool:
        return bool(self.charms or self.excellency or self.willpower)

    def resolve(self, resolution: Ex3Resolution) -> None:
        if not self.boosted:
            self.perform(resolution)
            return
        unit, target = resolution.battle.present(self.unit), self._target(resolution.battle)
        charms = self.activate(resolution)
        self.perform(resolution)
        for charm in charms:
            activation.take_effect(resolution, unit, charm, target, attacking=self.roll_kind() in ATTACK_KINDS)
        effects.use_up(resolution, unit, self.roll_kind())

    def forecast(self, battle: Ex3Battle) -> Forecast | None:
        if not self.boosted:
            return self.odds(battle)
        draft = Resolution(battle, quiet=True)
        self.activate(draft)
        return self.odds(draft.battle)

    def _target(self, battle: Ex3Battle) -> Ex3Unit | None:
        name = getattr(self, "target", None)
        return battle.unit(name) if name else None

    def _chosen(self, unit: Ex3Unit) -> list[Charm]:
        return list(dict.fromkeys(charm_named(unit, name) for name in self.charms))

    def _extras(self) -> list[Charm]:
        kind = self.roll_kind()
        extras = [effects.excellency(kind, self.excellency)] if self.excellency else []
        return [*extras, effects.willpower(kind)] if self.willpower else extras

    def unsuitable(self, battle: Ex3Battle, unit: Ex3Unit, charm: Charm, others: Sequence[Charm]) -> str:
        """Why the Charm cannot ride on this action along with the others, if it cannot."""
        if reason := activation.unavailable(unit, charm):
            return reason
        if not charm.suits(self.roll_kind(), self.ranged(battle)):
            return f"{charm.name} cannot be used on this roll. {describe_charm(charm)}"
        if charm.timing == "simple":
            if charm.lasting or not self.takes_action(battle):
                return f"{charm.name} is simple: it takes the turn's action by itself."
            if (unit.flurry and unit.started) or any(each.timing == "simple" for each in others):
                return f"{charm.name} is simple: it is never in a flurry, or used with another simple Charm."
        return ""

    def _room(self, battle: Ex3Battle, unit: Ex3Unit, charms: Sequence[Charm]) -> int:
        """For an Excellency, beside those Charms."""
        draft = Resolution(battle, quiet=True)
        for charm in charms:
            activation.put_in_force(draft, unit, charm, self._target(battle))
        return effects.excellency_room(draft.now(unit), self.roll_kind(), self.skill(battle), self.ranged(battle))

    def activate(self, resolution: Ex3Resolution) -> list[Charm]:
        """Checks and pays for everything that it names, and returns its Charms."""
        battle, kind = resolution.battle, self.roll_kind()
        unit = battle.present(self.unit)
        charms = self._chosen(unit)
        for number, charm in enumerate(charms):
            if reason := self.unsuitable(battle, unit, charm, charms[:number]):
                raise Refusal(reason)
        if self.excellency and not self.overrule and self.excellency > (room := self._room(battle, unit, charms)):
            if effects.cap(unit, kind, self.skill(battle)) is None:
                raise Refusal(f"{unit.name} has no Excellency. Give it an Exalt type or an Excellency cap.")
            raise Refusal(f"The cap leaves {unit.name} an Excellency of {room} at most on this roll.")
        every = [*charms, *self._extras()]
        activation.activate(resolution, unit, every, self._target(battle), self.overrule, self.personal, kind)
        return charms

    def charm_menu(self, battle: Ex3Battle) -> CharmMenu | None:
        unit, kind = battle.present(self.unit), self.roll_kind()
        if not unit.has_magic:
            return None
        chosen, ranged = self._chosen(unit), self.ranged(battle)
        cost = activation.total_cost([*chosen, *self._extras()])
        choices = []
        for charm in unit.charms:
            if charm.timing == "permanent" or (charm.timing == "simple" and charm.lasting):
                continue
            if charm.suits(kind, ranged) and charm not in unit.running:
                why_not = self.unsuitable(battle, unit, charm, [each for each in chosen if each != charm])
                short = activation.cannot_pay(unit, cost if charm in chosen else cost + charm.price)
                price, words = str(charm.price), effects_in_words(charm)
                choices.append(CharmChoice(charm.name, price, words, charm in chosen, why_not, short))
        try:
            room = self._room(battle, unit, chosen)
        except WartableError:  # a Charm for a group, with none to help
            room = 0
        step = effects.excellency(kind, 1).price.motes
        spare = sum(unit.motes_left) - cost.motes + step * self.excellency
        return CharmMenu(
            charms=tuple(choices),
            most_excellency=max(0, min(room, spare // step)),
            willpower_left=unit.willpower_left,
            cost=str(cost) if cost else "",
            motes_after=max(0, sum(unit.motes_left) - cost.motes),
            anima=unit.anima,
            anima_after=essence.anima_after(unit, cost, self.personal),
            shortfall=activation.cannot_pay(unit, cost),
        )


class Prepare(RollAction, frozen=True, kw_only=True, tag="prepare"):
    """Pays now for a roll that is no action of its own: Join Battle, a disengage, an opposed roll, or its Defense."""

    on: Annotated[RollKind, Key("For its next", "On defense, the Excellency is points of Defense.")] = "movement"

    def roll_kind(self) -> RollKind:
        return "attack" if self.on == "damage" else self.on

    def takes_action(self, battle: Ex3Battle) -> bool:
        return False

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        for charm in self.activate(resolution) if self.boosted else ():
            activation.take_effect(resolution, unit, charm, attacking=self.roll_kind() in ATTACK_KINDS)


def stands_alone(charm: Charm) -> bool:
    """Whether the `charm` action uses it. The others ride on a roll, or are always on."""
    if charm.timing == "simple" and not charm.lasting and charm.scope == "self":
        return charm.used_on is None  # otherwise the roll is the turn's action
    return charm.timing in ("simple", "reflexive") or (charm.timing == "supplemental" and charm.lasting)


class UseCharm(Action, frozen=True, kw_only=True, tag="charm"):
    """A simple Charm, as the turn's action, or a reflexive or lasting one at any time."""

    unit: UnitKey
    name: Annotated[str, Key("Charm")]
    target: OptionalTarget = None
    square: Annotated[Square | None, Key("Square", "Where it changes the ground or summons.")] = None
    personal: PersonalKey = False
    overrule: OverruleKey = False

    @property
    def overrules(self) -> bool:
        return self.overrule

    def _aim(self, battle: Ex3Battle) -> tuple[Ex3Unit, Charm, Ex3Unit | None]:
        unit = battle.present(self.unit)
        charm, target = charm_named(unit, self.name), battle.present(self.target) if self.target else None
        if target and target.side != unit.side:
            battle.foe(unit, target.id)
        if self.square and not battle.field.holds(self.square):
            raise BadInput(f"square: {list(self.square)} is off the map.")
        return unit, charm, target

    def forecast(self, battle: Ex3Battle) -> Forecast:
        unit, charm, target = self._aim(battle)
        groups = activation.frightened(battle, unit, charm, target) if charm.force_rout else []
        chances = tuple(
            Chance(f"{each.name} routs", morale.chance_to_rout(battle, each, charm.rout_difficulty)) for each in groups
        )
        anima = essence.anima_after(unit, charm.price, self.personal)
        flare = f" Its anima will be {essence.ANIMA[anima]}." if anima != unit.anima else ""
        return Forecast(charm.name, describe_charm(charm) + flare, chances=chances)

    def keys_for_click(self, battle: Ex3Battle, square: Square, unit: Ex3Unit | None) -> dict[str, Square] | None:
        charm = charm_named(battle.unit(self.unit), self.name)
        return {"square": square} if charm.places else None

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit, charm, target = self._aim(resolution.battle)
        if charm.timing != "permanent" and not stands_alone(charm):
            raise Refusal(f'{charm.name} rides on a roll. Name it among the "charms" of that action.')
        if charm.timing == "simple":
            basic_actions.spend(resolution, resolution.actor(self.unit), basic_actions.SIMPLE_CHARM)
        activation.activate(resolution, unit, [charm], target, self.overrule, self.personal)
        activation.take_effect(resolution, unit, charm, target, self.square)


class EndCharm(Action, frozen=True, kw_only=True, tag="end_charm"):
    """Lets a lasting Charm go, at any time. Its motes can then be regained."""

    unit: UnitKey
    name: Annotated[str, Key("Charm")]

    def resolve(self, resolution: Ex3Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        effects.end(
            resolution, unit, require(self.name, unit.running, f"{unit.name} has no lasting Charm in force called")
        )
