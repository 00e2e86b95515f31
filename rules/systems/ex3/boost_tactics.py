"""The Charms, Excellency and Willpower that the computer opponent puts on a roll.

Each is tried on the real roll, and kept if it gains more than its price. Names count for nothing.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import Generic, NamedTuple, TypeVar

from msgspec.structs import replace

from rules.base.errors import Refusal
from rules.base.tally import Tally
from rules.model.system import Option
from rules.systems.ex3 import activation, effects, initiative, morale, reactions, rolls, sorcery, strikes, tactics
from rules.systems.ex3.attacks import Attack
from rules.systems.ex3.charm import ATTACK_EFFECTS, ROLL_EFFECTS, Charm
from rules.systems.ex3.charm_actions import RollAction
from rules.systems.ex3.commands import CommandAction, Rally
from rules.systems.ex3.sorcery import ShapeSorcery
from rules.systems.ex3.strikes import Strike
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

RESERVE = 0.2  # the share of its motes that it keeps for defense, save for a decisive attack
LAST_WILLPOWER = 1  # kept likewise
POINTS_A_SHARE = 25  # prices are in points of Initiative, and a typical enemy withstands so many
INITIATIVE_GAINED = 1.6  # withering an individual gains what the enemy loses
LEVELS_LAST = 2  # lost health does not come back, as Initiative does
EXPECTED_DEFENSE = 2  # what an enemy with an Excellency is taken to buy
LEAST_BOOSTED = 1.5  # points; nothing that could be added to a smaller command would pay
HARDER_CHECK = 0.15  # the chance of a rout that each point of difficulty adds
USEFUL = (*ROLL_EFFECTS, *ATTACK_EFFECTS, "extra_attacks", "radius", "force_rout", "rout_difficulty", "ignore_wounds")

A = TypeVar("A", bound=RollAction)


class Boosted(NamedTuple, Generic[A]):
    action: A
    unit: Ex3Unit  # with all that the action names in force
    score: float


def affordable(unit: Ex3Unit, charms: Sequence[Charm], all_out: bool = False) -> bool:
    """It never Crashes itself, and keeps its reserves unless it goes `all_out`."""
    cost = activation.total_cost(charms)
    if cost.initiative and cost.initiative >= unit.current_initiative:
        return False
    motes, willpower = (0, 0) if all_out else (RESERVE * sum(unit.pools), LAST_WILLPOWER)
    if cost.motes > max(0, sum(unit.motes_left) - motes) or cost.willpower > max(0, unit.willpower_left - willpower):
        return False
    return not ((cost.anima or cost.health) and activation.cannot_pay(unit, cost))


def riders(battle: Ex3Battle, unit: Ex3Unit, action: RollAction) -> Iterator[Charm]:
    """Its Charms that could do something for that roll."""
    kind, ranged = action.roll_kind(), action.ranged(battle)
    for charm in unit.charms:
        if charm.timing != "permanent" and charm.scope == "self" and charm.suits(kind, ranged) and charm.has(USEFUL):
            yield charm


def _boosted(
    battle: Ex3Battle, unit: Ex3Unit, action: A, score_of: Callable[[Ex3Unit], float], points: float, all_out: bool
) -> Boosted[A]:
    """`points` is what a score of 1 is worth. The Excellency comes last, to fill what the Charms leave of the cap."""
    kind, chosen, score = action.roll_kind(), list[Charm](), score_of(unit)
    boosted = unit

    def keep(charm: Charm) -> bool:
        nonlocal boosted, score
        if not affordable(unit, [*chosen, charm], all_out):
            return False
        trial = strikes.with_bonus(boosted, charm)
        better = score_of(trial)
        if (better - score) * points <= reactions.price(unit, charm):
            return False
        chosen.append(charm)
        boosted, score = trial, better
        return True

    for charm in sorted(riders(battle, unit, action), key=lambda charm: not charm.skip_aim):
        if not action.unsuitable(battle, unit, charm, chosen):
            keep(charm)
    names = tuple(charm.name for charm in chosen)
    room = effects.excellency_room(boosted, kind, action.skill(battle), action.ranged(battle))
    half, excellency = (room + 1) // 2, 0
    if half and keep(effects.excellency(kind, half)):
        excellency = room if room > half and keep(effects.excellency(kind, room - half)) else half
    elif all_out and room > half and keep(effects.excellency(kind, room)):  # a high Defense may need all of it
        excellency = room
    willpower = all_out and keep(effects.willpower(kind))
    return Boosted(replace(action, charms=names, excellency=excellency, willpower=willpower), boosted, score)


def attacks(battle: Ex3Battle, unit: Ex3Unit, attack: Attack) -> Iterator[Option]:
    """The withering attack at its best, and the decisive one on the same enemy if that is ripe."""
    enemy = battle.units[attack.target or ""]
    spent = EXPECTED_DEFENSE if sum(enemy.motes_left) >= effects.MOTES_FOR_DEFENSE * EXPECTED_DEFENSE else 0

    def plan(attacker: Ex3Unit, decisive: bool) -> Strike:
        return strikes.plan(battle, attacker, enemy.id, decisive=decisive)

    def withering(attacker: Ex3Unit) -> float:
        strike = plan(attacker, False)
        if strike.needs_aim:
            return 0
        score = tactics.withering_score(battle, strike, spent)
        repeated = score * strike.total("extra_attacks") * max(0, 1 - score)
        return score + repeated + _routs(battle, strike)

    def decisive(attacker: Ex3Unit) -> float:
        strike = plan(attacker, True)
        if strike.needs_aim:
            return 0
        kept = (unit.current_initiative - initiative.BASE) / points if strike.total("keep_initiative") else 0
        shares = ((each, min(1, tactics.decisive_share(strike, each))) for each in strike.targets)
        return sum(tactics.hit_chance(battle, strike, each, spent) * (share + kept) for each, share in shares)

    points = tactics.staying_power(enemy) * (1 if enemy.group else INITIATIVE_GAINED)
    best = _boosted(battle, unit, replace(attack, decisive=False), withering, points, False)
    if best.score:
        yield Option(best.score, best.action, f"{enemy.name} is its best target")
    if unit.has_inert_initiative or unit.crashed:
        return
    attack = Attack(unit=unit.id, target=enemy.id, decisive=True)
    if not _might_ripen(battle, unit, attack, enemy, best.score):
        return
    points = tactics.staying_power(enemy) * (1 if enemy.group else LEVELS_LAST)
    final = _boosted(battle, unit, attack, decisive, points, not enemy.group)
    if final.score and (option := tactics.decisive_option(battle, plan(final.unit, True), enemy, best.score)):
        yield replace(option, action=final.action)


def _might_ripen(battle: Ex3Battle, unit: Ex3Unit, attack: Attack, enemy: Ex3Unit, withering: float) -> bool:
    """A quick look, as though it could use every Charm and could not miss."""
    for charm in riders(battle, unit, attack):
        unit = strikes.with_bonus(unit, charm)
    try:
        share = tactics.decisive_share(strikes.plan(battle, unit, enemy.id, decisive=True, alone=True), enemy)
    except Refusal:
        return False
    enough = share >= min(withering, tactics.OVERKILL) or unit.current_initiative >= 2 * tactics.HOARD
    return enough and tactics.ripe(unit, enemy, share)


def _routs(battle: Ex3Battle, strike: Strike) -> float:
    """The groups that its Charms should put to flight."""
    forced, harder = strike.total("force_rout"), strike.total("rout_difficulty")
    routs = 0.0
    for target in strike.targets if forced or harder else ():
        if target.group and target.state == "fighting" and not target.fearless:
            if forced:
                routs += tactics.hit_chance(battle, strike, target) * morale.chance_to_rout(battle, target, harder)
            elif (target.magnitude or 0) <= target.full_magnitude / 2:
                routs += HARDER_CHECK * harder / 2
    return routs


def roll(battle: Ex3Battle, unit: Ex3Unit, option: Option, action: CommandAction | ShapeSorcery) -> Option:
    """A command or a turn of shaping, whose worth follows its successes."""
    needed = None
    if isinstance(action, ShapeSorcery):
        spell = action.chosen(battle)[1]
        needed = sorcery.motes_needed(unit, spell) - sorcery.motes_gathered(unit, spell)

    def pool_of(roller: Ex3Unit) -> Tally:
        if isinstance(action, ShapeSorcery):
            return sorcery.sorcery_pool(roller)
        return action.pool(battle, roller, battle.units[action.target])

    def result(roller: Ex3Unit) -> float:
        pool = pool_of(roller)
        if isinstance(action, Rally):
            return rolls.chance(roller, pool, battle.units[action.target].rout_difficulty)
        mean = rolls.die_of(pool).mean * pool.total + rolls.added_successes(roller, pool)
        return mean if needed is None else min(mean, needed + 2)  # a margin, for a poor roll

    urgent = isinstance(action, Rally)
    if not urgent and option.score * POINTS_A_SHARE < LEAST_BOOSTED:
        return option
    if (plain := result(unit)) <= 0:
        return option
    best = _boosted(battle, unit, action, lambda each: option.score * result(each) / plain, POINTS_A_SHARE, urgent)
    return Option(best.score, best.action, option.why)
