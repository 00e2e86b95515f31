"""What the selected unit can do, straight from its system's offers, and the odds of the chosen one."""

from functools import partial
from itertools import groupby

from game.planning.plan import Plan, rolls_dice
from game.render import theme
from game.session.session import Session
from game.ui.battle.context import BattlePart
from game.ui.battle.dialogs import action_dialog, take_offer
from game.ui.battle.place_mode import add_unit
from game.ui.battle.sheet_panel import draw_choices
from game.ui.battle.stunt_menu import show_stunts
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, divided, dropdown
from game.ui.kit.layout import flow
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Handler, Ui
from game.ui.kit.widgets import button
from rules import play
from rules.actions.turns import Begin, TakeTurn
from rules.base.names import possessive
from rules.model.action import Offer

KINDS = ("attack", "command", "movement", "gambit", "defence")
BUTTONS = 4  # offers that get a button; all are in the menu


class OrdersPanel(BattlePart):
    def draw(self, ui: Ui, page: Box, plan: Plan) -> None:
        page.cut_top(4)
        self._offers(ui, page, plan)
        page.cut_top(4)
        if plan.offer is None:
            ui.paragraph(page, self._advice(plan), 13, theme.MUTED, gap=4)
            ui.bind("Enter", partial(self.app.toast, "There is nothing to roll.", theme.WARNING))
            return
        if len(plan.targets) > 1 or (plan.targets and not (plan.forecast and plan.forecast.targets)):
            self._target(ui, page.cut_top(26, 6), plan)
        self._variants(ui, page, plan)
        if plan.charms:
            from game.ui.battle.charm_chips import draw_charms

            draw_charms(ui, page, plan.action, plan.charms, plan.change)
        if plan.refusal:
            ui.paragraph(page, plan.refusal, 13, theme.WARNING, gap=6)
        if plan.forecast:
            from game.ui.battle.odds_cards import draw_forecast

            known = plan.offer in plan.attacks and not plan.unit.sheetless  # its sheet has the pool
            draw_forecast(ui, page, plan.forecast, plan.player_rolls and not known, crowded=plan.charms is not None)
            self._defenders_choices(ui, page, plan)
        elif not plan.refusal:
            ui.paragraph(page, plan.offer.label, 15, theme.GOLD, "bold")
            needed = plan.needs_preparation.get(plan.target) if plan.offer is plan.preparation else None
            ui.paragraph(page, needed or plan.offer.help, 13, theme.MUTED, gap=6)

    def draw_roll(self, ui: Ui, box: Box, plan: Plan) -> None:
        assert plan.offer and plan.action
        act = partial(self._submit, plan)
        if plan.refusal:
            button(ui, box, "Roll", None, "primary", icon="die", tip=plan.refusal)
        elif plan.offer.asks:
            ask = opens(action_dialog, self.app, self.session, plan.offer, plan.target)
            button(ui, box, f"{plan.offer.label}…", ask, "primary", key="Enter")
        elif plan.player_rolls:
            button(ui, box, "Type the player's roll", partial(act, None), "primary", key="Enter", icon="die")
            ui.bind("T", partial(act, None))
        elif plan.rolls:
            roll, typed = box.columns(2)
            button(ui, roll, "Roll", partial(act, False), "primary", key="Enter", icon="die")
            button(ui, typed, "Type my dice", partial(act, True), key="T", tip="Roll real dice, and type the result.")
        else:
            button(ui, box, f"Confirm: {plan.offer.label}", act, "primary", key="Enter")

    def draw_deployment(self, ui: Ui, page: Box) -> None:
        battle = self.session.battle
        ui.paragraph(page, "Deploy the armies", 15, theme.GOLD, "bold")
        words = "Drag each unit within its side's shaded ground." if battle.units else "Add a unit for each side."
        if len(battle.sides) == 1:
            words += " There is no enemy yet: add one."
        ui.paragraph(page, words, 13, theme.MUTED, gap=8)
        commands = [
            Command("Add a unit", partial(add_unit, self.context), "N", icon="plus"),
            *preparations(self.app, self.session),
        ]
        if battle.units and rolls_dice(battle, Begin()):
            commands.append(Command("Begin, typing my dice", partial(self.session.submit, Begin(), True), "T"))
        for command in commands:
            command.draw(ui, page.cut_top(32, 6))

    def pick(self, plan: Plan, offer: Offer) -> None:
        """An offer with no target, form or dice is submitted at once: undo is cheaper than a second click each time."""
        if offer.targets:
            plan.choose(offer)
        elif offer.asks:
            self.app.push(action_dialog(self.app, self.session, offer))
        elif play.forecast_of(plan.battle, offer.action) or rolls_dice(plan.battle, offer.action):
            plan.choose(offer)
        else:
            self.session.submit(offer.action)

    def _submit(self, plan: Plan, typed: bool | None = None) -> None:
        assert plan.action
        plan.submitted = True
        self.session.submit(plan.action, typed)

    def _defenders_choices(self, ui: Ui, page: Box, plan: Plan) -> None:
        for target in plan.struck if plan.offer in plan.attacks else ():
            unit = plan.battle.units[target]
            draw_choices(ui, page, self.session, unit, plan.battle.system.sheet(plan.battle, unit), named=True)

    def offer_command(self, plan: Plan, offer: Offer) -> Command:
        return _command(offer, partial(self.pick, plan, offer), on=offer is plan.offer)

    def stunt_command(self, plan: Plan, under: Box | None = None) -> Command:
        return Command("Stunt", partial(show_stunts, self.app, self.session, plan, under), "S", "Stunts and modifiers")

    def _offers(self, ui: Ui, page: Box, plan: Plan) -> None:
        unit = plan.unit
        idle = plan.preparation if plan.beyond_reach else None
        ready = (o for o in plan.legal if (o.timely or o.kind in KINDS[:2]) and not o.asks and o is not idle)
        first = sorted(ready, key=_rank)[:BUTTONS]
        if plan.offer and plan.offer not in first:
            first = [*first[: BUTTONS - 1], plan.offer]
        commands = [self.offer_command(plan, offer) for offer in first]
        for number, command in enumerate(commands, 1):
            ui.bind(str(number), command.run)
        if unit.id != plan.battle.turn and unit.state != "out":
            commands.append(self.command("Act now", TakeTurn(unit=unit.id), tip="Give it the turn, out of order."))
        widths = [command.width(ui, 13) - 4 for command in commands]
        *boxes, menus = flow(page, [*widths, 178], 28, 4, stretch=True)
        actions, stunt = menus.columns(2, 4)
        for command, box in zip(commands, boxes, strict=True):
            command.draw(ui, box, 13)
        show_all = partial(self._show_all, plan, actions) if plan.offers else None
        button(ui, actions, "Actions", show_all, icon="down", size=13, tip="All that this unit can do")
        stunts = self.stunt_command(plan, stunt)
        button(ui, stunt, stunts.label, stunts.run, icon="down", size=13, tip=stunts.tip)
        ui.bind(stunts.key, stunts.run)

    def _variants(self, ui: Ui, page: Box, plan: Plan) -> None:
        commands = [
            Command(each.label, partial(plan.change, each.keys), tip=each.help, on=each.on) for each in plan.variants
        ]
        boxes = flow(page, [command.width(ui, 12) - 6 for command in commands], 24, 4)
        for command, box in zip(commands, boxes, strict=True):
            command.draw(ui, box, 12)
        if plan.offer and plan.offer.click_hint:
            ui.paragraph(page, plan.offer.click_hint, theme.SMALL, theme.MUTED, gap=4)

    def _show_all(self, plan: Plan, under: Box) -> None:
        kinds = groupby(sorted(plan.offers, key=_rank), _rank)
        lines = divided([self.offer_command(plan, offer) for offer in offers] for _, offers in kinds)
        self.app.push(Menu(self.app, lines, under))

    def _target(self, ui: Ui, line: Box, plan: Plan) -> None:
        targets = {plan.battle.units[id].name: id for id in plan.targets}
        ui.text(line.cut_left(50), "Target", 13, theme.MUTED)
        dropdown(self.app, line, "Target", targets, plan.target, plan.take_target)

    def _advice(self, plan: Plan) -> str:
        battle, unit = plan.battle, plan.unit
        if unit.id != battle.turn:
            return f"It is {possessive(battle.units[battle.turn].name)} turn." if battle.turn in battle.units else ""
        can_move = any(square != unit.at for square in plan.reach)
        return f"{'Drag it on the map to move. ' if can_move else ''}{plan.why_no_attack}"


def preparations(app: Host, session: Session) -> list[Command]:
    """What may be done before the fighting starts, such as the Strategic Maneuver."""

    offers = session.battle.system.preparations(session.battle)
    return [_command(offer, partial(take_offer, app, session, offer)) for offer in offers]


def _command(offer: Offer, run: Handler, on: bool = False) -> Command:
    tip = "\n".join(filter(None, [offer.refusal, offer.help]))
    return Command(offer.label, None if offer.refusal else run, tip=tip, on=on)


def _rank(offer: Offer) -> int:
    if offer.timely:
        return -1
    return KINDS.index(offer.kind) if offer.kind in KINDS else len(KINDS)
