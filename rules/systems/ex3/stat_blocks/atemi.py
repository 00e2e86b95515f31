"""A battle group, quick character or character from Lot-Casting Atemi."""

from rules.base.errors import error_context
from rules.base.schema import build
from rules.systems.ex3.equipment import ARMOUR, FIXED_STRENGTH, Weapon
from rules.systems.ex3.stat_blocks.actor import RANGED, Actor, JsonObject, added, best
from rules.systems.ex3.stat_blocks.charms import charm_keys, plain_text, read_cost, read_duration

_TRAITS = {"soak": "soak", "hardness": "hardness", "join_battle": "join_battle", "movement": "movement"}
_OPTIONAL = {"control": "grapple_control", "strength": "strength", "awareness": "senses", "sorcery": "shape_sorcery"}
_CHARMS = ("charms", "qc_charms", "martial_arts_charms", "spirit_charms", "evocations")
_POWERS = {**dict.fromkeys(_CHARMS, "Charm"), "spells": "spell", "qc_merits": "merit", "poisons": "poison"}
_FIGHTING = {"archery", "awareness", "brawl", "dodge", "martial_arts", "melee", "thrown", "war"}
_SHIELD_DAMAGE = -2


def is_atemi(block: JsonObject) -> bool:
    return bool({"qc_attacks", "health_levels", "willpower_permanent", "join_battle"} & block.values.keys())


def read_atemi(block: JsonObject) -> Actor:
    actor = Actor()
    actor.set(**{key: block.number(path) for key, path in _TRAITS.items()})
    actor.set(**{key: block.number(path) or None for key, path in _OPTIONAL.items()})
    actor.set_defenses(block.number("parry"), block.number("evasion"))
    actor.set_willpower(block.number("willpower_permanent"), block.number("willpower_temporary"))
    *track, last = (block.total([f"health_level_{level}"]) for level in ("0s", "1s", "2s", "4s", "incap"))
    actor.set_health(track, last)
    actor.set(health=block.number("health_levels") or None)
    actor.set_damage(*(block.total([f"damage_{kind}"]) for kind in ("bashing", "lethal", "aggravated")))
    _read_essence(actor, block)
    if block.number("size"):
        actor.set_group(block, "{}")
        actor.set(perfect_morale=block.truth("perfect_morale"), magnitude=block.number("magnitude"))
    if _is_character(block):
        _read_character(actor, block)
    for action in block.each("actions"):
        actor.set_action(action.word("action"), action.number("pool"))
    for attack in block.each("qc_attacks"):
        _add_attack(actor, attack)
    for key, noun in _POWERS.items():
        if not _has_records(block, key):  # only their numbers
            actor.unused += [f"{noun}s"] * bool(block.value(key))
        elif key in _CHARMS or key == "spells":
            for charm in block.each(key):
                _add_charm(actor, charm, key)
        else:
            actor.unused += [f"{noun} {each.text('name')}" for each in block.each(key)]
    if block.number("grapple"):
        actor.unused.append("grapple attack pool")
    return actor


def _is_character(block: JsonObject) -> bool:
    return block.word("type").endswith("character") or "attr_dexterity" in block.values


def _read_essence(actor: Actor, block: JsonObject) -> None:
    pools, commitments = ("personal", "peripheral"), block.each("motes_committed")
    actor.set_motes(
        [block.total([f"motes_{pool}_total"]) for pool in pools],
        [block.number(f"motes_{pool}_current") for pool in pools],
        [sum(each.total(["motes"]) for each in commitments if each.word("pool") == pool) for pool in pools],
    )
    kind = block.word("type" if _is_character(block) else "excellency")
    actor.set_essence(kind, block.number("essence"), block.number("anima_level"))


def _add_charm(actor: Actor, charm: JsonObject, key: str) -> None:
    """Atemi holds no effects, so each is a note with a cost."""
    cost, varies = read_cost(charm.text("cost"))
    note = f"{varies} {plain_text(charm.text('summary') or charm.text('body'))}"
    if key == "spells":
        actor.add_charm(key, charm.text("name"), {"cost": str(cost)} | read_duration(charm.text("duration")), note)
        return
    ability = "martialarts" if key == "martial_arts_charms" else charm.word("ability") or charm.word("category")
    keys = charm_keys(cost, charm.word("timing"), charm.text("duration"), ability, charm.tags("keywords"))
    actor.add_charm("charms", charm.text("name"), keys, note)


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
    worn, armour = next((each for each in ARMOUR.items() if each[0] == name), ("none", ARMOUR["none"]))
    if worn == "none" and weight not in ("", "none", "unarmored"):
        actor.unused.append(f'the armour "{weight}"')
    mobility = armour.mobility - block.total(["bonus_mobility_penalty"])
    evasion = added(_halved(added(_rating(block, "dexterity"), _rating(block, "dodge"))), mobility)
    actor.set_character(lambda trait: _rating(block, trait), mobility)
    actor.set(
        armour=worn,
        soak=added(_rating(block, "stamina"), armour.soak, block.total(["bonus_soak"])),
        hardness=added(armour.hardness, block.total(["bonus_hardness"])),
    )
    unarmed = _halved(added(_rating(block, "dexterity"), _rating(block, "brawl")))
    actor.set_defenses(best(unarmed, *(_add_weapon(actor, block, each) for each in block.each("weapons"))), evasion)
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
    attribute = _rating(block, fields.word("attr") or "dexterity")
    skill = added(attribute, _rating(block, ability))
    if skill is None:
        actor.unused.append(f"weapon {name}")
        return None
    if "attacks" not in actor.keys:
        actor.set(attribute=attribute, ability=_rating(block, ability))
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
            FIXED_STRENGTH if tags & {"crossbow", "flame"} else strength,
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
