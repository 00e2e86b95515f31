"""How the computer opponent plays a unit that has motes: the Charms that it uses by themselves, and its best roll."""

from collections.abc import Iterable, Iterator
from contextlib import suppress

from rules.base.errors import Refusal
from rules.field.squares import CONTACT
from rules.mechanics import ranges
from rules.model.system import Option
from rules.systems.ex3 import (
    activation,
    basic_actions,
    boost_tactics,
    morale,
    reactions,
    spell_tactics,
    strikes,
    tactics,
    traits,
)
from rules.systems.ex3.attacks import Attack
from rules.systems.ex3.boost_tactics import POINTS_A_SHARE
from rules.systems.ex3.charm import DEFENSE_EFFECTS, GROUP_EFFECTS, Charm
from rules.systems.ex3.charm_actions import UseCharm, stands_alone
from rules.systems.ex3.commands import CommandAction
from rules.systems.ex3.sorcery import ShapeSorcery
from rules.systems.ex3.unit import Ex3Battle, Ex3Unit

SCENE = 4  # the turns for which a scene-long Charm is expected to count
MOST_COMMITTED = 0.45  # the share of its motes that it ties up in lasting Charms
IDLE_DISCOUNT = 0.25  # on the price of a Charm used before the fighting starts
MOST_BOOST = 1.2  # a command that is worth less than the best option by more than this is not improved
FREE_ACTION = 10  # above any other score, for it does not take the turn
CHARM_REACH = 4  # squares, at which it leaves a hazard or frightens a group
# What a turn of each effect is worth, for those that the mean damage of a withering attack does not show.
STEADY_WORTH = {
    "hardness": 0.01,
    "ignore_onslaught": 0.02,
    "counterattack": 0.05,
    "extra_attacks": 0.1,
    "keep_initiative": 0.03,
    "move": 0.005,
    "fly": 0.01,
}
FEARLESS = 0.25  # a group that will never rout
AT_ONCE = ("restore_health", "restore_magnitude", "restore_motes", "force_rout", "hazard", "summon")


def options(battle: Ex3Battle, unit: Ex3Unit, usual: Iterable[Option]) -> Iterator[Option]:
    """`usual` are its options with no motes spent. Only the best attack and the best other roll are improved."""
    if unit.state != "fighting":
        yield from usual
        return
    ranked = sorted(usual, key=lambda option: -option.score)
    yield from (option for option in ranked if not isinstance(option.action, Attack))
    rivals = [option for option in ranked if option.score * MOST_BOOST >= ranked[0].score]
    attacks = (option.action for option in ranked if isinstance(option.action, Attack))
    if attack := next(attacks, None) or _unaimed_shot(battle, unit):
        yield from boost_tactics.attacks(battle, unit, attack)
    if unit.done:
        return
    for option in rivals:
        if isinstance(option.action, CommandAction | ShapeSorcery):
            yield boost_tactics.roll(battle, unit, option, option.action)
            break
    yield from _by_themselves(battle, unit, idle=not attack)


def _unaimed_shot(battle: Ex3Battle, unit: Ex3Unit) -> Attack | None:
    """The best of the attacks that only a Charm lets it make without aiming."""
    charm = next((each for each in unit.charms if each.skip_aim and boost_tactics.affordable(unit, [each])), None)
    if not charm:
        return None
    shots = tactics.attacks(battle, strikes.with_bonus(unit, Charm(name=charm.name, skip_aim=True)))
    best = max(shots, key=lambda option: option.score, default=None)
    return best.action if best and isinstance(best.action, Attack) else None


def _by_themselves(battle: Ex3Battle, unit: Ex3Unit, idle: bool) -> Iterator[Option]:
    for charm in unit.charms:
        if not (charm.lasts == "scene" or charm.has(AT_ONCE) or charm.has(GROUP_EFFECTS)) or not stands_alone(charm):
            continue
        if activation.unavailable(unit, charm) or (charm.name in unit.used) or not _within_means(unit, charm):
            continue
        if charm.timing == "simple" and basic_actions.busy(battle, unit, basic_actions.SIMPLE_CHARM):
            continue
        with suppress(Refusal):  # it leads no group
            score, target = _value(battle, unit, charm)
            price = reactions.price(unit, charm) * (IDLE_DISCOUNT if idle and charm.lasting else 1)
            if score * POINTS_A_SHARE > price:
                use = UseCharm(unit=unit.id, name=charm.name, target=target.id if target else None)
                yield Option(
                    score + FREE_ACTION * (charm.timing == "reflexive"), use, f"{charm.name} is worth its cost"
                )


def _within_means(unit: Ex3Unit, charm: Charm) -> bool:
    tied_up = unit.motes_committed - unit.committed + charm.price.motes
    if charm.lasting and charm.price.motes and tied_up > MOST_COMMITTED * sum(unit.pools):
        return False
    return boost_tactics.affordable(unit, [charm])


def _nearest_foe(battle: Ex3Battle, unit: Ex3Unit) -> Ex3Unit | None:
    foes = (each for each in battle.enemies(unit) if each.state == "fighting" and not each.bystander)
    return min(foes, key=lambda each: ranges.gap(unit, each), default=None)


def _value(battle: Ex3Battle, unit: Ex3Unit, charm: Charm) -> tuple[float, Ex3Unit | None]:
    """What the Charm should gain, and the enemy to aim it at, if it needs one."""
    if not (foe := _nearest_foe(battle, unit)):
        return 0, None
    score = sum(_help(battle, charm, each, foe) for each in activation.helped(battle, unit, charm))
    if charm.summon:
        score += spell_tactics.SUMMONING * spell_tactics.not_yet_summoned(battle, unit, charm.summon.name)
    target = foe if (charm.force_rout or charm.hazard) and ranges.gap(unit, foe) <= CHARM_REACH else None
    if target and charm.force_rout:
        groups = activation.frightened(battle, unit, charm, target)
        score += sum(morale.chance_to_rout(battle, each, charm.rout_difficulty) for each in groups)
    if target and charm.hazard:
        damage = tactics.DECISIVE_MEAN * charm.hazard * spell_tactics.HAZARD_ROUNDS
        for each in battle.on_field():
            if (each.side == unit.side or not each.hidden) and ranges.gap(target, each) <= charm.radius + 0.5:
                share = min(1, damage / tactics.staying_power(each))
                score += -tactics.FRIENDLY_FIRE * share if each.side == unit.side else share
    return score, target


def _help(battle: Ex3Battle, charm: Charm, friend: Ex3Unit, foe: Ex3Unit) -> float:
    if friend.state != "fighting" or any(each.charm.name == charm.name for each in friend.active):
        return 0
    if friend.group:
        mended: float = min(charm.restore_magnitude, friend.full_magnitude - (friend.magnitude or 0))
    else:
        mended = min(charm.restore_health, friend.wounds - friend.aggravated) * tactics.INITIATIVE_A_LEVEL
    gain = mended / tactics.staying_power(friend)
    if charm.timing == "simple" and not friend.group and ranges.gap(friend, foe) <= CONTACT:
        gain = 0  # or it would heal for ever, and never strike back
    if charm.restore_motes and sum(friend.motes_left) < sum(friend.pools) / 3:
        gain += min(charm.restore_motes, friend.personal_spent + friend.peripheral_spent) / 2 / POINTS_A_SHARE
    if charm.lasts == "scene":
        fearless = charm.perfect_morale and friend.group and not friend.fearless
        gain += SCENE * _gain_a_turn(battle, charm, friend, foe) + FEARLESS * fearless
    elif charm.has(GROUP_EFFECTS) and ranges.in_contact(battle, friend):
        gain += _gain_a_turn(battle, charm, friend, foe)
    return gain


def _gain_a_turn(battle: Ex3Battle, charm: Charm, friend: Ex3Unit, foe: Ex3Unit) -> float:
    """The more that it would do to the foe, and the less that the foe would do to it."""
    helped = strikes.with_bonus(friend, charm)
    gain = sum(worth * bool(getattr(charm, effect)) for effect, worth in STEADY_WORTH.items())
    distance = min(tactics.reach(battle, friend), traits.band_end(battle, 1)) if charm.weapon == "ranged" else CONTACT
    gain += tactics.worth(battle, helped, foe, distance) - tactics.worth(battle, friend, foe, distance)
    if charm.has((*DEFENSE_EFFECTS, *GROUP_EFFECTS, "ignore_wounds")):
        gain += tactics.worth(battle, foe, friend, CONTACT) - tactics.worth(battle, foe, helped, CONTACT)
    return gain
