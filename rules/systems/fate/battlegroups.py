"""Leaders, heroes and relays, and what they make of a group's Abilities, Drill and Scale."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from rules.base.names import possessive
from rules.base.tally import Part, Tally, sum_of, tally
from rules.mechanics import fog
from rules.model.units import Index
from rules.systems.fate.settings import Duel
from rules.systems.fate.unit import Ability, FateBattle, FateResolution, FateUnit

UNCAPPED = 100  # the War of a player's character who has not been given one
LOWEST = -100  # Fate's ladder runs below 0


def host_of(battle: FateBattle, unit: FateUnit) -> FateUnit | None:
    host = battle.host(unit)
    return host if host and host.standing else None


def attached_characters(battle: FateBattle, group: FateUnit) -> list[FateUnit]:
    if not group.group:
        return []
    return [unit for unit in battle.attached_units(group) if unit.standing]


def leader_of(battle: FateBattle, group: FateUnit) -> FateUnit | None:
    """The first attached leader. Any other serves as a hero."""
    for unit in attached_characters(battle, group):
        if unit.role == "leader":
            return unit
    return None


def acting_leader(battle: FateBattle, group: FateUnit) -> FateUnit | None:
    """Its leader, unless that leader is in a duel."""
    leader = leader_of(battle, group)
    return None if leader is None or duel_of(battle, leader) else leader


def role_of(battle: FateBattle, unit: FateUnit) -> str:
    """Its role, or an empty string for a group. An individual on its own is a hero."""
    host = host_of(battle, unit)
    if host is None:
        return "" if unit.group else "hero"
    leader = leader_of(battle, host) if unit.role == "leader" else None
    return "hero" if leader and leader.id != unit.id else unit.role


def takes_turns(battle: FateBattle, unit: FateUnit) -> bool:
    """A leader acts on the group's turn, and a relay not at all."""
    if not unit.standing:
        return False
    return not unit.attached or role_of(battle, unit) == "hero" or duel_of(battle, unit) is not None


def duel_of(battle: FateBattle, unit: FateUnit) -> Duel | None:
    for duel in battle.settings.duels:
        if unit.id in duel.members and len({each.side for each in duellists(battle, duel)}) > 1:
            return duel
    return None


def duellists(battle: FateBattle, duel: Duel) -> list[FateUnit]:
    return [unit for id in duel.members if (unit := battle.units.get(id)) and unit.standing]


def leader_duels(battle: FateBattle, group: FateUnit) -> bool:
    leader = leader_of(battle, group) if battle.settings.duels else None
    return leader is not None and duel_of(battle, leader) is not None


def rating(battle: FateBattle, unit: FateUnit, ability: Ability) -> Tally:
    """The higher of the group's and its leader's, if both have it; then relays, and the aid of heroes."""
    own = unit.rated(ability)
    parts = [(own, ability.title())]
    cap = None
    for member in attached_characters(battle, unit):
        if member.role == "relay" and member.enhances == ability:
            parts.append((battle.settings.relay_bonus, member.name))
        elif member.role == "leader" and cap is None:
            cap = UNCAPPED if member.sheetless and not member.war else member.war
            if 1 <= own < member.rated(ability) and not duel_of(battle, member):
                parts[0] = member.rated(ability), f"{possessive(member.name)} {ability.title()}"
    if ability == "drill" and cap is not None:
        parts.append((min(0, cap - sum_of(parts)), "beyond the leader's War"))
    if ability in unit.aided:
        parts.append((unit.aided.count(ability), "from heroes"))
    return tally(*parts)


def scale(unit: FateUnit) -> Tally:
    return tally((unit.might, "Might"), (unit.magnitude or 0, "Magnitude"))


def defending_scale(battle: FateBattle, unit: FateUnit) -> int:
    """Those within a group add its Scale to their own, except in a duel."""
    host = host_of(battle, unit)
    return unit.scale + (host.scale if host and not duel_of(battle, unit) else 0)


def modifier_sources(battle: FateBattle, unit: FateUnit, single: bool | None = None) -> list[FateUnit]:
    """Whose stunts and Charms count: for an action, or with `single` given for a defence.

    One character's defences shield a whole group only from a single large effect.
    """
    if single is None:
        others = [leader] if (leader := acting_leader(battle, unit)) else []
    else:
        others = attached_characters(battle, unit) if single else []
    return [each for each in (unit, *others) if each.modifiers]


def why_mob(battle: FateBattle, unit: FateUnit) -> str:
    """Why the group is a Mob, or an empty string if it is not."""
    if unit.parent and (parent := battle.units.get(unit.parent)) and why_mob(battle, parent):
        return f"drawn from {parent.name}"
    if not unit.group:
        return ""
    if (unit.magnitude or 0) > rating(battle, unit, "drill").total + 1:
        return "too many for its Drill"
    if unit.ungoverned and not leader_of(battle, unit):
        return "beyond its Commander's War"
    if battle.deploying and unit.id in beyond_command(battle):
        return "beyond its Commander's War"
    return ""


def beyond_command(battle: FateBattle) -> list[str]:
    """The leaderless groups of each side that has more of them than its Commander has War."""
    loose, counts, wars = battle.look_up(_LEADERLESS)
    beyond = {side for side, count in counts.items() if count > wars.get(side, battle.settings.absent_war)}
    return [id for id, side in loose if side in beyond] if beyond else []


def _leaderless(units: Mapping[str, FateUnit]) -> tuple[list[tuple[str, str]], Counter[str], dict[str, int]]:
    """The id and side of each leaderless group, how many each side has, and its Commander's War."""
    led, wars = set(), dict[str, int]()
    for unit in units.values():
        if unit.role == "leader" and unit.standing:
            led.add(unit.attached)
        if unit.commander:
            wars[unit.side] = max(
                wars.get(unit.side, 0), (unit.war or UNCAPPED * unit.sheetless) if unit.standing else 0
            )
    loose = [(u.id, u.side) for u in units.values() if u.group and u.standing and u.id not in led and not u.parent]
    return loose, Counter([side for _, side in loose]), wars


_LEADERLESS = Index(
    _leaderless,
    *("role", "state", "attached", "commander", "side", "war", "player", "group", "parent"),
    *FateUnit.sheet_keys,
)


def update_mobs(resolution: FateResolution) -> None:
    """The players learn of a Mob once the groups that they can see are enough to explain it."""
    loose = [resolution.units[id] for id in beyond_command(resolution.battle)]
    untold = [unit for unit in loose if unit.secret_mob or not unit.ungoverned]
    explained = beyond_command(fog.known_forces(resolution.battle)) if untold else []
    for unit in untold:
        secret = unit.id not in explained
        if not (secret and unit.ungoverned):
            resolution.update(unit, ungoverned=True, secret_mob=secret)
            note = "Its side has more leaderless groups than its Commander has War"
            resolution.say(f"{unit.name} becomes a Mob", unit, note=note, public=not secret)


def seems_mob(battle: FateBattle, unit: FateUnit) -> bool:
    return bool(why_mob(battle, replace(unit, ungoverned=False) if unit.secret_mob else unit))


def as_known(known: FateBattle, unseen: frozenset[str]) -> FateBattle:
    units = known.units | {id: replace(known.units[id], commander=False) for id in unseen}
    units |= {id: replace(unit, ungoverned=False) for id, unit in units.items() if unit.secret_mob}
    aspects = tuple(aspect for aspect in known.settings.aspects if not aspect.secret)
    return replace(known, units=units, settings=replace(known.settings, aspects=aspects))


def able_to_aid(battle: FateBattle, group: FateUnit, ability: Ability) -> list[FateUnit]:
    """Heroes who still have their action, and are better at it than the group is."""
    ready = [
        hero
        for hero in attached_characters(battle, group)
        if not hero.action_used and role_of(battle, hero) == "hero" and not duel_of(battle, hero)
    ]
    return [hero for hero in ready if hero.rated(ability) > rating(battle, group, ability).total]


def aid(resolution: FateResolution, hero: FateUnit, group: FateUnit, ability: Ability) -> None:
    resolution.update(hero, action_used=True)
    resolution.update(group, aided=(*resolution.now(group).aided, ability))
    note = f"+1 {ability.title()} for this exchange"
    resolution.say(f"{hero.name} aids {group.name}", hero, group, note=note, public=True)


def offer_aid(resolution: FateResolution, group: FateUnit, ability: Ability) -> None:
    """A hero whose turn is yet to come may spend it at the moment that the group uses the Ability."""
    for hero in attached_characters(resolution.battle, group):
        if not (hero.computer or hero.acted) and hero in able_to_aid(resolution.battle, resolution.now(group), ability):
            prompt = f"Does {hero.name} spend this exchange's action on +1 {ability.title()} for {group.name}?"
            if resolution.choose(hero, prompt, ("No", "Aid")) == "Aid":
                aid(resolution, hero, group, ability)


def on_ladder(*parts: Part) -> Tally:
    return tally(*parts, least=LOWEST)
