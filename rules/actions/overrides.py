"""The Storyteller's overrides: actions on units that are allowed at any time, and are always logged."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules.base import limits
from rules.base.errors import BadInput, Refusal
from rules.base.names import fold, unused_name
from rules.base.schema import Key, TargetKey, UnitKey, form_of, keys_of, map_names, naming_keys, rebuild
from rules.base.words import counted
from rules.engine.resolution import Resolution
from rules.mechanics import conditions, deployment, essence, moving, reinforcements, setup
from rules.mechanics.marching import release
from rules.mechanics.positions import attach_where_put, is_stranded, reveal, set_hidden
from rules.model.action import Action
from rules.model.system import S, U
from rules.model.unit import AmountKey, BoostKey, ConditionTerms, LastingKey, Modifier, Unit

Values = Annotated[dict[str, Any], Key("Values")]
DamageKey = Annotated[int, Key("Amount", "", 0, 1000)]
SupernaturalKey = Annotated[bool, Key("Supernatural assault", "A devastating spell or the like.")]


class Damage(Action, frozen=True, kw_only=True, tag="damage"):
    unit: UnitKey
    amount: DamageKey = 1
    supernatural: SupernaturalKey = False

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.present(self.unit)
        resolution.say(f"Storyteller: {self.amount} damage to {unit.name}", unit)
        resolution.system.damage(resolution, unit, self.amount, self.supernatural)


class Edit(Action, frozen=True, kw_only=True, tag="edit"):
    unit: UnitKey
    values: Values

    def resolve(self, resolution: Resolution) -> None:
        old = resolution.battle.enlisted(self.unit)
        new = edit(resolution, old, self.values)
        changes = describe_changes(resolution, old, new)
        resolution.say(f"Storyteller: edits {new.name}", new, note="; ".join(changes) or "No change", details=changes)


def edit(resolution: Resolution[U, S], old: U, values: dict[str, Any]) -> U:
    new = resolution.system.complete_unit(rebuild(old, values), resolution.battle.settings, old)
    if any(fold(other.name) == fold(new.name) for other in resolution.battle.roster if other.id != old.id):
        raise BadInput(f'Another unit is called "{new.name}".')
    awaited = old.id not in resolution.units
    resolution.units[old.id] = new = replace(new, side=setup.side_called(resolution, new.side))
    if not old.player:  # one who changes sides does not hand the enemy's secrets to the table
        setup.infer_players(resolution, new)
    if new.side != old.side or new.group != old.group or (old.travel == "sail") != (new.travel == "sail"):
        release(resolution, new)
        if new.attached == old.attached:
            resolution.update(new, attached=None)
    if new.at != old.at:
        resolution.update(new, auto_placed=False)
    new = setup.link(resolution, resolution.now(new))
    if new.conditions != old.conditions:
        conditions.set_terms(resolution, new, conditions.terms_of(new))
    if awaited or reinforcements.is_early(resolution.battle, new):
        new = resolution.update(new, first_troops=resolution.system.survivors(new)) if awaited else resolution.now(new)
        reinforcements.hold_back(resolution, [new])
        return new
    if new.hidden and not old.hidden:
        set_hidden(resolution, new, True)
    elif old.hidden and not new.hidden:
        reveal(resolution, resolution.update(new, hidden=True))
    first_troops = max(new.first_troops, resolution.system.survivors(new))
    new = resolution.update(new, first_troops=first_troops, arrives=0, fate=new.fate if new.state == "out" else "")
    if new.abandoned and new.standing:
        new = resolution.update(new, abandoned=False)
    if new.state == "out":
        moving.leave(resolution, new, new.fate or "taken out")
    elif _shape(resolution, old) != _shape(resolution, new) or is_stranded(resolution.battle, new):
        moving.refit(resolution, new, old)
    if old.state == "out" and new.state != "out" and not resolution.battle.deploying:
        resolution.system.join(resolution, resolution.now(new))
    return resolution.now(new)


def _shape(resolution: Resolution, unit: Unit) -> tuple[object, ...]:
    return (
        unit.at,
        unit.width,
        unit.attached,
        unit.group,
        unit.travel,
        unit.engine,
        unit.standing,
        unit.state == "out",
        resolution.system.footprint(unit),
    )


def describe_changes(resolution: Resolution[U, S], old: Struct, new: Struct) -> list[str]:
    """Such as "Drill poor → elite", for each key that differs."""
    was, now = keys_of(old), keys_of(new)

    def shown(value: object) -> str:
        if isinstance(value, str) and value in resolution.units:
            return resolution.units[value].name
        if isinstance(value, bool):
            return "yes" if value else "no"
        return "none" if value in (None, "") else str(value)

    return [
        f"{entry.title} changed"
        if entry.kind in ("list", "struct", "picture")
        else f"{entry.title} {shown(was[entry.key])} → {shown(now[entry.key])}"
        for entry in form_of(type(new))
        if was[entry.key] != now[entry.key]
    ]


class Add(Action, frozen=True, kw_only=True, tag="add"):
    """Reinforcements. The values are a unit's keys."""

    values: Values

    def resolve(self, resolution: Resolution) -> None:
        unit = _bring_in(resolution, self.values)
        if unit.id in resolution.units:
            resolution.say(f"{unit.name} takes the field", unit, public=True)
            if self.values.get("at"):
                attach_where_put(resolution, unit)
        else:
            resolution.say(f"Storyteller: {unit.name} is on its way", unit, note=f"Round {unit.arrives}")


class Arrive(Action, frozen=True, kw_only=True, tag="arrive"):
    """Brings in one of the reinforcements before its round."""

    unit: UnitKey

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.enlisted(self.unit)
        if unit.id in resolution.units:
            raise Refusal(f"{unit.name} has arrived already.")
        reinforcements.arrive(resolution, unit)


def _bring_in(resolution: Resolution[U, S], recruit: dict[str, Any] | Unit) -> U:
    if len(resolution.battle.roster) >= limits.UNITS:
        raise Refusal(f"A battle holds at most {limits.UNITS:,} units.")
    if not (present := setup.enlist(resolution, [recruit])):
        return resolution.battle.reinforcements[-1]
    (unit,) = present
    deployment.deploy(resolution, [unit], nearby=True)
    if not resolution.battle.deploying:
        resolution.system.join(resolution, resolution.now(unit))
    return resolution.now(unit)


class Remove(Action, frozen=True, kw_only=True, tag="remove"):
    """Deletes a unit from the battle. It does not count as a loss."""

    unit: UnitKey

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.enlisted(self.unit)
        resolution.say(f"Storyteller: removes {unit.name}", unit)
        _strike_off(resolution, unit)


def _strike_off(resolution: Resolution, unit: Unit) -> None:
    resolution.units[unit.id] = resolution.battle.enlisted(unit.id)
    resolution.set(reinforcements=tuple(each for each in resolution.battle.reinforcements if each.id != unit.id))
    moving.leave(resolution, unit, "removed")
    if resolution.battle.turn == unit.id:
        resolution.system.end_turn(resolution)
    del resolution.units[unit.id]
    others: list[Unit] = resolution.battle.roster
    for other in others:
        for key in naming_keys(type(other)):
            if (held := getattr(other, key)) and (
                kept := map_names(held, lambda id: None if id == unit.id else id)
            ) != held:
                reinforcements.change(resolution, other, **{key: kept})


class Split(Action, frozen=True, kw_only=True, tag="split"):
    unit: UnitKey
    troops: Annotated[int | None, Key("Troops to split off", "Leave out for half.", 1, 10_000_000)] = None
    name: Annotated[str, Key("Their name")] = ""

    def resolve(self, resolution: Resolution) -> None:
        unit, whole = _whole_group(resolution, self.unit)
        troops = self.troops or whole // 2
        if not 0 < troops < whole:
            raise Refusal(f"{unit.name} has {counted(whole, 'troop')}, and must keep some.")
        edit(resolution, unit, {"troops": whole - troops})
        rest = resolution.update(unit, first_troops=max(1, unit.first_troops - troops))
        name = self.name or unused_name((each.name for each in resolution.battle.roster), unit.name)
        recruit = resolution.system.complete_unit(
            replace(unit, name=name, troops=troops, width=None), resolution.battle.settings, unit
        )
        new = resolution.update(_bring_in(resolution, recruit), first_troops=troops)
        resolution.say(f"{new.name} splits from {unit.name}", new, rest, note=counted(troops, "troop"), public=True)


class Merge(Action, frozen=True, kw_only=True, tag="merge"):
    """The unit's troops join the target, and take on its traits."""

    unit: UnitKey
    target: TargetKey

    def resolve(self, resolution: Resolution) -> None:
        unit, _ = _whole_group(resolution, self.unit)
        target, troops = _whole_group(resolution, self.target)
        if unit.id == target.id or unit.side != target.side:
            raise Refusal("A group can merge only with another of its own side.")
        resolution.say(f"{unit.name} merges into {target.name}", unit, target, public=True)
        _strike_off(resolution, unit)
        edit(resolution, resolution.now(target), {"troops": troops + resolution.system.survivors(unit), "width": None})
        resolution.update(target, first_troops=target.first_troops + unit.first_troops)


def _whole_group(resolution: Resolution, name: str) -> tuple[Unit, int]:
    """The named group and its number of troops. Raises Refusal unless it is fighting."""
    unit = resolution.battle.unit(name)
    if not unit.group or unit.state != "fighting":
        raise Refusal(f"{unit.name} is not a group in the fight.")
    return unit, unit.troops


class Modify(Action, frozen=True, kw_only=True, tag="modify"):
    """Gives a unit the bonus of a stunt or a Charm."""

    unit: UnitKey
    what: BoostKey = "dice"
    amount: AmountKey = 2
    name: Annotated[str, Key("Name")] = "stunt"
    lasting: LastingKey = False
    successes: Annotated[int, Key("Successes besides", "As for a stunt of two or three points.", 0, 100)] = 0

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        added = [Modifier(self.what, self.amount, self.name, self.lasting)]
        if self.successes:
            added.append(Modifier("successes", self.successes, self.name, self.lasting))
        resolution.update(unit, modifiers=(*unit.modifiers, *added))
        notes = [*(each.description for each in added), "lasting" if self.lasting else "once"]
        if isinstance(unit, essence.EssenceUnit) and "stunt" in fold(self.name):
            restored = essence.restore_willpower(resolution, unit, self.successes)  # a point for each success
            notes += [f"{restored} Willpower back"] if restored else []
        resolution.say(f"{unit.name}: {self.name}", unit, note=", ".join(notes))


class Condition(Action, frozen=True, kw_only=True, tag="condition"):
    unit: UnitKey
    name: Annotated[str, Key("Condition")]
    on: Annotated[bool, Key("On")] = True
    rounds: Annotated[int | None, Key("Rounds", "Counting this one. Leave out for it to last.", 1, 1000)] = None
    public: Annotated[bool, Key("The players see it")] = False

    def resolve(self, resolution: Resolution) -> None:
        unit = resolution.battle.unit(self.unit)
        others = [each for each in conditions.terms_of(unit) if fold(each.name) != fold(self.name)]
        last_round = self.rounds and max(1, resolution.battle.round) + self.rounds - 1
        added = [ConditionTerms(self.name, last_round, self.public)] if self.on else []
        conditions.set_terms(resolution, unit, [*others, *added])
        note = f"For {counted(self.rounds, 'round')}" if self.rounds and self.on else ""
        resolution.say(f"Storyteller: {unit.name} is {'' if self.on else 'no longer '}{self.name}", unit, note=note)
