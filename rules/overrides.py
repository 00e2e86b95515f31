"""The Storyteller outranks the rules. These actions on units are allowed at any time, and all are logged."""

from typing import Annotated, Any

from msgspec import Struct
from msgspec.structs import replace

from rules import deployment, limits, moves, muster
from rules.action import Action
from rules.battle import S, U
from rules.errors import BadInput, Refusal
from rules.names import fold, unused_name
from rules.resolution import Resolution
from rules.schema import Key, TargetKey, UnitKey, form_of, keys_of, rebuild
from rules.standing import reveal, set_hidden
from rules.unit import AmountKey, BoostKey, LastingKey, Modifier, Unit

Values = Annotated[dict[str, Any], Key("Values")]
DamageKey = Annotated[int, Key("Amount", "", 0, 1000)]
SupernaturalKey = Annotated[bool, Key("Supernatural assault", "A devastating spell or the like.")]


class Damage(Action, frozen=True, kw_only=True, tag="damage"):
    unit: UnitKey
    amount: DamageKey = 1
    supernatural: SupernaturalKey = False

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.present(self.unit)
        r.say(f"Storyteller: {self.amount} damage to {unit.name}", unit)
        r.system.damage(r, unit, self.amount, self.supernatural)


class Edit(Action, frozen=True, kw_only=True, tag="edit"):
    unit: UnitKey
    values: Values

    def resolve(self, r: Resolution) -> None:
        old = r.battle.unit(self.unit)
        new = edit(r, old, self.values)
        changes = changes_told(r, old, new)
        r.say(f"Storyteller: edits {new.name}", new, note="; ".join(changes) or "No change", details=changes)


def edit(r: Resolution[U, S], old: U, values: dict[str, Any]) -> U:
    new = r.system.muster(rebuild(old, values), r.battle.table, old)
    if any(fold(other.name) == fold(new.name) for other in r.units.values() if other.id != old.id):
        raise BadInput(f'Another unit is called "{new.name}".')
    r.units[old.id] = new = replace(new, side=muster.side_called(r, new.side))
    if not old.is_player_character:  # one who changes sides does not hand the enemy's secrets to the table
        muster.infer_players(r, new)
    if new.side != old.side or new.group != old.group:
        for other in list(r.units.values()):
            if other.attached == old.id or (other.id == old.id and new.attached == old.attached):
                r.update(other, attached=None)
    new = muster.link(r, r.now(new))
    if new.hidden and not old.hidden:
        set_hidden(r, new, True)
    elif old.hidden and not new.hidden:
        reveal(r, r.update(new, hidden=True))
    first_troops = max(new.first_troops, r.system.survivors(new))
    new = r.update(new, first_troops=first_troops, fate=new.fate if new.state == "out" else "")
    if new.state == "out":
        moves.leave(r, new, new.fate or "taken out")
    elif _shape(r, old) != _shape(r, new):
        moves.refit(r, new, old)
    if old.state == "out" and new.state != "out" and not r.battle.deploying:
        r.system.join(r, r.now(new))
    return r.now(new)


def _shape(r: Resolution, unit: Unit) -> tuple[object, ...]:
    return (
        unit.at,
        unit.width,
        unit.attached,
        unit.group,
        unit.standing,
        unit.state == "out",
        r.system.footprint(unit),
    )


def changes_told(r: Resolution[U, S], old: Struct, new: Struct) -> list[str]:
    """Such as "Drill poor → elite", for each key that differs."""
    was, now = keys_of(old), keys_of(new)

    def shown(value: object) -> str:
        if isinstance(value, str) and value in r.units:
            return r.units[value].name
        return "none" if value is None else str(value)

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

    def resolve(self, r: Resolution) -> None:
        unit = _bring_in(r, self.values)
        r.say(f"{unit.name} takes the field", unit, public=True)


def _bring_in(r: Resolution[U, S], recruit: dict[str, Any] | Unit) -> U:
    if len(r.units) >= limits.UNITS:
        raise Refusal(f"A battle holds at most {limits.UNITS:,} units.")
    (unit,) = muster.enlist(r, [recruit])
    deployment.deploy(r, [unit], nearby=True)
    if not r.battle.deploying:
        r.system.join(r, r.now(unit))
    return r.now(unit)


class Remove(Action, frozen=True, kw_only=True, tag="remove"):
    """As though it had never been there: it does not count as a loss."""

    unit: UnitKey

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.unit(self.unit)
        r.say(f"Storyteller: removes {unit.name}", unit)
        _strike_off(r, unit)


def _strike_off(r: Resolution, unit: Unit) -> None:
    moves.leave(r, unit, "removed")
    if r.battle.turn == unit.id:
        r.system.end_turn(r)
    del r.units[unit.id]
    others: list[Unit] = list(r.units.values())
    for other in others:
        for entry in form_of(type(other)):
            held = getattr(other, entry.key)
            if entry.kind == "unit" and held == unit.id:
                r.update(other, **{entry.key: None})
            elif entry.item and entry.item.kind == "unit" and unit.id in held:
                r.update(other, **{entry.key: tuple(each for each in held if each != unit.id)})


class Split(Action, frozen=True, kw_only=True, tag="split"):
    unit: UnitKey
    troops: Annotated[int | None, Key("Troops to split off", "Leave out for half.", 1, 10_000_000)] = None
    name: Annotated[str, Key("Their name")] = ""

    def resolve(self, r: Resolution) -> None:
        unit, whole = _whole_group(r, self.unit)
        troops = self.troops or whole // 2
        if not 0 < troops < whole:
            raise Refusal(f"{unit.name} has {whole:,} troops, and must keep some.")
        edit(r, unit, {"troops": whole - troops})
        rest = r.update(unit, first_troops=max(1, unit.first_troops - troops))
        name = self.name or unused_name(r.units.values(), unit.name)
        recruit = r.system.muster(replace(unit, name=name, troops=troops, width=None), r.battle.table, unit)
        new = r.update(_bring_in(r, recruit), first_troops=troops)
        r.say(f"{new.name} splits from {unit.name}", new, rest, note=f"{troops:,} troops", public=True)


class Merge(Action, frozen=True, kw_only=True, tag="merge"):
    """The unit's troops join the target, and take on its traits."""

    unit: UnitKey
    target: TargetKey

    def resolve(self, r: Resolution) -> None:
        unit, _ = _whole_group(r, self.unit)
        target, troops = _whole_group(r, self.target)
        if unit.id == target.id or unit.side != target.side:
            raise Refusal("A group can merge only with another of its own side.")
        r.say(f"{unit.name} merges into {target.name}", unit, target, public=True)
        _strike_off(r, unit)
        edit(r, r.now(target), {"troops": troops + r.system.survivors(unit), "width": None})
        r.update(target, first_troops=target.first_troops + unit.first_troops)


def _whole_group(r: Resolution, name: str) -> tuple[Unit, int]:
    """The group, and its troops."""
    unit = r.battle.unit(name)
    if not unit.group or unit.state != "fighting":
        raise Refusal(f"{unit.name} is not a group in the fight.")
    return unit, unit.troops


class Modify(Action, frozen=True, kw_only=True, tag="modify"):
    """A stunt or a Charm."""

    unit: UnitKey
    what: BoostKey = "dice"
    amount: AmountKey = 2
    name: Annotated[str, Key("Name")] = "stunt"
    lasting: LastingKey = False
    successes: Annotated[int, Key("Successes besides", "As for a stunt of two or three points.", 0, 100)] = 0

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.unit(self.unit)
        added = [Modifier(self.what, self.amount, self.name, self.lasting)]
        if self.successes:
            added.append(Modifier("successes", self.successes, self.name, self.lasting))
        r.update(unit, modifiers=(*unit.modifiers, *added))
        span = "lasting" if self.lasting else "once"
        r.say(f"{unit.name}: {self.name}", unit, note=", ".join([*(each.told for each in added), span]))


class Condition(Action, frozen=True, kw_only=True, tag="condition"):
    unit: UnitKey
    name: Annotated[str, Key("Condition")]
    on: Annotated[bool, Key("On")] = True

    def resolve(self, r: Resolution) -> None:
        unit = r.battle.unit(self.unit)
        others = tuple(each for each in unit.conditions if fold(each) != fold(self.name))
        r.update(unit, conditions=(*others, self.name) if self.on else others)
        r.say(f"Storyteller: {unit.name} is {'' if self.on else 'no longer '}{self.name}", unit)


ACTIONS = (Damage, Edit, Add, Remove, Split, Merge, Modify, Condition)
