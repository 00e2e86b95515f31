"""Phase Four and what follows: casualty points, the end of a war, and the count of the defeated."""

from rules import moves
from rules.battle import Outcome
from rules.log import Cue
from rules.systems.large_scale import traits
from rules.systems.large_scale.army import Army, Draft, War
from rules.words import counted


def go_to_war(r: Draft, army: Army) -> Army:
    """Its losses will be measured against what it is now."""
    army = r.now(army)
    if army.strength or not army.group:
        return army
    return r.update(army, strength=traits.strength(r.battle, army))


def suffer(r: Draft, army: Army, points: int) -> None:
    if not points:
        return
    army = go_to_war(r, army)
    army = r.update(army, casualties=min(10_000, army.casualties + points), injured=army.group)
    r.draw_blood()
    r.cue(Cue("harm", army.id, text=f"-{points}"))
    harm = counted(points, "casualty point") if army.group else f"{points} lethal damage, unsoakable"
    note = f"{army.casualties} of {traits.strength(r.battle, army)} in all"
    r.say(f"Death: {army.name} takes {harm}", army, note=note)
    fall_if_spent(r, army)


def fall_if_spent(r: Draft, army: Army) -> None:
    if army.standing and army.casualties and army.casualties >= traits.strength(r.battle, army):
        fate = "destroyed" if army.group else "incapacitated"
        r.say(f"{army.name} is {fate}", army, public=True)
        leave(r, army, fate)


def leave(r: Draft, army: Army, fate: str) -> None:
    """It has lost its war, so the defeated who live are left to the enemy."""
    lost = reckon(r, army)
    r.update(army, captives=lost - lost * r.battle.table.dead // 100)
    moves.leave(r, army, fate)


def reckon(r: Draft, army: Army) -> int:
    """Turns its casualty points into troops lost, and returns how many."""
    army = r.now(army)
    if not army.group:
        return 0
    full = traits.strength(r.battle, army)
    lost = traits.defeated(army, full)
    r.update(army, casualties=0, strength=0, dug_in=0, has_initiative=False, defeated=army.defeated + lost)
    if army.casualties:
        left, share = (army.troops or 0) - lost, min(1, army.casualties / full)
        if left == 1:
            left = 2  # one alone would count as an Exalt
        covers = max(1, traits.population_bonus(left, r.battle.table))
        r.update(army, troops=left, covers=min(army.covers, covers))
        dead = lost * r.battle.table.dead // 100
        r.say(
            f"Aftermath: {share:.0%} of {army.name} is defeated",
            army,
            note=f"{lost:,} troops, of whom {dead:,} are dead; {left:,} remain",
            details=[f"{army.casualties} casualty points against {full} Firepower + Armor"],
        )
    return lost


def verdict(battle: War) -> Outcome | None:
    if battle.table.bloodless >= battle.table.quiet_days and len(battle.sides_fighting()) > 1:
        return Outcome(None, f"{battle.table.quiet_days} days of fighting have harmed nobody.")
    return None


def settle(r: Draft) -> None:
    """Once the war is over, those still on the field count their losses. A hidden army is at no war."""
    armies = [army for army in r.units.values() if not army.hidden]
    alone = len({army.side for army in armies if army.standing}) < 2 <= len({army.side for army in armies})
    if alone or verdict(r.battle):
        for army in [each for each in r.units.values() if each.standing and each.strength]:
            reckon(r, army)
            moves.refit(r, r.now(army), army)
