"""The page of an admitted player, with what they have picked so far."""

from functools import partial

from msgspec.structs import replace

from game.files.distances import stat_text
from game.phones.asking import Asking
from game.phones.orders import Orders
from game.phones.page import Button, FieldPoint, Handlers, MeterRow, Page, Panel, UnitSheet
from game.phones.snapshot import Snapshot
from game.render.camera import square_of
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay, measured
from game.session.permissions import held_by, may_adjust, may_be_asked, names_unseen
from game.session.proposals import Proposal, Proposals, moment_of
from game.session.requests import PendingRequest
from game.session.seats import Seat
from rules.actions.meters import Adjust
from rules.actions.overrides import Edit
from rules.base.names import possessive
from rules.base.schema import form_of
from rules.base.words import capitalised
from rules.model.action import Action
from rules.model.sheet import Meter, Stat
from rules.model.unit import Unit


class SeatPage:
    def __init__(self, proposals: Proposals, seat: Seat, snapshot: Snapshot, storyteller: bool) -> None:
        self.proposals, self.seat, self.snapshot, self.storyteller = proposals, seat, snapshot, storyteller
        self.orders: Orders | None = None
        self.asking: Asking | None = None
        self.ruler = PointerOverlay()
        self._units: list[str] = []
        self._deploying = ""  # the unit in hand
        self._sheets: tuple[object, list[UnitSheet], Handlers] | None = None
        self._busy = False  # with an action that has stopped to ask

    @property
    def overlays(self) -> Overlays:
        if self.asking and self.asking.foe:
            return Overlays(attacker=self.asking.foe.id, struck=(self.asking.waiting.question.unit,))
        return self.orders.overlays if self.orders else Overlays()

    def update(self, seat: Seat, snapshot: Snapshot, waiting: PendingRequest | None) -> None:
        self.seat, self.snapshot, self._units = seat, snapshot, held_by(seat, snapshot.battle)
        view, before = snapshot.view, self.orders
        id = view.turn
        if snapshot.battle.deploying:
            id = next((id for id in (self._deploying, *self._units) if id in self._units and id in view.pieces), None)
        if id is None or id not in self._units:
            self.orders = None
        elif not before or before.unit.id != id or moment_of(before.snapshot.battle) != moment_of(snapshot.battle):
            self.orders = Orders(snapshot, id, self._propose, self.storyteller)
        elif not before.holds_for(snapshot):
            self.orders = Orders(snapshot, id, self._propose, self.storyteller, before)
        self._busy = waiting is not None and getattr(waiting.request.action, "unit", None) in self._units
        if not (waiting and may_be_asked(snapshot.battle, seat, waiting.question)):
            self.asking = None
        elif not (self.asking and self.asking.waiting is waiting):
            self.asking = Asking(self.proposals, seat, waiting, snapshot)

    def page(self, shared: Page, handlers: Handlers) -> Page:
        view = self.snapshot.view
        if not self._sheets or self._sheets[0] != (self.snapshot, self._units):
            own = Handlers("meter")
            self._sheets = (self.snapshot, self._units), [self._sheet(id, own) for id in self._units], own
        panel = self._panel(handlers)
        handlers.by_id |= self._sheets[2].by_id
        in_hand = self.asking and self.asking.waiting.question.unit, self.orders and self.orders.unit.id
        focus = next((id for id in (*in_hand, *self._units) if id in view.pieces), view.turn)
        return replace(
            shared,
            role="seat",
            banner=self._banner(),
            urgent=bool(self.asking or (self.orders and not view.outcome)),
            sheets=self._sheets[1],
            panel=panel,
            focus=view.pieces[focus].at if focus else None,
        )

    def tap(self, place: FieldPoint) -> None:
        square, known = square_of(place), self.snapshot.known
        if not known.field.holds(square):
            return
        here = [known.units[piece.id] for piece in self.snapshot.view.pieces.values() if square in piece.squares]
        unit = min(here, key=lambda unit: unit.group, default=None)
        if unit and known.deploying and unit.id in self._units and self.orders and unit.id != self.orders.unit.id:
            self._deploying = unit.id
        elif not (self.orders and not self.asking and self.orders.tap(square, unit)) and unit:
            self.proposals.tell(self.seat.token, self._describe(unit))

    def measure(self, points: list[FieldPoint]) -> None:
        known = self.snapshot.known
        squares = tuple(filter(known.field.holds, map(square_of, points)))
        reader = self.orders.unit.id if self.orders else next(iter(self._units), "")
        bands = known.system.bands(known, known.units[reader]) if reader in self.snapshot.view.pieces else ()
        self.ruler = measured(known, PointerOverlay(ruler=squares, bands=bands))

    def _banner(self) -> str:
        view = self.snapshot.view
        if self.asking:
            return self.asking.banner
        if view.outcome:
            return view.outcome.headline
        if self.snapshot.battle.deploying:
            return "The armies deploy"
        if self.orders:
            return f"Your turn: {self.orders.unit.name}"
        return f"{possessive(view.pieces[view.turn].name)} turn" if view.turn else ""

    def _panel(self, handlers: Handlers) -> Panel | None:
        reply, waiting = self.proposals.reply, "Waiting for the Storyteller…" if self.storyteller else "Waiting…"
        if self.asking and not (reply and reply.to is self.asking.waiting):
            return self.asking.panel(handlers)
        own = [each for each in self.proposals.queue if each.token == self.seat.token]
        if proposal := next((each for each in own if not (each.any_time and self.orders)), None):
            back = handlers.button("Take it back", partial(self.proposals.drop, proposal))
            return Panel(proposal.label, [waiting], footer=[back], waiting=True)
        if self.asking or (self.orders and self._busy):
            return Panel(notes=[waiting], waiting=True)
        if self.orders and (self.storyteller or not self.snapshot.view.outcome):
            return self.orders.panel(handlers)
        return None

    def _propose(self, label: str, action: Action, typed: bool = False, for_approval: bool = False) -> None:
        moment = moment_of(self.snapshot.battle)
        self.proposals.propose(proposal := Proposal(self.seat.token, label, action, moment, typed, for_approval))
        if proposal.any_time and (proposal.needs_approval or self.asking):  # the sheet covers the panel
            self.proposals.tell(self.seat.token, f"{label}. It is waiting its turn.")

    def _describe(self, unit: Unit) -> str:
        badge = self.snapshot.view.pieces[unit.id].badge
        size = "" if badge.size is None else f"Size {badge.size_text}"
        return " · ".join(filter(None, (unit.name, size, badge.rough, *badge.tags)))

    def _sheet(self, id: str, handlers: Handlers) -> UnitSheet:
        known, piece = self.snapshot.known, self.snapshot.view.pieces.get(id)
        unit: Unit = known.units[id]
        sheet = known.system.sheet(known, unit)

        def row(meter: Meter) -> MeterRow:
            def adjust(to: int) -> None:
                self._propose(f"{unit.name}: {meter.label} to {to}", Adjust(unit=id, meter=meter.label, to=to))

            words = meter.levels[meter.left] if meter.levels else ""
            id_ = handlers.number(adjust, 0, meter.full) if may_adjust(unit, meter) else ""
            return MeterRow(meter.label, id_, meter.left, meter.full, words)

        def options(choice: Stat) -> tuple[str, list[Button]]:
            (entry,) = (each for each in form_of(type(unit)) if each.key == choice.key)
            return entry.title, [
                handlers.button(
                    capitalised(option),
                    partial(
                        self._propose,
                        f"{unit.name}: {entry.title}: {option}",
                        Edit(unit=id, values={entry.key: option}),
                    ),
                    on=option == choice.value,
                )
                for option in entry.choices
            ]

        conditions = (*sheet.conditions, *(piece.conditions if piece else ()))
        return UnitSheet(
            unit.name,
            self.snapshot.colour(unit.side),
            "" if unit.player else sheet.subtitle,
            [(stat.label, stat_text(stat)) for stat in sheet.stats],
            [row(meter) for meter in sheet.meters],
            [options(choice) for choice in sheet.choices],
            [each for each in conditions if not names_unseen(self.snapshot.battle, each)],
            [(stat.label, stat_text(stat)) for stat in sheet.more],
        )
