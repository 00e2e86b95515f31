"""A player's turn: the move, action, target and Charms that they have picked, and the panel that offers them.

It is all worked out on the battle as the players know it, and so it shows no odds.
"""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any, Literal

from msgspec.structs import replace

from game.phones.page import Button, Control, ControlValue, Handlers, Number, Panel, TextInput
from game.phones.snapshot import Snapshot
from game.planning.plan import Plan
from game.planning.unit_previews import UnitPreviews, known_ground
from game.render.overlays.planning import DraggedUnit, Overlays
from game.render.overlays.pointer import describe_length
from rules import play
from rules.actions.moves import Attach, Move, Reform
from rules.actions.turns import EndTurn
from rules.base import schema
from rules.base.words import capitalised, counted
from rules.field.squares import Square
from rules.mechanics.essence import ANIMA
from rules.model.action import Action, Offer
from rules.model.charm_menu import CHARM_KEYS
from rules.model.unit import Unit
from rules.players_actions import is_for_players, players_refusal
from rules.views.previews import preview_move

Propose = Callable[[str, Action, bool, bool], None]  # a label, the action, with typed dice, and for approval
MenuName = Literal["", "actions", "targets", "charms", "details"]
_FORM_KINDS = ("bool", "int", "choice", "text", "unit")


class Orders:
    def __init__(
        self, snapshot: Snapshot, id: str, propose: Propose, storyteller: bool, before: "Orders | None" = None
    ) -> None:
        """`before` gives what was picked for the same unit, in the same turn."""
        self.snapshot, self.known, self.propose, self.storyteller = snapshot, snapshot.known, propose, storyteller
        self.unit: Unit = self.known.units[id]
        self.plan: Plan = Plan(self.known, self.unit, before.plan if before else None)
        self.offers = [offer for offer in (*self.plan.offers, *self._common_offers()) if self._is_offered(offer)]
        self.reach = UnitPreviews(self.known, self.unit, known_ground(snapshot.view)).reach
        self.menu: MenuName = ""
        self.drag: DraggedUnit | None = None
        self.only_moving: bool = bool(before and before.only_moving and not before.plan.offer)
        if self.only_moving or self.plan.offer not in self.offers:
            self.plan.choose(None)
        if before and not before.plan.submitted:  # only someone else has changed the battle
            self.menu = before.menu if self.plan.offer or before.menu == "actions" else ""
            if before.drag and before.drag.to:
                self._route_to(before.drag.to)

    @property
    def overlays(self) -> Overlays:
        if self.drag:
            preview = self.drag.preview
            brief = replace(preview, refusal=preview.refusal and ("Too far" if preview.path else "Not there"))
            return Overlays(self.unit.id, reach=self.reach, drag=replace(self.drag, preview=brief))
        return replace(self.plan.overlays(False), reach=self.reach)

    def holds_for(self, snapshot: Snapshot) -> bool:
        """Whether only secrets have changed, which must disturb nothing that the player has picked."""
        known = snapshot.known
        ours = (unit for unit in known.units.values() if unit.side in known.players)
        same = snapshot.stamp == self.snapshot.stamp and known.settings == self.known.settings
        return same and all(unit == self.known.units.get(unit.id) for unit in ours)

    def tap(self, square: Square, other: Unit | None) -> bool:
        """False if it has no use for a tap on that unit."""
        plan, self.menu, self.drag = self.plan, "", None
        if other and other.id != self.unit.id and plan.aim(other.id):
            return True
        if other and (other.side != self.unit.side or (other.id == self.unit.id and square == other.at)):
            return False
        if not (plan.chosen and plan.click(square)):
            self._route_to(square)
        return True

    def panel(self, handlers: Handlers) -> Panel:
        if self.drag:
            return self._move_panel(handlers, self.drag)
        if self.menu:
            title, lines = {
                "actions": ("Choose an action", self._actions),
                "targets": ("Choose a target", self._targets),
                "charms": ("Charms", self._charms),
                "details": (self.plan.offer.label if self.plan.offer else "", self._details),
            }[self.menu]
            done = handlers.button("Done", partial(self._open, ""), "plain" if self.menu == "actions" else "primary")
            return Panel(
                title, self._cost() if self.menu == "charms" else [], lines=list(lines(handlers)), footer=[done]
            )
        return self._main_panel(handlers)

    # Moving

    def _route_to(self, square: Square) -> None:
        self.drag = DraggedUnit(self.unit.id, preview_move(self.known, self.unit, square), square)

    def _move_panel(self, handlers: Handlers, drag: DraggedUnit) -> Panel:
        preview, cancel = drag.preview, handlers.button("Cancel", partial(setattr, self, "drag", None))
        to = preview.stop if preview.refusal else drag.to
        move = Move(unit=self.unit.id, to=to) if to else None
        if not move or play.refusal(self.known, move):
            return Panel("Not there", [preview.refusal], footer=[cancel])
        label = "Deploy here" if self.known.deploying else "Go part of the way" if preview.refusal else "Move"
        far = describe_length(self.known, len(preview.path) - 1) if preview.path else ""
        title = f"{far}: too far for one turn" if preview.refusal else f"Move {far}" if far else self.unit.name
        go = handlers.button(label, partial(self._submit, f"{self.unit.name} moves", move), "primary")
        return Panel(title, footer=[cancel, go])

    # Acting

    def _main_panel(self, handlers: Handlers) -> Panel:
        plan, offer, action = self.plan, self.plan.offer, self.plan.action
        row = [handlers.button(offer.label if offer else "Actions", partial(self._open, "actions"), "menu")]
        if self.known.deploying:
            return Panel(f"Deploy {self.unit.name}", ["Tap a square of the shaded ground."], row if self.offers else [])
        end = partial(self._submit, f"{self.unit.name} ends the turn", EndTurn())
        moving = "Tap a square to move." if any(square != self.unit.at for square in self.reach) else ""
        if not (offer and action):
            notes = [f"{moving} {plan.why_no_attack}".strip()]
            return Panel(
                notes=notes, row=row, footer=[handlers.button("End turn", end, "plain" if moving else "primary")]
            )
        if plan.targets:
            row.append(handlers.button(self.known.units[plan.target].name, partial(self._open, "targets"), "menu"))
        if plan.variants or self._asked(offer):
            row.append(handlers.button("Details", partial(self._open, "details")))
        if plan.charms:
            row.append(handlers.button("Charms", partial(self._open, "charms"), on=bool(plan.charms.cost)))
        why_not = players_refusal(self.known, action)

        def act(label: str, typed: bool, main: bool = True) -> Button:
            run = None if why_not else partial(self._submit, self._describe(offer, action), action, typed, offer)
            return handlers.button(label, run, "primary" if main else "plain")

        footer = [handlers.button("End turn", end)]
        if plan.rolls and not plan.player_rolls:
            footer += [act("My dice", True, main=False), act("Roll", False)]
        else:
            footer.append(act("Roll" if plan.rolls else "Confirm", False))
        aiming = offer.click_hint.replace("Click", "Tap") if plan.chosen else ""
        cost = [" · ".join((*self._boosts(), words)) for words in self._cost()]
        notes = [why_not] if why_not else cost or [aiming or moving or offer.help]
        return Panel(notes=notes, row=row, footer=footer)

    def _actions(self, handlers: Handlers) -> Iterator[Control]:
        if self.plan.offer:
            yield handlers.button("Only move", partial(self._choose, None), note="Tap a square.")
        for offer in sorted(self.offers, key=lambda offer: bool(offer.refusal)):
            run = None if offer.refusal else partial(self._choose, offer)
            yield handlers.button(offer.label, run, note=offer.refusal or offer.help, on=offer is self.plan.offer)

    def _targets(self, handlers: Handlers) -> Iterator[Control]:
        for id in self.plan.targets:
            unit, piece = self.known.units[id], self.snapshot.view.pieces.get(id)
            yield handlers.button(
                unit.name,
                partial(self._take_target, id),
                note=piece.badge.rough if piece else "",
                on=id == self.plan.target,
                colour=self.snapshot.colour(unit.side),
            )

    def _charms(self, handlers: Handlers) -> Iterator[Control]:
        menu, action = self.plan.charms, self._keys
        if not menu:
            return
        if most := max(menu.most_excellency, action["excellency"]):
            yield Number(
                "Excellency", handlers.number(self._setter("excellency"), 0, most), action["excellency"], 0, most
            )
        for charm in menu.charms:
            names = tuple(each.name for each in menu.charms if each.chosen != (each is charm))
            why_not = "" if charm.chosen else charm.refusal or charm.shortfall
            run = None if why_not else partial(self.plan.change, {"charms": names})
            yield handlers.button(
                charm.name, run, note=why_not or f"{charm.cost} · {charm.description}", on=charm.chosen
            )
        if menu.willpower_left or action["willpower"]:
            yield self._switch(handlers, "Willpower", "willpower", "A point buys one success.")
        yield self._switch(handlers, "Personal motes first", "personal", "They do not flare your anima.")

    def _details(self, handlers: Handlers) -> Iterator[Control]:
        for variant in self.plan.variants:
            run = partial(self.plan.change, variant.keys)
            yield handlers.button(variant.label, run, note=variant.help, on=variant.on)
        for entry in self._asked(self.plan.offer) if self.plan.offer else ():
            value, change = self._keys[entry.key], self._setter(entry.key)
            if entry.kind == "bool":
                yield self._switch(handlers, entry.title, entry.key, entry.help)
            elif entry.kind == "int":
                lowest, highest = int(max(entry.minimum, -99)), int(min(entry.maximum, 999))
                shown = max(lowest, 0) if value is None else value
                yield Number(entry.title, handlers.number(change, lowest, highest), shown, lowest, highest)
            elif entry.kind == "text":
                yield TextInput(entry.title, handlers.add(partial(self._set_text, entry)), value or "")
            else:
                units = {id: unit.name for id, unit in self.known.units.items() if unit.squares}
                for key, name in ({each: each for each in entry.choices} or units).items():
                    yield handlers.button(f"{entry.title}: {name}", partial(change, key), on=key == value)

    def _boosts(self) -> list[str]:
        keys = self._keys
        return [*keys.get("charms", ()), *([f"Excellency {keys['excellency']}"] if keys.get("excellency") else ())]

    def _cost(self) -> list[str]:
        menu = self.plan.charms
        if not (menu and menu.cost):
            return []
        flare = f" · {capitalised(ANIMA[menu.anima_after])}" if menu.anima_after != menu.anima else ""
        return [menu.shortfall or f"{menu.cost} · {counted(menu.motes_after, 'mote')} left{flare}"]

    @property
    def _keys(self) -> dict[str, Any]:
        action = self.plan.action
        return {key: getattr(action, key) for key in action.__struct_fields__} if action else {}

    def _setter(self, key: str) -> Callable[[object], None]:
        return lambda value: self.plan.change({key: value})

    def _set_text(self, entry: schema.KeyInfo, value: ControlValue) -> None:
        self.plan.change({entry.key: schema.read_value(entry, str(value or ""))})

    def _switch(self, handlers: Handlers, label: str, key: str, note: str) -> Button:
        on = bool(self._keys[key])
        return handlers.button(label, partial(self._setter(key), not on), note=note, on=on)

    def _open(self, menu: MenuName) -> None:
        self.menu = menu

    def _choose(self, offer: Offer | None) -> None:
        self.plan.choose(offer)
        self.only_moving = offer is None
        self.menu = "details" if offer and self._asked(offer) else ""

    def _take_target(self, id: str) -> None:
        self.plan.take_target(id)
        self.menu = ""

    def _submit(self, label: str, action: Action, typed: bool = False, offer: Offer | None = None) -> None:
        self.propose(label, action, typed, offer is not None and _needs_ruling(offer))
        self.drag, self.only_moving, self.plan.submitted = None, False, offer is not None

    def _describe(self, offer: Offer, action: Action) -> str:
        """For the Storyteller too, who may have to approve it."""
        target = f" → {self.known.units[self.plan.target].name}" if self.plan.targets else ""
        keys, parts = self._keys, self._boosts()
        for entry in self._asked(offer):
            if (value := keys[entry.key]) != entry.default or entry.kind == "int":
                named = self.known.units[value].name if entry.kind == "unit" and value in self.known.units else value
                parts.append(entry.title if value is True else f"{entry.title}: {named}")
        return f"{self.unit.name}: {offer.label}{target}" + (f" ({', '.join(parts)})" if parts else "")

    # What is offered

    def _common_offers(self) -> Iterator[Offer]:
        known, unit = self.known, self.unit
        offers = []
        if unit.group:
            about = "It takes the whole move."
            offers.append(Offer("Change formation", Reform(unit=unit.id), about, asks=("width", "spacing", "rotate")))
        if host := known.host(unit):
            offers.append(Offer(f"Leave {host.name}", Attach(unit=unit.id), "Stop moving with it."))
        elif not unit.group:
            groups = tuple(each.id for each in known.friends(unit) if each.group)
            offers.append(Offer("Join a group", Attach(unit=unit.id), "Move with it, for free.", targets=groups))
        return (offer for offer in map(partial(play.checked, known, unit), offers) if not offer.refusal)

    def _is_offered(self, offer: Offer) -> bool:
        own = is_for_players(self.known, offer.action) and getattr(offer.action, "unit", None) == self.unit.id
        kinds = (entry.kind for entry in self._asked(offer))
        return own and all(kind in _FORM_KINDS for kind in kinds) and (self.storyteller or not _needs_ruling(offer))

    def _asked(self, offer: Offer) -> list[schema.KeyInfo]:
        """The keys of its form, without those that would set a rule aside."""
        return [
            entry
            for entry in schema.form_of(type(offer.action))
            if entry.key in offer.asks and entry.key not in CHARM_KEYS
            if not (entry.kind == "bool" and replace(offer.action, **{entry.key: True}).overrules)
        ]


def _needs_ruling(offer: Offer) -> bool:
    """A form may set a difficulty or claim surprise, which is the Storyteller's call."""
    return bool(offer.asks) and not isinstance(offer.action, Reform)
