"""Withering and decisive attacks, and the clash."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from rules import marks, words
from rules.action import Action
from rules.errors import Refusal
from rules.field.bands import BANDS
from rules.log import Cue
from rules.names import whose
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
    unexpected: Annotated[
        Unexpected | None, Key("Unexpected", "Leave out to follow hiding and the stratagem.")
    ] = None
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
        seized = strike.savaging and unit.done[-1:] == ("grapple",)
        if seized:
            r.update(unit, done=(*unit.done, "savage"))
        else:
            turn.spend(r, unit, "savage" if strike.savaging else "attack")
        deliver(r, strike)


class AreaAttack(marks.AreaAttack, frozen=True, kw_only=True, tag="area_attack"):
    decisive: Annotated[bool, Key("Decisive")] = False
    weapon: Annotated[str | None, Key("Weapon", "Leave out for its first.")] = None

    def strike(self, r: Draft, unit: Fighter, targets: Sequence[Fighter]) -> None:
        strike_all(r, unit, targets, self.weapon, self.decisive)


def strike_all(
    r: Draft, unit: Fighter, targets: Sequence[Fighter], weapon: str | None = None, decisive: bool = False
) -> None:
    """An attack under a template is the unit's action. Made out of turn, it is its turn for this round."""
    strike = strikes.under_template(r.battle, unit, tuple(targets), weapon, decisive)
    in_turn = r.battle.turn == unit.id
    if unit.acted and not in_turn:
        raise Refusal(f"{unit.name} has had its turn this round.")
    turn.spend(r, unit, "attack")
    if not in_turn:
        order.act_out_of_turn(r, unit)
    deliver(r, strike)


def deliver(r: Draft, strike: Strike) -> None:
    """One roll, against each target in turn."""
    strike = strikes.with_hidden(r.battle, strike)
    commit_to(r, strike)
    landed = False
    for target, rolled, defense in hits(r, strike, roll_attack(r, strike)):
        hit(r, strike, target, rolled, defense, first=not landed)
        landed = True
    if not landed:
        pay_for_missing(r, strike)
    r.use_up(strike.attacker, "damage")


def hits(r: Draft, strike: Strike, rolled: int, divert: bool = True) -> Iterator[tuple[Fighter, int, Tally]]:
    """Each unit that the roll hits, the successes that reach it, and its Defense. It logs the misses.

    A guardian's Defense comes first. Past it, the attacker may `divert` the blow to the guardian.
    """
    unit = strike.attacker
    guardians = {
        ward.id: ally for ward in strike.targets if (ally := strikes.guardian(r.battle, strike, ward))
    }
    defenses = {
        each.id: strikes.defense_against(r.battle, strike, each)
        for each in (*strike.targets, *guardians.values())
    }
    attacked: set[str] = set()

    def meet(defender: Fighter, successes: int) -> Tally:
        if defender.id not in attacked:
            attacked.add(defender.id)
            defenses[defender.id] = _defended(r, defender, defenses[defender.id], successes)
        return defenses[defender.id]

    for target in strike.targets:
        left = rolled
        if ally := guardians.get(target.id):
            parry = meet(ally, rolled)
            if rolled < strikes.needed(strike, parry.total):
                text = f"{ally.name} turns {whose(unit.name)} attack from {target.name}"
                _tell_miss(r, text, (unit, ally, target), rolled, parry)
                continue
            left -= parry.total
            if divert and all(each.id != ally.id for each in strike.targets):
                reaches = left >= strikes.needed(strike, defenses[target.id].total)
                prompt = f"{unit.name} beats {whose(ally.name)} guard by {left}. Whom does it strike?"
                names = (target.name, ally.name) if reaches else (ally.name, target.name)
                if r.choose(unit, prompt, names) == ally.name:
                    yield ally, rolled, parry
                    continue
            note = f"{_contest(rolled, parry, False)}: {left} left"
            r.say(f"{unit.name} gets past {ally.name}", unit, ally, note=note, public=True)
        defense = meet(target, left)
        if left >= strikes.needed(strike, defense.total):
            yield target, left, defense
        else:
            miss(r, strike, target, left, defense)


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
        if r.now(target).hidden:
            reveal(r, target)
            r.cue(Cue("word", target.id, text="Revealed"))
            r.say(f"{target.name} is caught in hiding", target, public=True)
        r.cue(Cue("shoot" if strike.shot else "strike", unit.id, target.id))


def roll_attack(r: Draft, strike: Strike) -> int:
    if strike.savaging and strike.decisive:
        return 0  # it cannot miss, and extra successes would add nothing
    kind = "decisive" if strike.decisive else "withering"
    return rolls.roll(r, strike.attacker, f"{kind} attack", strike.pool)


def _defended(r: Draft, target: Fighter, defense: Tally, rolled: int) -> Tally:
    """The Defense that counts, after which the target suffers onslaught. A player gives their own."""
    typed = None
    if target.player:
        (_, basis), *changes = defense.parts
        told = ", ".join(f"{amount:+} {name}" for amount, name in changes if amount)
        hint = (
            f", which is 0 when {basis}"
            if not changes and basis != "Defense"
            else told and f", counting {told}"
        )
        typed = r.ask(target, f"Defense against {words.successes(rolled)}{hint}")
    r.update(target, onslaught=r.now(target).onslaught + 1)
    r.use_up(target, "defense")
    return defense if typed is None else tally((typed, "from the table"))


def _contest(rolled: int, defense: Tally, clash: bool) -> str:
    return f"{words.successes(rolled)} against {'' if clash else 'Defense '}{defense.total}"


def _tell_miss(
    r: Draft, text: str, about: tuple[Fighter, ...], rolled: int, defense: Tally, clash: bool = False
) -> None:
    details, public = [] if clash else [("Defense", defense)], f"{text}: {words.successes(rolled)}"
    r.say(text, *about, note=_contest(rolled, defense, clash), details=details, public=public)
    r.cue(Cue("word", about[-1].id, text="Miss"))


def miss(r: Draft, strike: Strike, target: Fighter, rolled: int, defense: Tally, clash: bool = False) -> None:
    unit = strike.attacker
    _tell_miss(r, f"{unit.name} misses {target.name}", (unit, target), rolled, defense, clash)
    holds.loosen(r, target)


def pay_for_missing(r: Draft, strike: Strike) -> None:
    unit = strike.attacker
    if strike.decisive and not unit.inert:
        cost = 3 if unit.tick >= 11 else 2
        r.say(f"{unit.name} loses {cost} Initiative for missing", unit)
        initiative.pay(r, unit, cost, strike.targets[0] if len(strike.targets) == 1 else None)


def hit(
    r: Draft,
    strike: Strike,
    target: Fighter,
    rolled: int,
    defense: Tally,
    clash: bool = False,
    first: bool = True,
) -> None:
    """A decisive attack resets Initiative only at its `first` hit, so that it keeps every Break."""
    unit, target = strike.attacker, r.now(target)
    details: list[object] = [] if clash else [("Defense", defense)]
    if strike.decisive:
        damage = _decisive_damage(r, strike, target, clash, details)
        shares = 0, damage
    else:
        damage = _withering_damage(r, strike, target, rolled - defense.total, clash, details)
        shares = harm.withered(r.battle, unit, target, damage)
    rewarding = target.side != unit.side and not target.slight
    earned = shares[0] + 1 if rewarding and not strike.decisive and not unit.inert else 0
    resets, tick = strike.decisive and first, r.now(unit).tick
    if earned or resets:
        details.append(f"{unit.name}: Initiative {tick} → {initiative.BASE if resets else tick + earned}")
    text = f"{unit.name} {_verb(strike, target)} {target.name}"
    if not r.quiet:
        harmed = harm.foretold(r.battle, target, *shares, unit, strike.supernatural)
        note = f"{_contest(rolled, defense, clash)}: {harmed}"
        public = f"{text}: {words.successes(rolled)}, {damage} damage"
        r.say(text, unit, target, note=note, details=details, public=public)
    holds.loosen(r, target)
    breaks = harm.deal(r, target, *shares, unit, strike.supernatural)
    if resets:
        initiative.set_to(r, unit, initiative.BASE)
    initiative.gain(r, unit, earned, breaks if rewarding else 0)
    avenged = unit.crashed and unit.crashed_by == target.id and not target.crashed and r.now(target).crashed
    if avenged and rewarding:
        initiative.shift(r, unit, target)


def _verb(strike: Strike, target: Fighter) -> str:
    if target.state == "fleeing" and target.group:
        return "slaughters"
    return "savages" if strike.savaging else "strikes" if strike.decisive else "hits"


def _withering_damage(
    r: Draft, strike: Strike, target: Fighter, over: int, clash: bool, details: list[object]
) -> int:
    unit, soak = strike.attacker, traits.soak(target)
    if target.player and (typed := r.ask(target, "soak" + rolls.counting(target, "soak"))) is not None:
        soak = tally((typed, "from the table"))
    r.use_up(target, "soak")
    label = f"damage to {target.name}" + (f" ({over} over Defense, soak {soak.total})" if unit.player else "")
    dice = strikes.withering_dice(strike, over, soak.total)
    rolled = r.roll(unit, label, dice, strike.damage_die, unit.player, hint=rolls.counting(unit, "damage"))
    details.append(("Soak", soak))
    if not clash:
        return rolled
    details.append(f"+ {strikes.CLASH_WITHERING} damage for winning the clash")
    return rolled + strikes.CLASH_WITHERING


def _decisive_damage(r: Draft, strike: Strike, target: Fighter, clash: bool, details: list[object]) -> int:
    unit, dice = strike.attacker, strikes.decisive_dice(strike.attacker)
    hardness = traits.hardness(target)
    if target.player and not target.crashed and (typed := r.ask(target, "Hardness")) is not None:
        hardness = typed
    if dice.total <= hardness:
        details.append(f"{dice.told('dice')}, which does not pass Hardness {hardness}")
        return 0
    label, hint = f"damage to {target.name}", rolls.counting(unit, "damage")
    rolled = r.roll(unit, label, dice, strike.damage_die, unit.player, hint=hint)
    automatic = strikes.automatic_damage(target, dice.total)
    damage = tally((rolled, "rolled"), (automatic, "automatic"), (strikes.CLASH_DECISIVE * clash, "clash"))
    details.append(("Damage", damage))
    return damage.total


class Clash(Action, frozen=True, kw_only=True, tag="clash"):
    """The Storyteller declares that two attack each other at once. It is the target's turn too."""

    storyteller_only = True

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
        for each in (unit, target):
            if held := holds.victim(battle, each):
                raise Refusal(holds.occupied(each, held))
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
        order.act_out_of_turn(r, target)
        sides = [(pair[0], ours, theirs), (pair[1], theirs, ours)]
        for strike, rolled, against in sorted(sides, key=lambda side: -side[1]):
            (foe,) = strike.targets
            if r.now(strike.attacker).state == "out":
                continue
            if rolled > against:
                r.update(foe, lost_clash=True)
                hit(r, strike, foe, rolled, tally((against, "clash")), clash=True)
            else:
                miss(r, strike, foe, rolled, tally((against, "clash")), clash=True)
                pay_for_missing(r, strike)
            r.use_up(strike.attacker, "damage")
