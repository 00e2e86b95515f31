"""The actions that attack: withering, decisive and extra attacks, those on works and areas, and the clash."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Annotated

from rules.actions import area_attacks, sieges
from rules.base.errors import Refusal
from rules.base.schema import Key, OptionalTarget, TargetKey
from rules.base.tally import tally
from rules.field.squares import distance
from rules.mechanics import ranges, works
from rules.model.action import Variant
from rules.model.sheet import Forecast
from rules.systems.ex3 import (
    basic_actions,
    effects,
    forecasts,
    holds,
    reactions,
    rolls,
    strikes,
    techniques,
    traits,
    turns,
)
from rules.systems.ex3.attack_steps import (
    commit_to,
    deliver,
    hit,
    miss,
    pay_for_missing,
)
from rules.systems.ex3.charm import Charm, RollKind
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.equipment import Weapon
from rules.systems.ex3.siegecraft import weapon_against_works
from rules.systems.ex3.strikes import Strike, Unexpected
from rules.systems.ex3.techniques import Technique
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit

WeaponKey = Annotated[str | None, Key("Weapon", "Leave out for the first that suits the range.")]


class AttackRoll(RollAction, frozen=True, kw_only=True):
    """An action that begins with an attack roll."""

    def weapon_used(self, battle: Ex3Battle) -> Weapon:
        unit, name = battle.present(self.unit), getattr(self, "weapon", None)
        target = battle.present(aimed) if (aimed := getattr(self, "target", None)) else None
        return strikes.weapon_for(
            unit, name, traits.band_index(battle, ranges.attack_range(battle, unit, target)) if target else 0
        )

    def roll_kind(self) -> RollKind:
        return "decisive" if getattr(self, "decisive", True) else "withering"

    def skill(self, battle: Ex3Battle) -> int:
        weapon = self.weapon_used(battle)
        return weapon.skill

    def ranged(self, battle: Ex3Battle) -> bool:
        return self.weapon_used(battle).ranged

    def unsuitable(self, battle: Ex3Battle, unit: Ex3Unit, charm: Charm, others: Sequence[Charm]) -> str:
        if charm.extra_attacks and not self.takes_action(battle):
            return f"An extra attack gives no more of them, so it cannot take {charm.name}."
        return super().unsuitable(battle, unit, charm, others)


def _is_granted(battle: Ex3Battle, unit: Ex3Unit) -> bool:
    """Whether its next attack is an extra one that a Charm gave it."""
    return bool(unit.extra_attacks and (battle.turn != unit.id or basic_actions.busy(battle, unit, "attack")))


class Attack(AttackRoll, frozen=True, kw_only=True, tag="attack"):
    target: OptionalTarget = None
    decisive: Annotated[bool, Key("Decisive")] = False
    weapon: WeaponKey = None
    unexpected: Annotated[Unexpected | None, Key("Unexpected", "Leave out to follow hiding and the stratagem.")] = None
    supernatural: Annotated[
        bool, Key("Supernatural assault", "Rout checks are harder, and one fighter can slaughter any Size.")
    ] = False
    technique: Annotated[Technique | None, Key("Technique", "One that a tag of its weapon allows.")] = None
    extra: Annotated[
        bool, Key("Extra attack", "Or a counterattack: at any time, and it costs neither its action nor its turn.")
    ] = False

    @property
    def overrules(self) -> bool:
        return self.overrule or self.extra

    def takes_action(self, battle: Ex3Battle) -> bool:
        """False for an extra attack, whether the Storyteller grants it or a Charm did."""
        return not (self.extra or _is_granted(battle, battle.unit(self.unit)))

    def strike(self, battle: Ex3Battle) -> Strike:
        strike = self._plain_strike(battle)
        return techniques.applied(strike, self.technique) if self.technique else strike

    def variants(self, battle: Ex3Battle) -> tuple[Variant, ...]:
        with suppress(Refusal):
            return techniques.variants(self._plain_strike(battle), self.technique)
        return ()

    def _plain_strike(self, battle: Ex3Battle) -> Strike:
        return strikes.plan(
            battle,
            battle.unit(self.unit),
            self.target,
            self.weapon,
            decisive=self.decisive,
            unexpected=self.unexpected,
            supernatural=self.supernatural,
        )

    def odds(self, battle: Ex3Battle) -> Forecast:
        return reactions.forecast(battle, self.strike(battle))

    def perform(self, resolution: Ex3Resolution) -> None:
        if not self.takes_action(resolution.battle):
            resolution.battle.check_begun()
            strike = self.strike(resolution.battle)
            unit = strike.attacker
            resolution.update(unit, extra_attacks=unit.extra_attacks - (not self.extra))
            resolution.say(f"{unit.name} makes an extra attack", unit, public=True)
            self._deliver(resolution, strike)
            return
        unit = resolution.actor(self.unit)
        strike = self.strike(resolution.battle)
        basic_actions.spend(resolution, unit, "savage" if strike.savaging else "attack")
        if granted := strike.total("extra_attacks"):
            resolution.update(unit, extra_attacks=unit.extra_attacks + granted)
        self._deliver(resolution, strike)

    def _deliver(self, resolution: Ex3Resolution, strike: Strike) -> None:
        if self.technique:
            techniques.pay(resolution, strike.attacker, self.technique)
        deliver(resolution, strike)


class AttackWork(AttackRoll, frozen=True, kw_only=True, tag="attack_work"):
    """The attack on a work that every rule set has, with Charms."""

    square: sieges.SquareKey
    weapon: sieges.WeaponKey = None
    supernatural: sieges.SupernaturalKey = False

    @property
    def plain(self) -> sieges.AttackWork:
        return sieges.AttackWork(unit=self.unit, square=self.square, weapon=self.weapon, supernatural=self.supernatural)

    def weapon_used(self, battle: Ex3Battle) -> Weapon:
        unit, work = battle.present(self.unit), works.work_at(battle, self.square)
        band = traits.band_index(battle, distance(unit.squares, work.squares)) if work else 0
        return weapon_against_works(unit, self.weapon, band)

    def roll_kind(self) -> RollKind:
        return "withering"

    def takes_action(self, battle: Ex3Battle) -> bool:
        return not _is_granted(battle, battle.unit(self.unit))

    def variants(self, battle: Ex3Battle) -> tuple[Variant, ...]:
        return self.plain.variants(battle)

    def odds(self, battle: Ex3Battle) -> Forecast:
        return self.plain.forecast(battle)

    def perform(self, resolution: Ex3Resolution) -> None:
        battle, unit = resolution.battle, resolution.battle.present(self.unit)
        if self.takes_action(battle):
            granted = effects.total(effects.on_attack(unit, False, self.ranged(battle)), "extra_attacks")
            self.plain.resolve(resolution)
            resolution.update(unit, extra_attacks=unit.extra_attacks + granted)
        else:
            resolution.update(unit, extra_attacks=unit.extra_attacks - 1)
            self.plain.deliver(resolution, unit, *self.plain.plan(battle))


class AreaAttack(area_attacks.AreaAttack, frozen=True, kw_only=True, tag="area_attack"):
    decisive: Annotated[bool, Key("Decisive")] = False
    weapon: Annotated[str | None, Key("Weapon", "Leave out for its first.")] = None

    def strike(self, resolution: Ex3Resolution, unit: Ex3Unit, targets: Sequence[Ex3Unit]) -> None:
        strike_all(resolution, unit, targets, self.weapon, self.decisive)


def strike_all(
    resolution: Ex3Resolution,
    unit: Ex3Unit,
    targets: Sequence[Ex3Unit],
    weapon: str | None = None,
    decisive: bool = False,
) -> None:
    """An attack under a template is the unit's action. Made out of turn, it is its turn for this round."""
    strike = strikes.under_template(resolution.battle, unit, tuple(targets), weapon, decisive)
    in_turn = resolution.battle.turn == unit.id
    if unit.acted and not in_turn:
        raise Refusal(f"{unit.name} has had its turn this round.")
    basic_actions.spend(resolution, unit, "attack")
    if not in_turn:
        turns.act_out_of_turn(resolution, unit)
    deliver(resolution, strike)


class Clash(AttackRoll, frozen=True, kw_only=True, tag="clash"):
    """The Storyteller declares that two attack each other at once. It is the target's turn too."""

    storyteller_only = True

    target: TargetKey
    decisive: Annotated[bool, Key("Its attack is decisive")] = False
    answer_decisive: Annotated[bool, Key("The target's attack is decisive")] = False

    def strikes(self, battle: Ex3Battle) -> tuple[Strike, Strike]:
        unit = battle.unit(self.unit)
        ours = strikes.plan(battle, unit, self.target, decisive=self.decisive, alone=True)
        (target,) = ours.targets
        if target.acted or target.done or target.noncombatant:
            raise Refusal(f"{target.name} has no attack left this round to clash with.")
        for each in (unit, target):
            if held := holds.victim(battle, each):
                raise Refusal(holds.occupied(each, held))
        return ours, strikes.plan(battle, target, unit.id, decisive=self.answer_decisive, alone=True)

    def odds(self, battle: Ex3Battle) -> Forecast:
        return forecasts.of_clash(battle, *self.strikes(battle))

    def perform(self, resolution: Ex3Resolution) -> None:
        unit = basic_actions.spend(resolution, resolution.actor(self.unit), "attack")
        if unit.hidden:
            raise Refusal(f"{unit.name} is hidden, so nobody can clash with it.")
        pair = self.strikes(resolution.battle)
        target = pair[1].attacker
        for strike in pair:
            commit_to(resolution, strike, defended=False)
        ours, theirs = (rolls.roll(resolution, strike.attacker, "clash", strike.pool) for strike in pair)
        text = f"{unit.name} and {target.name} clash"
        resolution.say(text, unit, target, note=f"{ours} against {theirs}", public=f"{text}: {ours} against {theirs}")
        turns.act_out_of_turn(resolution, target)
        sides = [(pair[0], ours, theirs), (pair[1], theirs, ours)]
        for strike, rolled, against in sorted(sides, key=lambda side: -side[1]):
            (foe,) = strike.targets
            if resolution.now(strike.attacker).state == "out":
                continue
            if rolled > against:
                resolution.update(foe, lost_clash=True)
                hit(resolution, strike, foe, rolled, tally((against, "clash")), clash=True)
            else:
                miss(resolution, strike, foe, rolled, tally((against, "clash")), clash=True)
                pay_for_missing(resolution, strike)
            resolution.use_up(strike.attacker, "damage")
