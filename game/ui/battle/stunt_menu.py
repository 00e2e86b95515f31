"""The menu of quick modifiers, for the selected unit and its targets."""

from functools import partial

from game.planning.plan import Plan
from game.session.session import Session
from game.ui.battle.dialogs import action_dialog
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, divided
from game.ui.kit.screen import Host, opens
from rules.actions.overrides import Modify
from rules.model.action import Offer
from rules.model.unit import Boost, Modifier

QUICK: dict[Boost, tuple[int, ...]] = {
    "dice": (1, 2, 3, -2),
    "successes": (1, 2),
    "damage": (2,),
    "defense": (1, 2, 3),
    "soak": (2,),
}
DEFENDERS = 3


def show_stunts(app: Host, session: Session, plan: Plan, under: Box | None) -> None:
    def quick(unit: str, what: Boost, amount: int, whose: str = "") -> Command:
        modify = Modify(unit=unit, what=what, amount=amount, name="stunt" if amount > 0 else "penalty")
        return Command(f"{Modifier(what, amount).description}{whose}", partial(session.submit, modify))

    def other(unit: str, what: Boost, label: str) -> Command:
        heading = f"Stunt or Charm: {plan.battle.units[unit].name}"
        offer = Offer(heading, Modify(unit=unit, what=what, name="Charm"), asks=("name", "what", "amount", "lasting"))
        return Command(label, opens(action_dialog, app, session, offer))

    def stunt(points: int, dice: int, successes: int) -> Command:
        modify = Modify(unit=own, amount=dice, successes=successes)
        gains = Modifier("dice", dice), Modifier("successes", successes)
        gives = ", ".join(gain.description for gain in gains if gain.amount)
        return Command(f"{points}-point stunt: {gives}", partial(session.submit, modify), str(points))

    own = plan.unit.id
    stunts = [stunt(points, *gain) for points, gain in enumerate(plan.battle.system.stunts, 1)]
    boosts = [quick(own, what, amount) for what in QUICK for amount in QUICK[what]]
    groups = [stunts, [*boosts, other(own, "dice", "Another amount, or lasting…")]]
    for target in plan.struck[:DEFENDERS] if plan.offer in plan.attacks else ():
        whose = f" for {plan.battle.units[target].name}"
        defences = [quick(target, "defense", amount, whose) for amount in QUICK["defense"]]
        groups.append([*defences, other(target, "defense", f"Another{whose}…")])
    app.push(Menu(app, divided(groups), under))
