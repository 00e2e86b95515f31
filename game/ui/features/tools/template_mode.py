"""Circles, cones and lines, and doing something to everyone under them."""

from cmath import phase, rect
from functools import lru_cache, partial

from game.render import theme
from game.render.camera import Point
from game.render.overlays.planning import Overlays
from game.render.overlays.pointer import PointerOverlay, describe_length
from game.render.units.tokens import emblem
from game.ui.battle.context import BattleContext
from game.ui.battle.dialogs import take_offer
from game.ui.features.tools.drag_mode import DragMode, choice, setting
from game.ui.kit.box import Box
from game.ui.kit.ui import Ui
from game.ui.kit.widgets import ROW, button, heading, stepper, toggle
from rules import play
from rules.actions.area_attacks import AreaDamage
from rules.actions.drawings import Draw
from rules.base import schema
from rules.mechanics.shapes import Kind, Shape
from rules.model.unit import Unit
from rules.views.view import view_of

KINDS: dict[str, Kind] = {"Circle": "circle", "Cone": "cone", "Line": "line"}
LISTED = 12


class TemplateMode(DragMode):
    hint = "Drag from where it starts to its edge · Esc stops"

    def __init__(self, context: BattleContext) -> None:
        super().__init__(context)
        self.kind: Kind = "circle"
        self.width, self.amount, self.supernatural = 1, 5, False
        self.ends: list[Point] = []
        self._caught = lru_cache(maxsize=1)(self._find_caught)

    @property
    def shape(self) -> Shape | None:
        """It starts at the middle, edge or corner of a square, and its length goes by half squares."""
        if not (ends := self.trace or self.ends):
            return None
        start = complex(round(ends[0][0] * 2) / 2, round(ends[0][1] * 2) / 2)
        way = complex(*ends[-1]) - start
        end = start + rect(max(0.5, round(abs(way) * 2) / 2), phase(way))
        return Shape(self.kind, ((start.real, start.imag), (end.real, end.imag)), self.width)

    @property
    def caught(self) -> list[Unit]:
        return self._caught(self.shape, self.session.history.head)

    def _find_caught(self, shape: Shape | None, head: int) -> list[Unit]:
        return shape.catches(self.session.battle) if shape else []

    def drag_ended(self, points: list[Point]) -> None:
        self.ends = points

    def pointer_overlay(self) -> PointerOverlay:
        return PointerOverlay(template=self.shape)

    def overlays(self, usual: Overlays) -> Overlays:
        unit, caught = self.session.battle.units.get(usual.selected or ""), self.caught
        friendly = {other.id: unit and other.side == unit.side and other is not unit for other in caught}
        friends = tuple(id for id in friendly if friendly[id])
        struck = tuple(id for id in friendly if not friendly[id])
        return Overlays(usual.selected, struck=struck, endangered=friends, template=self.shape)

    def panel(self, ui: Ui, page: Box) -> bool:
        shape, caught = self.shape, self.caught
        self.title(ui, page, "Template", "It catches anyone who has the middle of a square inside it.")
        choice(ui, page, KINDS, self.kind, partial(setattr, self, "kind"))
        if self.kind == "line":
            description = describe_length(self.session.battle, self.width)
            stepper(
                ui, setting(ui, page, "Width"), "Width", self.width, partial(setattr, self, "width"), 1, 20, description
            )
        self._list(ui, page, caught)
        stepper(ui, setting(ui, page, "Damage"), "Damage", self.amount, partial(setattr, self, "amount"), 1, 999)
        toggle(
            ui, page.cut_top(24, 8), "Supernatural assault", self.supernatural, partial(setattr, self, "supernatural")
        )
        if shape:
            damage = AreaDamage(shape=shape, amount=self.amount, supernatural=self.supernatural)
            hurt = partial(self.session.submit, damage) if caught else None
            button(ui, page.cut_top(ROW, 6), "Damage them all", hurt, "danger")
            if unit := self.selection.unit:
                self._attacks(ui, page, unit, shape)
            for offer in self.session.battle.system.template_offers(self.session.battle, shape):
                if not play.refusal(self.session.battle, offer.action):
                    take = partial(take_offer, self.app, self.session, offer)
                    button(ui, page.cut_top(ROW, 6), offer.label, take, tip=offer.help)
            leave = partial(self.session.submit, Draw(points=shape.outline(), ink="gold"))
            button(ui, page.cut_top(ROW, 8), "Leave it drawn on the field", leave)
        return True

    def _attacks(self, ui: Ui, page: Box, unit: Unit, shape: Shape) -> None:
        battle = self.session.battle
        usual = play.actions_of(battle.system)["area_attack"](unit=unit.id, shape=shape)  # type: ignore[call-arg]
        attacks = {f"{unit.name} attacks them all": usual}
        if hasattr(usual, "decisive") and not unit.group:
            attacks["Decisive attack on them all"] = schema.rebuild(usual, {"decisive": True})
        for label, attack in attacks.items():
            command = self.command_if_legal(label, attack, "primary" if attack is usual else "plain")
            command.draw(ui, page.cut_top(ROW, 6))

    def _list(self, ui: Ui, page: Box, caught: list[Unit]) -> None:
        heading(ui, page, f"Inside: {len(caught) or 'nobody'}")
        pieces = view_of(self.session.battle).pieces
        for unit in caught[:LISTED]:
            line, piece = page.cut_top(22), pieces[unit.id]
            ui.picture(line.cut_left(18, 6), emblem(piece.heraldry, ui.px(16)))
            ui.text(line, unit.name, colour=theme.SECRET if piece.unseen else theme.INK)
        if len(caught) > LISTED:
            ui.text(page.cut_top(22), f"and {len(caught) - LISTED} more", colour=theme.MUTED)
        page.cut_top(8)
