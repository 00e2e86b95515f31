"""Losing Health, as a long tick ends or at the Storyteller's hand."""

from rules.mechanics import moving
from rules.model.log import Cue
from rules.systems.many_hands import morale
from rules.systems.many_hands.unit import ManyHandsResolution, ManyHandsUnit, size_left


def land_damage(resolution: ManyHandsResolution) -> None:
    """The worst hit rolls Morale first, and a Company whose attackers have all given way need not roll."""
    struck = [unit for unit in resolution.battle.on_field() if unit.incoming]
    for unit in struck:
        lost = morale.levels_lost(resolution.battle.settings, unit, unit.incoming)
        _lose_health(resolution, resolution.update(unit, incoming=0, attackers=()), unit.incoming, lost)
    for unit in sorted(struck, key=lambda u: (-(u.wounds + u.incoming) / u.health, u.initiative)):
        attackers = [resolution.units[id] for id in unit.attackers if id in resolution.units]
        if not attackers or any(each.standing for each in attackers):
            _check_morale(resolution, resolution.now(unit))


def deal_damage(resolution: ManyHandsResolution, unit: ManyHandsUnit, levels: int) -> None:
    """The Storyteller's damage, which lands at once and in full."""
    if levels:
        resolution.note_hit(unit, levels)
        _lose_health(resolution, unit, levels, levels)
        _check_morale(resolution, resolution.now(unit))


def _lose_health(resolution: ManyHandsResolution, unit: ManyHandsUnit, damage: int, levels: int) -> None:
    resolution.note_harm()
    resolution.cue(Cue("harm", unit.id, text=f"-{damage}"))
    hurt = resolution.update(unit, wounds=min(unit.health, unit.wounds + levels))
    hurt = resolution.update(unit, troops=min(unit.troops or 1, size_left(hurt)))
    note = f"Health {unit.health_left} → {hurt.health_left}; Size {unit.troops:,} → {hurt.troops:,}"
    if not hurt.health_left:
        fate = "incapacitated" if unit.as_character else "destroyed"
        resolution.say(f"{unit.name} is {fate}", unit, note=note, public=True)
        moving.leave(resolution, unit, fate)
        return
    if levels < damage:
        resolution.cue(Cue("word", unit.id, text="Gives ground"))
        note += f"; it gives ground before the other {damage - levels} damage can land"
    resolution.say(f"{unit.name} {'is wounded' if unit.as_character else 'takes losses'}", unit, note=note, public=True)
    moving.refit(resolution, hurt, unit)


def _check_morale(resolution: ManyHandsResolution, unit: ManyHandsUnit) -> None:
    if morale.must_roll(resolution.battle.settings, unit):
        morale.resolve(
            resolution, morale.after_losses(resolution.battle.settings, resolution.update(unit, morale_rolled=True))
        )
