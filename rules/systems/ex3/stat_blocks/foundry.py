"""An actor from Foundry VTT's Exalted Third Edition."""

from rules.systems.ex3.stat_blocks.actor import Actor, JsonObject, Keys, Rating, added, best
from rules.systems.ex3.stat_blocks.foundry_charms import add_charm, add_spell

_TRAITS = {
    "soak": "soak.value",
    "hardness": "hardness.value",
    "join_battle": "pools.joinbattle.value",
    "movement": "pools.movement.value",
    "command": "pools.command.value",
}
_OPTIONAL_POOLS = {"control": "grapple", "resistance": "resistance", "sorcery": "sorcery"}  # 0 means not given
_RATED = ("essence", "parry", "evasion", "soak", "hardness", "might", "size", "resolve", "guile")  # for formulas
_KINDS = {"ranged": "archery", "bolt": "thrown"}
_POWERS = {"specialability": "special ability", "merit": "merit"}
# What Wartable has no rule for: its name, and the value at which it changes nothing.
_UNPLAYED = {
    "dicemodifier.value": ("dice modifier", 0),
    "penaltymodifier.value": ("penalty modifier", 0),
    "baseinitiative.value": ("base Initiative", 3),
    "crashbonus.value": ("Initiative Break bonus", 5),
    "shieldinitiative.value": ("shield Initiative", 0),
    "immunities.onslaught": ("immunity to onslaught", False),
    "warstrider.equipped": ("warstrider", False),
    "qualities": ("qualities", ""),
}


def is_foundry(block: JsonObject) -> bool:
    return bool({"battlegroup", "parry", "evasion", "soak", "pools"} & block.part("system").values.keys())


def read_foundry(block: JsonObject) -> Actor:
    actor, traits = Actor(), block.part("system")

    def rating(name: str) -> int | None:
        if name in _RATED:
            return traits.number(f"{name}.value")
        return best(*(traits.number(f"{kind}.{name}.value") for kind in ("attributes", "abilities")))

    character = block.word("type") == "character"
    actor.set(**{key: traits.number(path) for key, path in _TRAITS.items()})
    actor.set(**{key: traits.number(f"pools.{name}.value") or None for key, name in _OPTIONAL_POOLS.items()})
    actor.set_defenses(rating("parry"), rating("evasion"))
    actor.set_willpower(traits.number("willpower.max"), traits.number("willpower.value"))
    size = "legendary" if traits.truth("legendarysize") else traits.word("sizecategory")
    actor.set(mounted=traits.truth("mount.mounted") or None, legendary_size=size == "legendary" or None)
    if size not in ("", "standard", "legendary"):
        actor.unused.append("size category")
    _read_health(actor, traits)
    motes = [traits.part("motes").part(pool) for pool in ("personal", "peripheral")]
    actor.set_motes(
        [pool.total(["max"]) for pool in motes],
        [pool.number("value") for pool in motes],
        [pool.total(["committed"]) for pool in motes],
    )
    actor.set_essence(traits.word("details.exalt"), rating("essence"), traits.number("anima.value"))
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
        elif kind == "charm":
            add_charm(actor, item, rating)
        elif kind == "spell":
            add_spell(actor, item)
        elif kind in _POWERS and not (character and item.word("system.merittype") == "story"):
            actor.unused.append(f"{_POWERS[kind]} {item.text('name')}")
    actor.unused += [f"effect {each.text('name')}" for each in block.each("effects") if not each.truth("disabled")]
    for path, (name, usual) in _UNPLAYED.items():
        if traits.value(path) not in (None, usual, str(usual)):
            actor.unused.append(name)
    return actor


def _read_health(actor: Actor, traits: JsonObject) -> None:
    levels = traits.part("health").part("levels")
    if traits.truth("battlegroup"):
        actor.set_group(traits, "{}.value")
        actor.set(health=levels.number("zero.value"))
    else:
        names = ("zero",), ("one",), ("two", "three"), ("four",), ("inc",)
        *track, last = (levels.total(f"{name}.value" for name in each) for each in names)
        actor.set_health(track, last)
    actor.set_damage(*(traits.total([f"health.{kind}"]) for kind in ("bashing", "lethal", "aggravated")))


def _add_weapon(actor: Actor, item: JsonObject, rating: Rating | None) -> None:
    """A character's weapon holds bonuses to its `rating`s. Anyone else's holds whole pools."""
    name, weapon = item.text("name"), item.part("system")
    tags = weapon.tags("traits.weapontags.value", "traits.weapontags.custom", "tags")
    kind = _KINDS.get(weapon.word("weapontype"), weapon.word("weapontype"))
    pool, damage = weapon.number("witheringaccuracy"), weapon.number("witheringdamage")
    accuracy: int | None = 0  # Foundry rolls the whole pool for a decisive attack too
    if rating:
        accuracy = pool
        attribute, ability = rating(weapon.word("attribute") or "dexterity"), rating(weapon.word("ability"))
        pool = added(pool, attribute, ability)
        adds = weapon.word("damageattribute") if "damageattribute" in weapon.values else "strength"
        damage = added(damage, rating(adds) or 0)
        if pool is None:
            actor.unused.append(f"weapon {name}")
            return
        if "attacks" not in actor.keys:
            actor.set(attribute=attribute, ability=ability)
    poison: Keys = {}
    if weapon.truth("poison.apply"):
        poison = {"poison": weapon.number("poison.damage"), "poison_rounds": weapon.number("poison.duration") or None}
    kind = "brawl" if kind == "melee" and "brawl" in tags else kind
    minimum = weapon.number("overwhelming")
    actor.add_attack(name, kind, tags, pool=pool, damage=damage, minimum=minimum, accuracy=accuracy, **poison)
