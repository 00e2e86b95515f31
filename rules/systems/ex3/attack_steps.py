"""The steps of any attack: committing to it, the roll, each defense, and the miss or the damage."""

from collections.abc import Iterator

from rules.base import words
from rules.base.errors import Refusal
from rules.base.names import possessive
from rules.base.tally import Tally, tally
from rules.field.bands import BANDS
from rules.mechanics import ranges
from rules.mechanics.positions import reveal
from rules.model.log import Cue
from rules.model.questions import NO_ADVICE, Advice
from rules.systems.ex3 import (
    damage_dice,
    defenses,
    effects,
    hazards,
    holds,
    initiative,
    morale,
    questions,
    reactions,
    rolls,
    strikes,
    techniques,
)
from rules.systems.ex3.damage import deal_damage, describe, withered
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Resolution, Ex3Unit


def deliver(resolution: Ex3Resolution, strike: Strike, countering: bool = False) -> None:
    """One roll, against each target in turn. A counterattack is never itself countered."""
    strike = strikes.with_hidden(resolution.battle, strike)
    commit_to(resolution, strike)
    landed = False
    ready = [(each, now.in_force) for each in strike.targets if (now := resolution.now(each)).charms or now.active]
    for target, rolled, defense in hits(resolution, strike, roll_attack(resolution, strike)):
        hit(resolution, strike, target, rolled, defense, first=not landed)
        landed = True
    if not landed:
        pay_for_missing(resolution, strike)
    resolution.use_up(strike.attacker, "damage")
    effects.use_up(resolution, strike.attacker, "decisive" if strike.decisive else "withering")
    for target, charms in () if countering else ready:
        if answer := reactions.counterattack(resolution, strike, target, charms):
            resolution.say(f"{target.name} counterattacks", target, public=True)
            deliver(resolution, answer, countering=True)


def hits(
    resolution: Ex3Resolution, strike: Strike, rolled: int, divert: bool = True
) -> Iterator[tuple[Ex3Unit, int, Tally]]:
    """Each unit that the roll hits, the successes that reach it, and its Defense. It logs the misses.

    A guardian's Defense comes first. Past it, the attacker may `divert` the blow to the guardian.
    """
    unit = strike.attacker
    guardians = {
        ward.id: ally for ward in strike.targets if (ally := defenses.guardian(resolution.battle, strike, ward))
    }
    faced = {
        each.id: defenses.defense_against(resolution.battle, strike, resolution.now(each))
        for each in (*strike.targets, *guardians.values())
    }
    attacked: set[str] = set()

    def meet(defender: Ex3Unit, successes: int) -> Tally:
        if defender.id not in attacked:
            attacked.add(defender.id)
            faced[defender.id] = _defended(resolution, strike, defender, faced[defender.id], successes)
        return faced[defender.id]

    for target in strike.targets:
        left = rolled
        if ally := guardians.get(target.id):
            parry = meet(ally, rolled)
            if rolled < defenses.needed(strike, parry.total):
                text = f"{ally.name} turns {possessive(unit.name)} attack from {target.name}"
                _tell_miss(resolution, text, (unit, ally, target), rolled, parry)
                continue
            left -= parry.total
            if divert and all(each.id != ally.id for each in strike.targets):
                reaches = left >= defenses.needed(strike, faced[target.id].total)
                prompt = f"{unit.name} beats {possessive(ally.name)} guard by {left}. Whom does it strike?"
                names = (target.name, ally.name) if reaches else (ally.name, target.name)
                if resolution.choose(unit, prompt, names) == ally.name:
                    yield ally, rolled, parry
                    continue
            note = f"{_contest(rolled, parry, False)}: {left} left"
            resolution.say(f"{unit.name} gets past {ally.name}", unit, ally, note=note, public=True)
        defense = meet(target, left)
        if left >= defenses.needed(strike, defense.total):
            yield target, left, defense
        else:
            miss(resolution, strike, target, left, defense)
    for each in (*strike.targets, *guardians.values()):
        effects.use_up(resolution, each, "defense")


def commit_to(resolution: Ex3Resolution, strike: Strike, defended: bool = True) -> None:
    """All that precedes the roll: aim is spent, hiding ends, and if it is `defended`, its targets spend motes."""
    unit = strike.attacker
    if strike.needs_aim:
        raise Refusal(f"At {BANDS[strike.band]} range {unit.name} must spend a turn aiming first.")
    if unit.hidden:
        reveal(resolution, unit)
        resolution.say(f"{unit.name} attacks from hiding", unit, public=True)
    if not strike.shot and not strike.template:
        ranges.swoop(resolution, unit)
    if unit.aims:
        resolution.update(unit, aims=0, aiming_at="")
    if unit.openings:
        struck = {target.id for target in strike.targets}
        resolution.update(unit, openings=tuple(each for each in unit.openings if each[0] not in struck))
    for target in strike.targets:
        if resolution.now(target).hidden:
            reveal(resolution, target)
            resolution.cue(Cue("word", target.id, text="Revealed"))
            resolution.say(f"{target.name} is caught in hiding", target, public=True)
        resolution.cue(Cue("shoot" if strike.shot else "strike", unit.id, target.id))
    if defended:
        reactions.defend(resolution, strike)


def roll_attack(resolution: Ex3Resolution, strike: Strike, label: str = "") -> int:
    if strike.savaging and strike.decisive:
        return 0  # it cannot miss, and extra successes would add nothing
    label = label or f"{'decisive' if strike.decisive else 'withering'} attack"
    advice = NO_ADVICE if resolution.quiet else questions.attack_advice(resolution.battle, strike)
    return rolls.roll(resolution, strike.attacker, label, strike.pool, *advice.notes, secret=advice.secret)


def _defended(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, defense: Tally, rolled: int) -> Tally:
    """The Defense that counts, after which the target suffers onslaught. A player gives their own."""
    typed = questions.ask_defense(resolution, strike, target, defense, rolled) if target.player else None
    if not (target.legendary_size and target.dwarfs(strike.attacker)):
        resolution.update(target, onslaught=resolution.now(target).onslaught + 1)
    resolution.use_up(target, "defense")
    return defense if typed is None else tally((typed, "from the table"))


def _contest(rolled: int, defense: Tally, clash: bool) -> str:
    return f"{words.counted_successes(rolled)} against {'' if clash else 'Defense '}{defense.total}"


def _tell_miss(
    resolution: Ex3Resolution, text: str, about: tuple[Ex3Unit, ...], rolled: int, defense: Tally, clash: bool = False
) -> None:
    details, public = [] if clash else [("Defense", defense)], f"{text}: {words.counted_successes(rolled)}"
    resolution.say(text, *about, note=_contest(rolled, defense, clash), details=details, public=public)
    resolution.cue(Cue("word", about[-1].id, text="Miss"))


def miss(
    resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, rolled: int, defense: Tally, clash: bool = False
) -> None:
    unit = strike.attacker
    _tell_miss(resolution, f"{unit.name} misses {target.name}", (unit, target), rolled, defense, clash)
    holds.loosen(resolution, target)


def pay_for_missing(resolution: Ex3Resolution, strike: Strike) -> None:
    unit = strike.attacker
    if strike.decisive and not unit.has_inert_initiative and not strike.spell:
        cost = 3 if unit.current_initiative >= 11 else 2
        resolution.say(f"{unit.name} loses {cost} Initiative for missing", unit)
        initiative.pay(resolution, unit, cost, strike.targets[0] if len(strike.targets) == 1 else None)


def hit(
    resolution: Ex3Resolution,
    strike: Strike,
    target: Ex3Unit,
    rolled: int,
    defense: Tally,
    clash: bool = False,
    first: bool = True,
) -> None:
    """A decisive attack resets Initiative only at its `first` hit, so that it keeps every Break."""
    unit, target = strike.attacker, resolution.now(target)
    details: list[object] = [] if clash else [("Defense", defense)]
    if strike.decisive:
        damage = _decisive_damage(resolution, strike, target, clash, details)
        shares = 0, damage
    else:
        damage = _withering_damage(resolution, strike, target, rolled - defense.total, clash, details)
        shares = withered(resolution.battle, unit, target, damage)
    rewarding = target.side != unit.side and not target.is_trivial
    earned = shares[0] + 1 if rewarding and not strike.decisive and not unit.has_inert_initiative else 0
    resets, before = (
        strike.decisive and first and not strike.total("keep_initiative"),
        resolution.now(unit).current_initiative,
    )
    if earned or resets:
        details.append(f"{unit.name}: Initiative {before} → {initiative.BASE if resets else before + earned}")
    text = f"{unit.name} {_verb(strike, target)} {target.name}"
    if not resolution.quiet:
        harmed = describe(resolution.battle, target, *shares, unit, strike.supernatural)
        note = f"{_contest(rolled, defense, clash)}: {harmed}"
        public = f"{text}: {words.counted_successes(rolled)}, {damage} damage"
        resolution.say(text, unit, target, note=note, details=details, public=public)
    holds.loosen(resolution, target)
    breaks = _deal(resolution, strike, target, shares)
    if strike.technique:
        techniques.after_hit(resolution, strike, target)
    if strike.weapon.poison and strike.decisive and damage:
        hazards.poison(resolution, target, strike.weapon.poison, strike.weapon.poison_rounds)
    if resets:
        initiative.set_to(resolution, unit, initiative.BASE)
    initiative.gain(resolution, unit, earned, breaks if rewarding else 0)
    avenged = unit.crashed and unit.crashed_by == target.id and not target.crashed and resolution.now(target).crashed
    if avenged and rewarding:
        initiative.shift(resolution, unit, target)


def _deal(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, shares: tuple[int, int]) -> int:
    """Deals the damage, with the rout checks that its Charms force or harden. Returns the Breaks earned."""
    harder = strike.total("rout_difficulty") if target.group else 0
    if harder:
        resolution.update(target, dread=harder)
    breaks = deal_damage(resolution, target, *shares, strike.attacker, strike.supernatural, strike.damage_kind)
    if harder:
        resolution.update(target, dread=0)
    if target.group and strike.total("force_rout") and not breaks and resolution.now(target).state == "fighting":
        morale.force_check(resolution, target, harder, strike.supernatural)
    return breaks


def _verb(strike: Strike, target: Ex3Unit) -> str:
    if target.state == "fleeing" and target.group:
        return "slaughters"
    return "savages" if strike.savaging else "strikes" if strike.decisive else "hits"


def _roll_damage(resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, dice: Tally, advice: Advice) -> int:
    unit, die, label = strike.attacker, strike.damage_die, f"damage to {target.name}"
    hint = rolls.counting(unit, "damage")
    if die.tricks:
        dice, hint = effects.CharmPool(dice.total, dice.parts, die), f"{hint}, {die.tricks}"
    return resolution.roll(unit, label, dice, die, unit.player, strike.damage_successes, hint, advice)


def _withering_damage(
    resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, over: int, clash: bool, details: list[object]
) -> int:
    soak = defenses.soak_against(strike, target)
    if target.player and (typed := questions.ask_soak(resolution, target)) is not None:
        soak = tally((typed, "from the table"), *defenses.soak_ignored(strike, target))
    resolution.use_up(target, "soak")
    dice = damage_dice.withering_dice(strike, over, soak.total)
    advice = NO_ADVICE if resolution.quiet else questions.withering_advice(strike, dice, over, soak.total, clash)
    rolled = _roll_damage(resolution, strike, target, dice, advice)
    details.append(("Soak", soak))
    if clash:
        details.append(f"+ {damage_dice.CLASH_WITHERING} damage for winning the clash")
        rolled += damage_dice.CLASH_WITHERING
    return _limited(strike, target, dice.total, rolled, details) if target.legendary_size else rolled


def _limited(strike: Strike, target: Ex3Unit, dice: int, damage: int, details: list[object]) -> int:
    most = damage_dice.most_damage(strike, target, dice)
    if most is None or damage <= most:
        return damage
    details.append(f"Legendary Size limits the damage to {most}")
    return most


def _decisive_damage(
    resolution: Ex3Resolution, strike: Strike, target: Ex3Unit, clash: bool, details: list[object]
) -> int:
    dice = strike.decisive_dice
    hardness = defenses.hardness_against(strike, target)
    if target.player and not target.crashed and (typed := questions.ask_hardness(resolution, target)) is not None:
        hardness = max(0, typed - strike.total("ignore_hardness"))
    if dice.total <= hardness:
        details.append(f"{dice.describe('dice')}, which does not pass Hardness {hardness}")
        return 0
    advice = NO_ADVICE if resolution.quiet else questions.decisive_advice(strike, target, clash)
    rolled = _roll_damage(resolution, strike, target, dice, advice)
    automatic = damage_dice.automatic_damage(target, dice.total)
    damage = tally((rolled, "rolled"), (automatic, "automatic"), (damage_dice.CLASH_DECISIVE * clash, "clash"))
    details.append(("Damage", damage))
    return _limited(strike, target, dice.total, damage.total, details)
