"""Phase Four and what follows: casualty points, the end of a war, and the count of the defeated."""

from collections.abc import Mapping

from rules.base.words import counted
from rules.mechanics import moving
from rules.model.log import Cue
from rules.model.sides import Outcome
from rules.systems.large_scale import traits
from rules.systems.large_scale.unit import LargeScaleBattle, LargeScaleResolution, LargeScaleUnit


def enter_war(resolution: LargeScaleResolution, army: LargeScaleUnit) -> LargeScaleUnit:
    """Records its present strength, against which its losses are measured."""
    army = resolution.now(army)
    if army.strength or not army.group:
        return army
    return resolution.update(army, strength=traits.strength(resolution.battle, army))


def deal_damage(
    resolution: LargeScaleResolution, army: LargeScaleUnit, points: int, by: Mapping[str, int] | None = None
) -> None:
    """`by` has each attacker's Firepower successes, by its id. They share the credit in that proportion."""
    if not points:
        return
    army = enter_war(resolution, army)
    army = resolution.update(army, casualties=min(10_000, army.casualties + points), injured=army.group)
    if by and sum(by.values()) > 0:
        for id, successes in by.items():
            resolution.note_hit(army, points * successes / sum(by.values()), resolution.units.get(id))
    else:
        resolution.note_hit(army, points)
    resolution.cue(Cue("harm", army.id, text=f"-{points}"))
    harm = counted(points, "casualty point") if army.group else f"{points} lethal damage, unsoakable"
    note = f"{army.casualties} of {traits.strength(resolution.battle, army)} in all"
    resolution.say(f"Death: {army.name} takes {harm}", army, note=note)
    destroy_if_beaten(resolution, army)


def destroy_if_beaten(resolution: LargeScaleResolution, army: LargeScaleUnit) -> None:
    if army.standing and army.casualties and army.casualties >= traits.strength(resolution.battle, army):
        fate = "destroyed" if army.group else "incapacitated"
        resolution.say(f"{army.name} is {fate}", army, public=True)
        leave(resolution, army, fate)


def leave(resolution: LargeScaleResolution, army: LargeScaleUnit, fate: str) -> None:
    """Takes a beaten army off the field. Its living defeated become captives."""
    lost = count_losses(resolution, army)
    resolution.update(army, captives=lost - lost * resolution.battle.settings.dead // 100)
    moving.leave(resolution, army, fate)


def count_losses(resolution: LargeScaleResolution, army: LargeScaleUnit) -> int:
    """Turns its casualty points into troops lost, and returns how many."""
    army = resolution.now(army)
    if not army.group:
        return 0
    full = traits.strength(resolution.battle, army)
    lost = traits.defeated(army, full)
    resolution.update(army, casualties=0, strength=0, dug_in=0, has_initiative=False, defeated=army.defeated + lost)
    if army.casualties:
        left, share = (army.troops or 0) - lost, min(1, army.casualties / full)
        covers = max(1, traits.population_bonus(left, resolution.battle.settings))
        resolution.update(army, troops=left, square_count=min(army.square_count, covers))
        dead = lost * resolution.battle.settings.dead // 100
        resolution.say(
            f"Aftermath: {share:.0%} of {army.name} is defeated",
            army,
            note=f"{counted(lost, 'troop')}, of whom {dead:,} are dead; {left:,} remain",
            details=[f"{army.casualties} casualty points against {full} Firepower + Armor"],
        )
    return lost


def verdict(battle: LargeScaleBattle) -> Outcome | None:
    if battle.settings.bloodless >= battle.settings.quiet_days and len(battle.sides_fighting()) > 1:
        return Outcome(None, f"{counted(battle.settings.quiet_days, 'day')} of fighting have harmed nobody.")
    return None


def end_war_if_over(resolution: LargeScaleResolution) -> None:
    """Once the war is over, those still on the field count their losses. Hidden armies are ignored.

    The players' count waits for the fog to lift, or it would tell them that no enemy is left in it.
    """
    armies = [army for army in resolution.units.values() if not army.hidden]
    alone = len({army.side for army in armies if army.standing}) < 2 <= len({army.side for army in armies})
    fogged = resolution.battle.fog.mode != "off" and any(
        army.standing and army.side in resolution.battle.players for army in armies
    )
    if (alone and not fogged) or verdict(resolution.battle):
        for army in [each for each in resolution.units.values() if each.standing and each.strength]:
            destroy_if_beaten(resolution, army)  # by the Storyteller's edit
            if resolution.now(army).standing:
                count_losses(resolution, army)
                moving.refit(resolution, resolution.now(army), army)
