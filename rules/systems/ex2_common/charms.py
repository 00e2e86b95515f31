"""Paying motes and Willpower for a Charm, whose effect is entered as a modifier."""

from collections.abc import Iterator
from typing import Annotated

from rules.base.errors import BadInput, Refusal, error_context
from rules.base.names import require
from rules.base.schema import Key, UnitKey
from rules.engine.resolution import Resolution
from rules.mechanics import essence
from rules.mechanics.costs import Cost, parse_cost
from rules.mechanics.essence import EssenceUnit
from rules.model.action import Action, Offer
from rules.model.unit import AmountKey, BoostKey, Modifier

ANIMA_AT = (4, 8, 11)  # the peripheral motes spent in the scene that make it glow, burn, and a bonfire
CostKey = Annotated[str, Key("Cost", 'Such as "5m, 1wp".')]


def pay(resolution: Resolution, unit: EssenceUnit, text: str, commit_to: str = "", personal: bool = False) -> Cost:
    """Refuses a cost that it cannot pay. A sheetless player's character pays on the player's own sheet."""
    with error_context("cost"):
        cost = parse_cost(text)
        if cost != Cost(cost.motes, cost.willpower):
            raise BadInput('only motes and Willpower are counted here, such as "5m, 1wp".')
    if cost and not unit.sheetless:
        if reason := essence.shortfall(unit, cost):
            raise Refusal(f"{reason}.")
        essence.spend(resolution, unit, cost, personal, ((commit_to, cost.motes),) if commit_to else ())
        now: EssenceUnit = resolution.now(unit)
        shown = now.peripheral_spent + sum(each.peripheral for each in now.commitments)
        if (anima := sum(shown >= motes for motes in ANIMA_AT)) > now.anima:
            resolution.update(unit, anima=anima)
    return cost


class UseCharm(Action, frozen=True, kw_only=True, tag="charm"):
    """At any time. A lasting one keeps its motes committed until it is ended."""

    unit: UnitKey
    name: Annotated[str, Key("Charm")] = "Charm"
    cost: CostKey = ""
    what: BoostKey = "dice"
    amount: AmountKey = 2
    lasting: Annotated[bool, Key("Lasting", "Its motes stay committed until it is ended.")] = False
    personal: Annotated[bool, Key("Personal motes first", "They do not show in its anima.")] = False

    def resolve(self, resolution: Resolution) -> None:
        unit, name = resolution.battle.present(self.unit), self.name or "Charm"
        cost = pay(resolution, unit, self.cost, name if self.lasting else "", self.personal)
        effects = (Modifier(self.what, self.amount, name, self.lasting),) if self.amount else ()
        resolution.update(unit, modifiers=(*unit.modifiers, *effects))
        note = ", ".join((*(each.description for each in effects), str(cost)))
        resolution.say(f"{unit.name} uses {name}", unit, note=note)


class EndCharm(Action, frozen=True, kw_only=True, tag="end_charm"):
    """At any time. Its motes are no longer committed, but they stay spent."""

    unit: UnitKey
    name: Annotated[str, Key("Charm")]

    def resolve(self, resolution: Resolution) -> None:
        unit: EssenceUnit = resolution.battle.present(self.unit)
        charm = require(self.name, unit.commitments, f"{unit.name} has no motes committed to")
        essence.release(resolution, unit, charm.name)
        resolution.update(unit, modifiers=tuple(each for each in unit.modifiers if each.name != charm.name))
        resolution.say(f"{unit.name} ends {charm.name}", unit)


def offers(unit: EssenceUnit) -> Iterator[Offer]:
    if any(unit.pools):
        asks = ("name", "cost", "what", "amount", "lasting", "personal")
        yield Offer("Use a Charm", UseCharm(unit=unit.id), "Pays its cost, and adds its effect.", asks=asks)
    for name in dict.fromkeys(each.name for each in unit.commitments):
        yield Offer(f"End {name}", EndCharm(unit=unit.id, name=name), "Frees its committed motes, which stay spent.")
