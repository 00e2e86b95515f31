"""Withering and decisive attacks, and the clash."""

from typing import Annotated

from rules import words
from rules.action import Action
from rules.dice import D10_SINGLE
from rules.errors import Refusal
from rules.field.bands import BANDS
from rules.log import Cue
from rules.schema import Key, OptionalTarget, TargetKey, UnitKey
from rules.sheet import Forecast
from rules.standing import reveal
from rules.systems.ex3 import forecasts, harm, holds, initiative, order, rolls, strikes, traits, turn
from rules.systems.ex3.strikes import Strike, Unexpected
from rules.systems.ex3.unit import Draft, Fighter, War
from rules.tally import Tally, tally

WeaponKey = Annotated[str | None, Key("Weapon", "Leave out for the first that suits the range.")]


class Attack(Action, frozen=True, kw_only=True, tag="attack"):
    unit: UnitKey
    target: OptionalTarget = None
    decisive: Annotated[bool, Key("Decisive")] = False
    weapon: WeaponKey = None
    unexpected: Annotated[Unexpected | None, Key("Unexpected", "Leave out to follow the stratagem.")] = None
    supernatural: Annotated[
        bool, Key("Supernatural assault", "Rout checks are harder, and one fighter can slaughter any Size.")
    ] = False

    def strike(self, battle: War) -> Strike:
        return strikes.plan(
            battle,
            battle.unit(self.unit),
            self.target,
            self.weapon,
            decisive=self.decisive,
            unexpected=self.unexpected,
            supernatural=self.supernatural,
        )

    def forecast(self, battle: War) -> Forecast:
        return forecasts.of_strike(battle, self.strike(battle))

    def resolve(self, r: Draft) -> None:
        unit = r.actor(self.unit)
        strike = self.strike(r.battle)
        # Whoever has just won control may savage as part of the same action.
        seized = strike.savaging and "grapple" in unit.done and "attack" not in unit.done
        if seized:
            r.update(unit, done=(*unit.done, "attack"))
        else:
            turn.spend(r, unit, "attack")
        deliver(r, strike)


def deliver(r: Draft, strike: Strike) -> None:
    """One roll, against each target in turn."""
    commit_to(r, strike)
    rolled = roll_attack(r, strike)
    defenses = [strikes.defense_against(r.battle, strike, target) for target in strike.targets]
    for target, defense in zip(strike.targets, defenses, strict=True):
        defense = defended(r, target, defense, rolled)
        if rolled >= strikes.needed(strike, defense.total):
            hit(r, strike, target, rolled, defense)
        else:
            miss(r, strike, target, rolled, defense)
    r.use_up(strike.attacker, "damage")


def commit_to(r: Draft, strike: Strike) -> None:
    unit = strike.attacker
    if strike.needs_aim:
        raise Refusal(f"At {BANDS[strike.band]} range {unit.name} must spend a turn aiming first.")
    if unit.hidden:
        reveal(r, unit)
        r.say(f"{unit.name} attacks from hiding", unit, public=True)
    if unit.aims:
        r.update(unit, aims=0, aiming_at="")
    for target in strike.targets:
        r.cue(Cue("shoot" if strike.band or strike.weapon.ranged else "strike", unit.id, target.id))


def roll_attack(r: Draft, strike: Strike) -> int:
    if strike.savaging and strike.decisive:
        return 0  # it cannot miss, and extra successes would add nothing
    kind = "decisive" if strike.decisive else "withering"
    return rolls.roll(r, strike.attacker, f"{kind} attack", strike.pool)


def defended(r: Draft, target: Fighter, defense: Tally, rolled: int) -> Tally:
    """The Defense that counts, after which the target suffers onslaught. A player gives their own."""
    typed = r.ask(target, f"Defense against {words.successes(rolled)}") if target.player else None
    r.update(target, onslaught=r.now(target).onslaught + 1)
    r.use_up(target, "defense")
    return defense if typed is None else tally((typed, "from the table"))


def _contest(rolled: int, defense: Tally, clash: bool) -> str:
    return f"{words.successes(rolled)} against {'' if clash else 'Defense '}{defense.total}"


def miss(r: Draft, strike: Strike, target: Fighter, rolled: int, defense: Tally, clash: bool = False) -> None:
    unit = strike.attacker
    cost = (3 if unit.tick >= 11 else 2) if strike.decisive and not unit.inert else 0
    text = f"{unit.name} misses {target.name}"
    note = _contest(rolled, defense, clash) + (f": it loses {cost} Initiative" if cost else "")
    public = f"{text}: {words.successes(rolled)}"
    r.say(text, unit, target, note=note, details=[] if clash else [("Defense", defense)], public=public)
    r.cue(Cue("word", target.id, text="Miss"))
    holds.loosen(r, target)
    if cost:
        initiative.pay(r, unit, cost)


def hit(r: Draft, strike: Strike, target: Fighter, rolled: int, defense: Tally, clash: bool = False) -> None:
    unit, target = strike.attacker, r.now(target)
    details: list[object] = [] if clash else [("Defense", defense)]
    if strike.decisive:
        damage = _decisive_damage(r, strike, target, clash, details)
        shares = 0, damage
    else:
        damage = _withering_damage(r, strike, target, rolled - defense.total, clash, details)
        shares = harm.withered(r.battle, unit, target, damage)
    earned = 0 if strike.decisive or unit.inert or target.slight else shares[0] + 1
    if earned or strike.decisive:
        ends = unit.tick + earned if earned else initiative.BASE
        details.append(f"{unit.name}: Initiative {unit.tick} → {ends}")
    text = f"{unit.name} {_verb(strike, target)} {target.name}"
    if not r.quiet:
        note = f"{_contest(rolled, defense, clash)}: {harm.foretold(r.battle, target, *shares)}"
        public = f"{text}: {words.successes(rolled)}, {damage} damage"
        r.say(text, unit, target, note=note, details=details, public=public)
    holds.loosen(r, target)
    breaks = harm.deal(r, target, *shares, unit.id, strike.supernatural)
    if strike.decisive:
        initiative.set_to(r, unit, initiative.BASE)
    initiative.gain(r, unit, earned, 0 if target.slight else breaks)
    if unit.crashed and unit.crashed_by == target.id and not target.crashed and r.now(target).crashed:
        initiative.shift(r, unit, target)


def _verb(strike: Strike, target: Fighter) -> str:
    if target.state == "fleeing" and target.group:
        return "slaughters"
    return "savages" if strike.savaging else "strikes" if strike.decisive else "hits"


def _withering_damage(
    r: Draft, strike: Strike, target: Fighter, over: int, clash: bool, details: list[object]
) -> int:
    unit, soak = strike.attacker, traits.soak(target)
    if target.player and (typed := r.ask(target, "soak")) is not None:
        soak = tally((typed, "from the table"))
    r.use_up(target, "soak")
    label = f"damage to {target.name}" + (f" ({over} over Defense, soak {soak.total})" if unit.player else "")
    dice = strikes.withering_dice(strike, over, soak.total)
    rolled = r.roll(unit, label, dice, forecasts.damage_die(strike), theirs=unit.player)
    details.append(("Soak", soak))
    if not clash:
        return rolled
    details.append(f"+ {strikes.CLASH_WITHERING} damage for winning the clash")
    return rolled + strikes.CLASH_WITHERING


def _decisive_damage(r: Draft, strike: Strike, target: Fighter, clash: bool, details: list[object]) -> int:
    unit, dice = strike.attacker, strikes.decisive_dice(strike)
    hardness = traits.hardness(target)
    if target.player and not target.crashed and (typed := r.ask(target, "Hardness")) is not None:
        hardness = typed
    if dice.total <= hardness:
        details.append(f"{dice.told('dice')}, which does not pass Hardness {hardness}")
        return 0
    rolled = r.roll(unit, f"damage to {target.name}", dice, D10_SINGLE, theirs=unit.player)
    automatic = strikes.automatic_damage(target, dice.total)
    damage = tally((rolled, "rolled"), (automatic, "automatic"), (strikes.CLASH_DECISIVE * clash, "clash"))
    details.append(("Damage", damage))
    return damage.total


class Clash(Action, frozen=True, kw_only=True, tag="clash"):
    """The Storyteller declares that two attack each other at once. It is the target's turn too."""

    unit: UnitKey
    target: TargetKey
    decisive: Annotated[bool, Key("Its attack is decisive")] = False
    answer_decisive: Annotated[bool, Key("The target's attack is decisive")] = False

    def strikes(self, battle: War) -> tuple[Strike, Strike]:
        unit = battle.unit(self.unit)
        ours = strikes.plan(battle, unit, self.target, decisive=self.decisive, alone=True)
        (target,) = ours.targets
        if target.acted or target.done or target.noncombatant:
            raise Refusal(f"{target.name} has no attack left this round to clash with.")
        return ours, strikes.plan(battle, target, unit.id, decisive=self.answer_decisive, alone=True)

    def forecast(self, battle: War) -> Forecast:
        return forecasts.of_clash(battle, *self.strikes(battle))

    def resolve(self, r: Draft) -> None:
        unit = turn.spend(r, r.actor(self.unit), "attack")
        if unit.hidden:
            raise Refusal(f"{unit.name} is hidden, so nobody can clash with it.")
        pair = self.strikes(r.battle)
        target = pair[1].attacker
        for strike in pair:
            commit_to(r, strike)
        ours, theirs = (rolls.roll(r, strike.attacker, "clash", strike.pool) for strike in pair)
        text = f"{unit.name} and {target.name} clash"
        r.say(text, unit, target, note=f"{ours} against {theirs}", public=f"{text}: {ours} against {theirs}")
        order.expire(r, target)
        order.spend_turn(r, target)
        sides = [(pair[0], ours, theirs), (pair[1], theirs, ours)]
        for strike, rolled, against in sorted(sides, key=lambda side: -side[1]):
            (foe,) = strike.targets
            if r.now(strike.attacker).state == "out":
                continue
            r.update(foe, onslaught=r.now(foe).onslaught + 1, lost_clash=rolled > against)
            outcome = hit if rolled > against else miss
            outcome(r, strike, foe, rolled, tally((against, "clash")), clash=True)
            r.use_up(strike.attacker, "damage")
