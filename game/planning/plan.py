"""What the selected unit could do, and the action and target that are chosen but not yet confirmed."""

from collections import Counter
from functools import cached_property
from typing import Any

from msgspec.structs import replace

from game.planning.rescues import best_rescue
from game.render.overlays.planning import Overlays
from rules import play
from rules.actions.sieges import attacked_square
from rules.base.errors import WartableError
from rules.field.squares import CONTACT, Footprint, Square
from rules.mechanics import player_characters, ranges
from rules.mechanics.works import work_at
from rules.model.action import Action, Offer
from rules.model.battle import Battle
from rules.model.charm_menu import CHARM_KEYS, CharmMenu
from rules.model.questions import NeedsRoll, Question
from rules.model.sheet import Forecast
from rules.model.unit import Unit
from rules.play import forecast_of
from rules.views import previews


class Plan:
    """Starts at the unit's usual attack on the nearest enemy, so that most turns need no choosing."""

    def __init__(self, battle: Battle, unit: Unit, before: "Plan | None" = None) -> None:
        self.battle, self.unit = battle, unit
        self.offers = [] if battle.deploying else play.offers(battle, unit)
        self.legal = [offer for offer in self.offers if not offer.refusal]
        self.attacks = [offer for offer in self.legal if offer.kind == "attack"]
        self.offer: Offer | None = None
        self.target: str = before.target if before and before.chosen else ""
        label = before.offer.label if before and before.offer and before.chosen else ""
        self.forecast: Forecast | None = None
        kept = next((offer for offer in self.legal if offer.label == label), None)
        self.keys: dict[str, Any] = {}  # set by variants and clicks on the map, over those of the offer's action
        self.submitted = False  # so the Charms that were ticked are paid for, and the next plan starts without them
        self.choose(kept or (None if before and self._follows_attack(before) else self._usual()))
        if kept and before and before.keys:
            spent = CHARM_KEYS if before.submitted else ()
            self.change({key: value for key, value in before.keys.items() if key not in spent})
        self.chosen: bool = bool(label)  # by the Storyteller, rather than for them

    @cached_property
    def why_no_attack(self) -> str:
        """Why it cannot attack, for the weapon that comes nearest to being usable."""
        reasons = Counter(offer.refusal for offer in self.offers if offer.kind == "attack" and offer.refusal)
        commonest = max(reasons, key=reasons.__getitem__, default="")
        if self.needs_preparation:
            return next(iter(self.needs_preparation.values()))
        if self.attacks and self.unit.player and not self.beyond_reach and not self.offer:
            return "To attack from here, click an enemy."
        if (self.attacks or reasons[commonest] < 2 <= len(reasons)) and self.beyond_reach:
            return f"The nearest enemy, {self.beyond_reach.name}, is too far to attack from here."
        return commonest

    @cached_property
    def beyond_reach(self) -> Unit | None:
        """The nearest enemy, if even that one is too far to strike."""
        battle, unit = self.battle, self.unit
        enemies = battle.enemies(unit) if unit.squares else []
        nearest = min(enemies, key=lambda enemy: ranges.gap(unit, enemy), default=None)
        return nearest if nearest and ranges.gap(unit, nearest) > battle.system.reach(battle, unit) else None

    @cached_property
    def preparation(self) -> Offer | None:
        """An attack action with no odds of its own, such as taking aim."""
        for offer in self.attacks:
            if (
                offer.targets
                and not offer.asks
                and not forecast_of(self.battle, play.with_target(offer, offer.targets[0]))
            ):
                return offer
        return None

    @cached_property
    def needs_preparation(self) -> dict[str, str]:
        """Targets in range that it must first prepare to strike, each with the reason."""
        found: dict[str, str] = {}
        for offer in self.battle.system.offers(self.battle, self.unit) if self.preparation else ():
            for target in (offer.targets or ()) if offer.kind == "attack" and not offer.asks else ():
                action = play.with_target(offer, target)
                if (why := play.refusal(self.battle, action)) and self._struck_by(action):
                    found.setdefault(target, why)
        return found

    @property
    def action(self) -> Action | None:
        if self.offer is None:
            return None
        action = play.with_target(self.offer, self.target) if self.offer.targets else self.offer.action
        return replace(action, **self.keys)

    @property
    def targets(self) -> tuple[str, ...]:
        return (self.offer and self.offer.targets) or ()

    @property
    def struck(self) -> tuple[str, ...]:
        if self.forecast and self.forecast.targets:
            return tuple(odds.unit for odds in self.forecast.targets if odds.unit)
        return (self.target,) if self.targets else ()

    @property
    def work(self) -> Footprint:
        """The squares of the gate or wall that it would attack."""
        square = attacked_square(self.action)
        found = work_at(self.battle, square) if square else None
        return found.squares if found else ()

    @cached_property
    def reach(self) -> dict[Square, int]:
        return reach_of(self.battle, self.unit)

    def overlays(self, bands: bool) -> Overlays:
        battle, unit = self.battle, self.unit
        attacking = self.offer is not None and self.offer.kind == "attack"
        friends = tuple(id for id in self.struck if attacking and battle.units[id].side == unit.side)
        aided = tuple(id for id in self.struck if not attacking and battle.units[id].side == unit.side)
        return Overlays(
            selected=unit.id,
            reach=self.reach,
            bands=battle.system.bands(battle, unit) if bands and unit.squares and not battle.deploying else (),
            choices=self.targets,
            struck=tuple(id for id in self.struck if id not in friends + aided),
            aided=aided,
            endangered=friends,
            attacker=unit.id if self.struck else None,
            template=self.area,
            work=self.work,
        )

    def choose(self, offer: Offer | None) -> None:
        if offer is not self.offer:
            self.keys = {}
        self.offer, self.chosen = offer, True
        if self.targets and self.target not in self.targets:
            self.target = min(self.targets, key=self._preference)
        self.forecast = forecast_of(self.battle, self.action) if self.action else None
        self.refusal = play.refusal(self.battle, self.action) if self.action and self.keys else ""
        self.variants = self.action.variants(self.battle) if self.action else ()
        self.charms = charm_menu_of(self.battle, self.action) if self.action else None
        self.area = self.action.area(self.battle) if self.action else None
        roll = first_roll(self.battle, self.action)
        self.rolls = roll is not None
        self.player_rolls = bool(roll and not roll.pool and roll.unit == self.unit.id)  # so its odds are unknown

    def change(self, keys: dict[str, Any]) -> None:
        self.keys = self.keys | keys
        self.choose(self.offer)

    def click(self, square: Square, unit: Unit | None = None) -> bool:
        """True if the chosen action has a use for a click on that square or unit."""
        on_map = self.battle.field.holds(square)
        keys = self.action.keys_for_click(self.battle, square, unit) if self.action and on_map else None
        if keys:
            self.change(keys)
        return bool(keys)

    def aim(self, target: str) -> bool:
        """Keeps the offer if it can reach that unit, or else takes the first attack that can strike it."""
        other = self.battle.units[target]
        if other.at and self.click(other.at, other):
            return True
        hostile = other.side != self.unit.side
        suits = self.offer is not None and (self.offer.suits(target) or self.chosen)
        if target in self.targets and (self.offer not in self.attacks or (hostile and suits)):
            self.take_target(target)
            return True
        suited = sorted(filter(None, [self.offer, *self.attacks]), key=lambda each: not each.suits(target))
        for offer in suited if hostile else ():
            if offer and not offer.asks and self._strikes(offer, target):
                self.target = target
                self.choose(offer)
                return True
        if hostile and target in self.needs_preparation:
            self.target = target
            self.choose(self.preparation)
            return True
        return False

    def take_target(self, target: str) -> None:
        self.target = target
        self.choose(self.offer)

    def follow(self, action: Action) -> None:
        """Shows an action that was chosen elsewhere, as on a phone, if it is one of those on offer."""
        action, target = replace(action, rolls=(), choices=()), getattr(action, "target", "")
        charms = {key: getattr(action, key) for key in CHARM_KEYS if hasattr(action, key)}
        for offer in () if action == self.action else self.legal:
            aimed = play.with_target(offer, target) if target in (offer.targets or ()) else offer.action
            if type(aimed) is type(action) and replace(aimed, **charms) == action:
                self.offer, self.target, self.keys, self.submitted = offer, target, charms, True
                self.choose(offer)
                return

    def next_target(self) -> None:
        if self.targets:
            self.take_target(self.targets[(self.targets.index(self.target) + 1) % len(self.targets)])

    def _follows_attack(self, before: "Plan") -> bool:
        """Where an attack is only declared, others stay legal after it, but what comes next is End turn."""
        attack = before.offer if before.forecast and before.offer in before.attacks else None
        made = attack is not None and all(offer.label != attack.label for offer in self.legal)
        return made and before.unit.squares == self.unit.squares

    def _usual(self) -> Offer | None:
        """What suits the moment, a rally, an attack that would strike an enemy, preparing one, or a command."""
        battle = self.battle
        if timely := next((offer for offer in self.legal if offer.timely), None):
            return timely
        commands = [offer for offer in self.legal if offer.kind == "command"]
        for offer in commands:
            for group in (battle.units[id] for id in offer.targets or () if battle.units[id].state == "routing"):
                if (rescue := best_rescue(battle, group)) and rescue.leader.id == self.unit.id:
                    return self._aimed(offer, group.id)
        for offer in (offer for offer in self.attacks if not offer.asks):
            if offer.targets is None and self._struck_by(offer.action):
                return offer
            enemies = [id for id in offer.targets or () if offer.suits(id) and self._is_likely_target(id)]
            if enemies and self._strikes(offer, enemies[0]):
                return self._aimed(offer, min(enemies, key=lambda id: battle.units[id].state != "fighting"))
        if self.needs_preparation:
            self.target = self.target or next(iter(self.needs_preparation))
            return self.preparation
        for offer in commands:
            if led := [id for id in offer.suited or () if id in (offer.targets or ())]:
                return self._aimed(offer, led[0])
        return None

    def _aimed(self, offer: Offer, target: str) -> Offer:
        self.target = self.target if self.target in (offer.targets or ()) and offer.kind == "attack" else target
        return offer

    def _is_likely_target(self, target: str) -> bool:
        """The rules let a sheetless character shoot with weapons unknown, but most carry swords."""
        unit, other = self.unit, self.battle.units[target]
        if other.side == unit.side:
            return False
        return not unit.sheetless or player_characters.seems_to_shoot(unit) or ranges.gap(unit, other) <= CONTACT

    def _strikes(self, offer: Offer, target: str) -> bool:
        if offer.targets is None:
            return target in self._struck_by(offer.action)
        return target in offer.targets and bool(self._struck_by(play.with_target(offer, target)))

    def _struck_by(self, action: Action) -> list[str]:
        forecast = forecast_of(self.battle, action)
        return [odds.unit for odds in forecast.targets] if forecast else []

    def _preference(self, target: str) -> tuple[bool, bool, float]:
        """For an attack, the nearest enemy that still fights. For help, whoever is routing."""
        other = self.battle.units[target]
        attacking = self.offer is not None and self.offer.kind == "attack"
        wanted = other.state == ("fighting" if attacking else "routing")
        distance = ranges.gap(self.unit, other) if other.squares and self.unit.squares else 0
        return attacking and other.side == self.unit.side, not wanted, distance


def reach_of(battle: Battle, unit: Unit) -> dict[Square, int]:
    return {} if battle.deploying or battle.system.held(battle, unit) else previews.reach(battle, unit)


def charm_menu_of(battle: Battle, action: Action) -> CharmMenu | None:
    try:
        return action.charm_menu(battle)
    except WartableError:
        return None


def rolls_dice(battle: Battle, action: Action | None) -> bool:
    return first_roll(battle, action) is not None


def first_roll(battle: Battle, action: Action | None) -> NeedsRoll | None:
    try:
        if action:
            play.resolve(battle, action, ask_rolls=True, quiet=True)
    except (Question, WartableError) as stop:
        return stop if isinstance(stop, NeedsRoll) else None
    return None
