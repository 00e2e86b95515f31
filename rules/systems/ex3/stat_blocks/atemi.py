"""A battle group, quick character or character from Lot-Casting Atemi."""

from rules.base.errors import error_context
from rules.base.schema import build
from rules.systems.ex3.equipment import ARMOUR, Armour, Weapon
from rules.systems.ex3.stat_blocks.actor import RANGED, Actor, JsonObject, added, best

_TRAITS = {
    "soak": "soak",
    "hardness": "hardness",
    "willpower": "willpower_permanent",
    "join_battle": "join_battle",
    "movement": "movement",
}
_LEVELS = [f"health_level_{level}" for level in ("0s", "1s", "2s", "4s", "incap")]
_POWERS = {
    **dict.fromkeys(("charms", "qc_charms", "martial_arts_charms", "spirit_charms", "evocations"), "Charm"),
    "spells": "spell",
    "qc_merits": "merit",
    "poisons": "poison",
}
_FIGHTING = {"archery", "awareness", "brawl", "dodge", "martial_arts", "melee", "thrown", "war"}
_FIXED_STRENGTH = 4  # of a crossbow or a flame weapon
_SHIELD_DAMAGE = -2


def is_atemi(block: JsonObject) -> bool:
    return bool({"qc_attacks", "health_levels", "willpower_permanent", "join_battle"} & block.values.keys())


def read_atemi(block: JsonObject) -> Actor:
    actor = Actor()
    actor.set(**{key: block.number(path) for key, path in _TRAITS.items()})
    actor.set(
        defense=best(block.number("parry"), block.number("evasion")),
        health=block.number("health_levels") or block.total(_LEVELS) or None,
        control=block.number("grapple_control") or None,
    )
    actor.damage = block.total(f"damage_{kind}" for kind in ("bashing", "lethal", "aggravated"))
    if block.number("size"):
        actor.set_group(block, "{}")
        actor.set(perfect_morale=block.truth("perfect_morale"), magnitude=block.number("magnitude"))
    if block.word("type").endswith("character") or "attr_dexterity" in block.values:
        _read_character(actor, block)
    for action in block.each("actions"):
        actor.set_action(action.word("action"), action.number("pool"))
    for attack in block.each("qc_attacks"):
        _add_attack(actor, attack)
    for key, noun in _POWERS.items():
        if isinstance(listed := block.value(key), list):  # of records, or only of their numbers
            names = (each.get("name") if isinstance(each, dict) else None for each in listed)
            actor.unused += [f"{noun} {name}" if name else f"{noun}s" for name in names]
    if block.total(("motes_personal_total", "motes_peripheral_total")):
        actor.unused.append("motes")
    if block.number("grapple"):
        actor.unused.append("grapple attack pool")
    return actor


def _add_attack(actor: Actor, attack: JsonObject) -> None:
    tags, reach = attack.tags("tags"), attack.word("range")
    if "bolt" in tags:
        tags.add("thrown")
    # Atemi leaves "close" standing where no range has been chosen, as on a bow.
    kinds = ("brawl", "melee", "siege", "archery") if reach == "close" else (*RANGED, "brawl", "melee")
    kind = next((kind for kind in kinds if kind in tags), "")
    actor.add_attack(
        attack.text("name"),
        kind or ("melee" if reach == "close" and "thrown" in tags else ""),
        tags,
        reach.removeprefix("close"),
        pool=attack.number("pool"),
        damage=attack.number("damage"),
        minimum=attack.number("overwhelming"),
    )


def _read_character(actor: Actor, block: JsonObject) -> None:
    """Atemi stores none of a character's derived values."""
    weight = block.word("armor_weight")
    name = f"{weight} artifact" if block.truth("armor_is_artifact") else weight
    worn, armour = next((each for each in ARMOUR.items() if each[0] == name), ("none", Armour(0, 0, 0)))
    mobility = armour.mobility - block.total(["bonus_mobility_penalty"])
    evasion = added(_halved(added(_rating(block, "dexterity"), _rating(block, "dodge"))), mobility)
    actor.set_character(lambda trait: _rating(block, trait), mobility)
    actor.set(
        armour=worn,
        soak=added(_rating(block, "stamina"), armour.soak, block.total(["bonus_soak"])),
        hardness=added(armour.hardness, block.total(["bonus_hardness"])),
        defense=best(evasion, *(_add_weapon(actor, block, weapon) for weapon in block.each("weapons"))),
    )
    for each in block.each("specialties"):
        if each.word("ability") in _FIGHTING:
            actor.unused.append(f"specialty {each.text('context')}")
    for each in block.each("merits") if _has_records(block, "merits") else ():
        if each.word("merit_cat") != "story":
            actor.unused.append(f"merit {each.text('merit_name')}")


def _add_weapon(actor: Actor, block: JsonObject, fields: JsonObject) -> int | None:
    """Returns the Parry that it gives."""
    name, tags, ability = fields.text("name"), fields.tags("tags"), fields.word("ability") or "melee"
    kind = next((kind for kind in RANGED if kind in tags), "melee")
    if ability in ("melee", "brawl", "archery", "thrown") and kind != "siege":
        kind = ability
    if fields.truth("is_artifact"):
        tags.add("artifact")
    weight = fields.word("weight") or "light"
    with error_context(fields.place):
        weapon = build(Weapon, {"kind": kind, "weight": weight, "artifact": "artifact" in tags})
    skill = added(_rating(block, fields.word("attr") or "dexterity"), _rating(block, ability))
    if skill is None:
        actor.unused.append(f"weapon {name}")
        return None
    strength = _rating(block, fields.word("damage_attr") or "strength")
    accuracy = weapon.accuracy_dice + fields.total(["bonus_accuracy"])
    actor.add_attack(
        name,
        kind,
        tags,
        weight=weight,
        pool=added(skill, accuracy),
        accuracy=accuracy,
        damage=added(
            _FIXED_STRENGTH if tags & {"crossbow", "flame"} else strength,
            weapon.arms.damage + _SHIELD_DAMAGE * ("shield" in tags),
            fields.total(["bonus_damage"]),
        ),
        minimum=added(weapon.least, fields.total(["bonus_overwhelming"])),
    )
    parry = added(_halved(skill), weapon.arms.defense, fields.total(["bonus_defense"]))
    return None if weapon.ranged else parry


def _rating(block: JsonObject, name: str) -> int | None:
    """A martial art is named as "martial arts (Crane)"."""
    if name.startswith("martial_arts"):
        styles = (each for each in block.each("abil_martial_arts") if f"({each.word('style')})" in name)
        return best(*(style.number("rating") for style in styles))
    return None if name == "craft" else best(block.number(f"attr_{name}"), block.number(f"abil_{name}"))


def _halved(dice: int | None) -> int | None:
    return None if dice is None else (dice + 1) // 2


def _has_records(block: JsonObject, key: str) -> bool:
    return isinstance(listed := block.value(key), list) and all(isinstance(each, dict) for each in listed)
