"""Choosing what to vary: whose trait, which one, and over what range."""

from functools import partial

from game.render import theme
from game.ui.kit.box import Box
from game.ui.kit.dialogs import Command, Menu, dropdown, menu_box
from game.ui.kit.layout import labelled
from game.ui.kit.screen import Host, opens
from game.ui.kit.ui import Ui
from rules.base.schema import KeyInfo, form_of
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.simulation.playout import contenders
from rules.simulation.traits import PRESENT, main_traits, traits
from rules.simulation.whatifs import WhatIf, over_trait, units_called

CONTROL = 196
FIGHTING_KEYS = ("troops", "spacing", "mounted", "stance", "arrives")  # of those that every unit has


class TraitPicker:
    """It begins at the size of the largest unit, or where an earlier choice left off."""

    def __init__(self, app: Host, battle: Battle, before: "TraitPicker | None" = None) -> None:
        self.app, self.battle = app, battle
        units = [unit for unit in battle.roster if unit.standing and not unit.bystander]
        self.names = {side: f"All of {side}" for side in contenders(battle)} | {u.id: u.name for u in units}
        self.traits = _worth_varying(battle)
        largest = max(units, key=battle.system.survivors)
        self.who: str = before.who if before and before.who in self.names else largest.id
        self.trait: KeyInfo = before.trait if before else self.traits[0]
        self.choose(self.who, self.trait)

    @property
    def side(self) -> str:
        return str(units_called(self.battle, self.who)[0].side)

    @property
    def what_ifs(self) -> list[WhatIf]:
        places = [list(self.values).index(end) for end in self.ends]
        return list(self.values.values())[min(places) : max(places) + 1] if places else []

    def choose(self, who: str, trait: KeyInfo) -> None:
        self.who, self.trait = who, trait
        what_ifs = over_trait(self.battle, who, trait.key)
        self.values = {each.value: each for each in what_ifs}
        self.ends = [*self.values][:1] + [*self.values][-1:]

    def draw(self, ui: Ui, page: Box) -> None:
        who = [
            Command(name, partial(self.choose, id, self.trait), on=id == self.who) for id, name in self.names.items()
        ]
        which = [
            Command(each.title, partial(self.choose, self.who, each), tip=each.help, on=each == self.trait)
            for each in self.traits
        ]
        for label, shown, lines in ("Whose", self.names[self.who], who), ("Trait", self.trait.title, which):
            box = labelled(ui, page, label, CONTROL)
            menu_box(ui, box, label, shown, opens(Menu, self.app, lines, box))
        box = labelled(ui, page, "Range", CONTROL)
        if not self.ends:
            ui.text(box, "It has no values to try.", 13, theme.MUTED)
            return
        ui.text(box, "to", 13, theme.MUTED, align="centre")
        values = {value: value for value in self.values}
        for end, (label, half) in enumerate(zip(("From", "To"), box.columns(2, 22), strict=True)):
            dropdown(self.app, half, label, values, self.ends[end], partial(self.ends.__setitem__, end))


def _worth_varying(battle: Battle) -> list[KeyInfo]:
    """The main ones come first, then the common ones that bear on a fight, then the rest of the rule set's own."""
    known, common = traits(battle), {entry.key for entry in form_of(Unit)}
    first = [*(entry.key for entry in main_traits(battle)), PRESENT.key, *FIGHTING_KEYS]
    return [known[key] for key in dict.fromkeys([*first, *(key for key in known if key not in common)])]
