"""A day of fighting: Initiative, War, Survival and Death. An army that falls still deals its damage."""

from collections.abc import Sequence

from rules.base import words
from rules.base.errors import Refusal
from rules.base.tally import Tally
from rules.mechanics import player_characters
from rules.mechanics.positions import reveal
from rules.model.log import Cue
from rules.model.questions import NO_ADVICE, Advice
from rules.systems.large_scale import casualties, contact, pools, traits
from rules.systems.large_scale.pools import Pool
from rules.systems.large_scale.unit import CombatTrait, LargeScaleResolution, LargeScaleUnit

NEXT_RANK = {"green": "trained", "trained": "elite"}
InitiativeDice = dict[tuple[str, CombatTrait], int]


def fight(resolution: LargeScaleResolution) -> None:
    foes = contact.engagements(resolution.battle)
    for idle in [army for army in resolution.units.values() if army.has_initiative and army.id not in foes]:
        resolution.update(idle, has_initiative=False)
    armies = [casualties.enter_war(resolution, resolution.units[id]) for id in foes]
    if not armies:
        return
    resolution.say(f"Day {resolution.battle.round}: the armies clash", *armies, public=True)
    bonuses = initiative_phase(resolution, armies, foes)
    hits: dict[str, dict[str, int]] = {}  # by target, and then by attacker
    for army in armies:
        target = foes[army.id][0]
        bonus = bonuses.get((army.id, "firepower"), 0)
        hits.setdefault(target.id, {})[army.id] = war_phase(resolution, army, [target], bonus)
    struck = [army for army in armies if army.id in hits]
    points = [
        survival_phase(resolution, army, sum(hits[army.id].values()), bonuses.get((army.id, "armor"), 0))
        for army in struck
    ]
    for army, lost in zip(struck, points, strict=True):
        casualties.deal_damage(resolution, army, lost, hits[army.id])
    resolution.update_settings(bloodless=0 if any(points) else resolution.battle.settings.bloodless + 1)
    for army in armies:
        gain_experience(resolution, resolution.now(army))


def _roll(resolution: LargeScaleResolution, army: LargeScaleUnit, pool: Pool, purpose: str) -> Tally:
    advice = NO_ADVICE
    if not resolution.quiet:
        known = [f"Roll {pool.dice.describe('dice')}."] if army.player and not army.sheetless else []
        advice = Advice((*known, purpose, *player_characters.adding(pool.successes)))
    return pool.net(player_characters.roll(resolution, army, pool.label, pool.dice, advice=advice))


def initiative_phase(
    resolution: LargeScaleResolution, armies: Sequence[LargeScaleUnit], foes: dict[str, list[LargeScaleUnit]]
) -> InitiativeDice:
    """Phase One. Mobility successes become dice for one trait today, and for Mobility tomorrow."""
    rolled = {}
    for army in armies:
        net = _roll(
            resolution, army, pools.mobility(resolution.battle, army), "Each success is a die for Firepower or Armor."
        )
        rolled[army.id] = net.total
        details = not army.sheetless and ("Mobility", traits.mobility(resolution.battle, army)), ("Successes", net)
        resolution.say(
            f"Initiative: {army.name}", army, note=words.counted_successes(net.total), details=details, public=True
        )
    bonuses: InitiativeDice = {}
    for army in armies:
        got = rolled[army.id]
        won = all(got > rolled[foe.id] for foe in foes[army.id])
        resolution.update(army, dug_in=got, has_initiative=won)
        if won:
            resolution.say(f"{army.name} wins the initiative", army, note="It may retreat tomorrow", public=True)
        if got:
            bonuses[army.id, _favoured(resolution, army, got)] = got
    return bonuses


def _favoured(resolution: LargeScaleResolution, army: LargeScaleUnit, dice: int) -> CombatTrait:
    if army.computer or army.ordered:
        return army.favours
    options = ("Firepower", "Armor") if army.favours == "firepower" else ("Armor", "Firepower")
    chosen = resolution.choose(
        army, f"{army.name} has {words.counted_successes(dice)} on Mobility. Add as many dice to:", options
    )
    return "firepower" if chosen == "Firepower" else "armor"


def war_phase(
    resolution: LargeScaleResolution, army: LargeScaleUnit, targets: Sequence[LargeScaleUnit], bonus: int = 0
) -> int:
    """Phase Two."""
    net = _roll(
        resolution,
        army,
        pools.firepower(resolution.battle, army).with_bonus(bonus),
        "Each success over the enemy's Armor roll is a casualty point.",
    )
    resolution.use_up(army, "dice", "successes", "damage")
    for target in targets:
        resolution.cue(Cue("strike", army.id, target.id))
    text = f"War: {army.name} attacks {', '.join(target.name for target in targets)}"
    details = not army.sheetless and ("Firepower", traits.firepower(resolution.battle, army)), ("Successes", net)
    resolution.say(text, army, *targets, note=words.counted_successes(net.total), details=details, public=True)
    return net.total


def survival_phase(resolution: LargeScaleResolution, army: LargeScaleUnit, hits: int, bonus: int = 0) -> int:
    """Phase Three. One Armor roll meets all the Firepower aimed at it. Returns the casualty points."""
    net = _roll(
        resolution,
        army,
        pools.armor(resolution.battle, army).with_bonus(bonus),
        f"Against {words.counted_successes(hits)} of Firepower.",
    )
    resolution.use_up(army, "defense", "soak")
    points = max(0, hits - net.total)
    text = f"Survival: {army.name} {'takes losses' if points else 'stands firm'}"
    details = not army.sheetless and ("Armor", traits.armor(resolution.battle, army)), ("Successes", net)
    resolution.say(
        text, army, note=f"{words.counted_successes(net.total)} against {hits}", details=details, public=True
    )
    return points


def gain_experience(resolution: LargeScaleResolution, army: LargeScaleUnit) -> None:
    """Promotes an army that has fought, whether it won or lost."""
    if resolution.battle.settings.promotion and army.experience in NEXT_RANK and army.troops != 0:
        rank = NEXT_RANK[army.experience]
        resolution.update(army, experience=rank)
        resolution.say(f"{army.name} is now {rank}", army)


def strike_all(resolution: LargeScaleResolution, unit: LargeScaleUnit, targets: Sequence[LargeScaleUnit]) -> None:
    """One Firepower roll against each target's Armor, outside the phases of a day."""
    if not (struck := [target for target in targets if not target.attached]):
        raise Refusal("A general who commands an army is harmed only with it.")
    hits = war_phase(resolution, reveal(resolution, unit), struck)
    points = [survival_phase(resolution, target, hits) for target in struck]
    for target, lost in zip(struck, points, strict=True):
        casualties.deal_damage(resolution, target, lost, {unit.id: hits})
    casualties.end_war_if_over(resolution)
