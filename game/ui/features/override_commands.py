"""The Storyteller outranks the rules: menus for the overrides, on one unit and on the whole battle."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.files.charms import CharmLibrary
from game.ui.battle.dialogs import action_dialog
from game.ui.battle.feature import Feature
from game.ui.battle.move_modes import MoveMode
from game.ui.battle.number_dialog import NumberDialog
from game.ui.battle.orders_panel import preparations
from game.ui.battle.place_mode import add_unit
from game.ui.battle.several_mode import SeveralMode
from game.ui.features.heraldry_dialog import HeraldryDialog
from game.ui.kit.dialogs import Command, Menu, TextDialog, divided, switch
from game.ui.kit.screen import opens
from rules.actions import overrides
from rules.actions.meters import adjustable
from rules.actions.naming import Rename
from rules.actions.settings import ChangeSettings, LayStratagem, SetGoals
from rules.actions.turns import TakeTurn
from rules.base import schema
from rules.model.action import Action, Offer
from rules.model.sides import Stratagem
from rules.model.unit import Unit

EVERY_ROLL_TIP = "Also those that come of moving or ending a turn."


class OverrideCommands(Feature):
    def tools(self) -> Sequence[Command]:
        selecting = isinstance(self.modes.current, SeveralMode)
        select = partial(self.modes.use, None if selecting else SeveralMode(self.context))
        return [
            Command("Add a unit", partial(add_unit, self.context), "N", icon="plus"),
            Command("Select several", select, "V", "or Shift-click units, or Shift-drag a box", "select", on=selecting),
        ]

    def menus(self) -> dict[str, Sequence[Command | None]]:
        battle = self.session.battle
        settings = self._settings if schema.keys_of(battle.settings) else None
        goals = SetGoals(goals=battle.goals)
        out = [unit for unit in battle.units.values() if not unit.squares]
        gone = [Command(f"{unit.name}: {unit.fate}", partial(self.selection.select, unit.id)) for unit in out]
        lines = [
            Command("Add a unit…", partial(add_unit, self.context), "N", icon="plus"),
            Command("Bring in a side…", self._bring_in, tip="From an earlier battle."),
            Command("Units that are out…", opens(Menu, self.app, gone) if gone else None),
            None,
            *preparations(self.app, self.session),
            *([Command("Grant a stratagem…", self._stratagem)] if battle.system.stratagems and battle.sides else []),
            self._with_form("Victory conditions…", goals, "goals", help="Routing the enemy always wins."),
            Command("Rename…", self._choose_renamed, tip="The battle, or a side."),
            Command("Colours and emblems…", opens(HeraldryDialog, self.app, self.session) if battle.sides else None),
            Command("Table settings…", settings, tip="The rulings that tables dispute."),
            switch("Ask for every roll", "", self.session, "ask_every_roll", EVERY_ROLL_TIP),
        ]
        return {"Battle": lines}

    def _bring_in(self) -> None:
        from game.ui.features.bring_in_dialog import BringInDialog

        self.app.push(BringInDialog(self.app, self.session))

    def _choose_renamed(self) -> None:
        battle = self.session.battle
        sides = [Command(f"{side.name}…", partial(self._rename, side.name)) for side in battle.sides]
        self.app.push(Menu(self.app, divided([[Command("The battle…", partial(self._rename, None))], sides])))

    def _rename(self, side: str | None) -> None:
        def rename(name: str) -> None:
            self.session.submit(schema.build(Rename, {"name": name, "side": side}))

        heading = f"Rename {side or 'the battle'}"
        self.app.push(TextDialog(self.app, heading, "Name", rename, side or self.session.battle.name))

    def unit_menu(self, unit: str) -> Sequence[Command]:
        battle, chosen = self.session.battle, self.session.battle.units[unit]
        edit = Command("Edit…", partial(self._edit, unit), "E", icon="edit")
        remove = Command("Remove", partial(self.session.submit, overrides.Remove(unit=unit)), "Del", icon="close")
        if not chosen.squares:
            return [edit, remove]
        hide = overrides.Edit(unit=unit, values={"hidden": not chosen.hidden})
        player = overrides.Edit(unit=unit, values={"player": not chosen.player})
        character = self.command("Player's character", player, on=chosen.player)
        act_now = None if battle.deploying or battle.turn == unit else partial(self.session.submit, TakeTurn(unit=unit))
        number = adjustable(battle, chosen).get("Initiative")
        initiative = number and Command("Initiative…", opens(NumberDialog, self.app, self.session, chosen, number), "Q")
        charms = Command("Charms and spells…", partial(self._charms, unit), "Shift+C")
        return [
            edit,
            *([initiative] if initiative else []),
            *([charms] if CharmLibrary(battle.system).shapes else []),
            self._with_form("Damage…", overrides.Damage(unit=unit), "amount", "supernatural", key="D"),
            self._with_form("Mark a condition…", overrides.Condition(unit=unit, name=""), "name", "rounds", "public"),
            Command("Put anywhere", partial(self._put_anywhere, unit), tip="Or Shift-drag it."),
            Command("Act now", act_now, tip="Out of turn."),
            self.command("Hidden", hide, "H", on=chosen.hidden),
            *(self._regrouping(chosen) if chosen.group else [character]),
            remove,
        ]

    def _put_anywhere(self, unit: str) -> None:
        self.modes.use(MoveMode(self.context, unit, anywhere=True))

    def _charms(self, unit: str) -> None:
        from game.ui.battle.charm_dialogs import CharmsDialog

        self.app.push(CharmsDialog(self.app, self.session, unit))

    def _regrouping(self, unit: Unit) -> list[Command]:
        others = [friend for friend in self.session.battle.friends(unit) if friend.group]

        def choose() -> None:
            into = [self.command(other.name, overrides.Merge(unit=unit.id, target=other.id)) for other in others]
            self.app.push(Menu(self.app, into))

        split = self._with_form("Split…", overrides.Split(unit=unit.id), "troops", "name")
        return [split, Command("Merge into…", choose if others else None)]

    def _with_form(self, label: str, action: Action, *keys: str, help: str = "", key: str = "") -> Command:
        whom = self.session.battle.units.get(getattr(action, "unit", ""))
        offer = Offer(f"{label.removesuffix('…')}: {whom.name}" if whom else label, action, help, asks=keys)
        return Command(label, opens(action_dialog, self.app, self.session, offer), key)

    def _edit(self, unit: str) -> None:
        from game.ui.battle.unit_editor import edit_unit

        edit_unit(self.app, self.session.battle, self.session.battle.units[unit], self.session.submit)

    def _settings(self) -> None:
        from game.ui.kit.forms import FormDialog

        def change(values: dict[str, Any]) -> None:
            self.session.submit(ChangeSettings(values=values))

        battle = self.session.battle
        settings_type: type[Struct] = battle.system.settings_type
        entries, values = schema.form_of(settings_type), schema.keys_of(battle.settings)
        self.app.push(FormDialog(self.app, "Table settings", entries, values, change, battle, battle.system.title))

    def _stratagem(self) -> None:
        from game.ui.kit.forms import FormDialog

        def grant(values: dict[str, Any]) -> None:
            self.session.submit(LayStratagem(stratagem=schema.build(Stratagem, values)))

        battle = self.session.battle
        name, *rest = schema.form_of(Stratagem)
        entries = [replace(name, kind="choice", choices=battle.system.stratagems), *rest]
        intro = "With no roll. Both sides deploy again."
        self.app.push(FormDialog(self.app, "Grant a stratagem", entries, {}, grant, battle, intro))
