"""What the mean damage of an attack depends on, as keys, so that it is worked out only once for units that are alike.

A new field that changes an attack or a defense belongs here.
"""

from rules.systems.ex3.unit import Ex3Unit

Traits = tuple[object, ...]


def as_attacker(unit: Ex3Unit) -> Traits | None:
    """None for one whose numbers depend on more than its own traits."""
    if unit.held_by or unit.forming or unit.hidden:
        return None
    return (
        unit.attacks, unit.dropped, unit.side, unit.group, unit.size, unit.might, unit.spacing, unit.mounted,
        unit.prone, unit.orders, unit.flurry and unit.started, unit.modifiers, unit.active,
        unit.wounds and (unit.wounds, unit.health, unit.health_levels),
        # With its id, so that equal Charms are seldom compared.
        unit.charms and (unit.id, unit.charms),
        (unit.charms or unit.active) and (unit.exalt, unit.essence, unit.attribute, unit.ability, unit.excellency_cap),
    )  # fmt: skip


def as_target(unit: Ex3Unit) -> Traits | None:
    if unit.holding or unit.held_by:
        return None
    return (
        unit.attacks, unit.side, unit.group, unit.size, unit.might, unit.drill, unit.mounted, unit.state,
        unit.defense, unit.parry, unit.evasion, unit.soak, unit.prone, unit.onslaught, unit.full_defense,
        unit.flurry, unit.off_guard, unit.lost_clash, unit.modifiers, unit.active,
        unit.wounds and (unit.wounds, unit.health, unit.health_levels),
        unit.charms and (unit.id, unit.charms),
    )  # fmt: skip
