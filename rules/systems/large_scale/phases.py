"""A day of fighting: Initiative, War, Survival and Death. Every army's blow lands, even if it falls."""

from collections import Counter
from collections.abc import Sequence

from rules import words
from rules.errors import Refusal
from rules.log import Cue
from rules.standing import reveal
from rules.systems.large_scale import aftermath, pools, traits
from rules.systems.large_scale.army import Army, Draft, Favoured
from rules.systems.large_scale.pools import Pool
from rules.tally import Tally

NEXT_RANK = {"green": "trained", "trained": "elite"}
Bonuses = dict[tuple[str, Favoured], int]


def fight(r: Draft) -> None:
    foes = pools.engagements(r.battle)
    for idle in [army for army in r.units.values() if army.has_initiative and army.id not in foes]:
        r.update(idle, has_initiative=False)
    armies = [aftermath.go_to_war(r, r.units[id]) for id in foes]
    if not armies:
        return
    r.say(f"Day {r.battle.round}: the armies clash", *armies, public=True)
    bonuses = initiative(r, armies, foes)
    blows: Counter[str] = Counter()
    for army in armies:
        target = foes[army.id][0]
        blows[target.id] += war(r, army, [target], bonuses.get((army.id, "firepower"), 0))
    struck = [army for army in armies if army.id in blows]
    points = [survival(r, army, blows[army.id], bonuses.get((army.id, "armor"), 0)) for army in struck]
    for army, lost in zip(struck, points, strict=True):
        aftermath.suffer(r, army, lost)
    r.set_table(bloodless=0 if any(points) else r.battle.table.bloodless + 1)
    for army in armies:
        gain_experience(r, r.now(army))


def _roll(r: Draft, army: Army, pool: Pool) -> Tally:
    return pool.net(r.roll(army, pool.label, pool.dice))


def initiative(r: Draft, armies: Sequence[Army], foes: dict[str, list[Army]]) -> Bonuses:
    """Phase One. Mobility successes become dice for one trait today, and for Mobility tomorrow."""
    rolled = {}
    for army in armies:
        net = _roll(r, army, pools.mobility(r.battle, army))
        rolled[army.id] = net.total
        details = ("Mobility", traits.mobility(r.battle, army)), ("Successes", net)
        r.say(f"Initiative: {army.name}", army, note=words.successes(net.total), details=details, public=True)
    bonuses: Bonuses = {}
    for army in armies:
        got = rolled[army.id]
        won = all(got > rolled[foe.id] for foe in foes[army.id])
        r.update(army, dug_in=got, has_initiative=won)
        if won:
            r.say(f"{army.name} wins the initiative", army, note="It may retreat tomorrow", public=True)
        if got:
            bonuses[army.id, _favoured(r, army, got)] = got
    return bonuses


def _favoured(r: Draft, army: Army, dice: int) -> Favoured:
    if army.computer or army.ordered:
        return army.favours
    options = ("Firepower", "Armor") if army.favours == "firepower" else ("Armor", "Firepower")
    chosen = r.choose(
        army, f"{army.name} has {words.successes(dice)} on Mobility. Add as many dice to:", options
    )
    return "firepower" if chosen == "Firepower" else "armor"


def war(r: Draft, army: Army, targets: Sequence[Army], bonus: int = 0) -> int:
    """Phase Two."""
    net = _roll(r, army, pools.firepower(r.battle, army).given(bonus))
    r.use_up(army, "dice", "successes", "damage")
    for target in targets:
        r.cue(Cue("strike", army.id, target.id))
    text = f"War: {army.name} attacks {', '.join(target.name for target in targets)}"
    details = ("Firepower", traits.firepower(r.battle, army)), ("Successes", net)
    r.say(text, army, *targets, note=words.successes(net.total), details=details, public=True)
    return net.total


def survival(r: Draft, army: Army, blows: int, bonus: int = 0) -> int:
    """Phase Three. One Armor roll meets all the Firepower aimed at it. Returns the casualty points."""
    net = _roll(r, army, pools.armor(r.battle, army).given(bonus))
    r.use_up(army, "defense", "soak")
    points = max(0, blows - net.total)
    text = f"Survival: {army.name} {'takes losses' if points else 'stands firm'}"
    details = ("Armor", traits.armor(r.battle, army)), ("Successes", net)
    r.say(text, army, note=f"{words.successes(net.total)} against {blows}", details=details, public=True)
    return points


def gain_experience(r: Draft, army: Army) -> None:
    """For victor and defeated alike."""
    if r.battle.table.promotion and army.experience in NEXT_RANK and army.troops != 0:
        rank = NEXT_RANK[army.experience]
        r.update(army, experience=rank)
        r.say(f"{army.name} is now {rank}", army)


def strike_all(r: Draft, unit: Army, targets: Sequence[Army]) -> None:
    """One Firepower roll against each target's Armor, outside the phases of a day."""
    if not (struck := [target for target in targets if not target.attached]):
        raise Refusal("A general who commands an army is harmed only with it.")
    blows = war(r, reveal(r, unit), struck)
    points = [survival(r, target, blows) for target in struck]
    for target, lost in zip(struck, points, strict=True):
        aftermath.suffer(r, target, lost)
    aftermath.settle(r)
