"""An actor from Foundry VTT's Exalted Third Edition."""

from rules.systems.ex3.stat_blocks.actor import Actor, JsonObject, Rating, added, best

_TRAITS = {
    "soak": "soak.value",
    "hardness": "hardness.value",
    "join_battle": "pools.joinbattle.value",
    "movement": "pools.movement.value",
    "command": "pools.command.value",
}
_KINDS = {"ranged": "archery", "bolt": "thrown"}
_POWERS = {"charm": "Charm", "spell": "spell", "specialability": "special ability", "merit": "merit"}
# What Wartable has no rule for: its name, and the value at which it changes nothing.
_UNPLAYED = {
    "motes.personal.max": ("motes", 0),
    "motes.peripheral.max": ("motes", 0),
    "dicemodifier.value": ("dice modifier", 0),
    "penaltymodifier.value": ("penalty modifier", 0),
    "baseinitiative.value": ("base Initiative", 3),
    "crashbonus.value": ("Initiative Break bonus", 5),
    "shieldinitiative.value": ("shield Initiative", 0),
    "immunities.onslaught": ("immunity to onslaught", False),
    "sizecategory": ("size category", "standard"),
    "legendarysize": ("legendary size", False),
    "warstrider.equipped": ("warstrider", False),
    "qualities": ("qualities", ""),
}


def is_foundry(block: JsonObject) -> bool:
    return bool({"battlegroup", "parry", "evasion", "soak", "pools"} & block.part("system").values.keys())


def read_foundry(block: JsonObject) -> Actor:
    actor, traits = Actor(), block.part("system")

    def rating(name: str) -> int | None:
        return best(*(traits.number(f"{kind}.{name}.value") for kind in ("attributes", "abilities")))

    character = block.word("type") == "character"
    actor.set(**{key: traits.number(path) for key, path in _TRAITS.items()})
    actor.set(
        defense=best(traits.number("parry.value"), traits.number("evasion.value")),
        willpower=traits.number("willpower.max") or traits.number("willpower.value"),
        control=traits.number("pools.grapple.value") or None,
        mounted=traits.truth("mount.mounted") or None,
    )
    levels = traits.part("health").part("levels")
    if traits.truth("battlegroup"):
        actor.set_group(traits, "{}.value")
        actor.set(health=levels.number("zero.value"))
    else:
        actor.set(health=levels.total(f"{level}.value" for level in levels.values) or None)
    actor.damage = traits.total(f"health.{kind}" for kind in ("bashing", "lethal", "aggravated"))
    # The first weapon is the one that it fights with, unless another is chosen.
    items = sorted(block.each("items"), key=lambda item: item.value("system.equipped") is False)
    if character:
        worn = (item for item in items if item.word("type") == "armor" and item.truth("system.equipped"))
        actor.set_character(rating, -sum(abs(item.number("system.penalty") or 0) for item in worn))
    for item in items:
        kind = item.word("type")
        if kind == "weapon":
            _add_weapon(actor, item, rating if character else None)
        elif kind == "action":
            actor.set_action(item.word("name"), item.number("system.value"))
        elif kind in _POWERS and not (character and item.word("system.merittype") == "story"):
            actor.unused.append(f"{_POWERS[kind]} {item.text('name')}")
    actor.unused += [f"effect {each.text('name')}" for each in block.each("effects") if not each.truth("disabled")]
    for path, (name, usual) in _UNPLAYED.items():
        if traits.value(path) not in (None, usual, str(usual)):
            actor.unused.append(name)
    return actor


def _add_weapon(actor: Actor, item: JsonObject, rating: Rating | None) -> None:
    """A character's weapon holds bonuses to its `rating`s. Anyone else's holds whole pools."""
    name, weapon = item.text("name"), item.part("system")
    tags = weapon.tags("traits.weapontags.value", "traits.weapontags.custom", "tags")
    kind = _KINDS.get(weapon.word("weapontype"), weapon.word("weapontype"))
    pool, damage = weapon.number("witheringaccuracy"), weapon.number("witheringdamage")
    accuracy: int | None = 0  # Foundry rolls the whole pool for a decisive attack too
    if rating:
        accuracy = pool
        pool = added(pool, rating(weapon.word("attribute") or "dexterity"), rating(weapon.word("ability")))
        adds = weapon.word("damageattribute") if "damageattribute" in weapon.values else "strength"
        damage = added(damage, rating(adds) or 0)
        if pool is None:
            actor.unused.append(f"weapon {name}")
            return
    if weapon.truth("poison.apply"):
        actor.unused.append(f"poison on {name}")
    kind = "brawl" if kind == "melee" and "brawl" in tags else kind
    minimum = weapon.number("overwhelming")
    actor.add_attack(name, kind, tags, pool=pool, damage=damage, minimum=minimum, accuracy=accuracy)
