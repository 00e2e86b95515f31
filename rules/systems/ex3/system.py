"""The `System` of Exalted 3e."""

from collections.abc import Iterable, Iterator
from typing import Any

from rules.field.bands import BANDS
from rules.field.mover import Footing
from rules.mechanics import essence
from rules.model.action import actions_in
from rules.model.drawings import Drawing
from rules.model.stat_block import StatBlock
from rules.model.system import Option, RangeBand, System
from rules.systems.ex3 import (
    attacks,
    basic_actions,
    charm_actions,
    commands,
    damage,
    gambits,
    grapple,
    hazards,
    hiding,
    initiative,
    miscellaneous,
    movement,
    personal_tactics,
    sorcery,
    spell_tactics,
    stratagem_tactics,
    strategic_maneuver,
    tactics,
    traits,
)
from rules.systems.ex3.charm import Charm
from rules.systems.ex3.charm_text import describe_charm
from rules.systems.ex3.completion import complete_unit
from rules.systems.ex3.offers import offers, preparations, template_offers
from rules.systems.ex3.settings import Ex3Settings
from rules.systems.ex3.sheet import badge_of, sheet_of, status_of
from rules.systems.ex3.siegecraft import Ex3Siegecraft
from rules.systems.ex3.sorcery import describe_spell
from rules.systems.ex3.spell import Spell
from rules.systems.ex3.stratagems import THRESHOLDS, lay
from rules.systems.ex3.turns import begin, end_turn, order, take_turn
from rules.systems.ex3.unit import TROOPS, Ex3Battle, Ex3Resolution, Ex3Unit


class Ex3System(System[Ex3Unit, Ex3Settings, Ex3Battle, Ex3Resolution]):
    name = "ex3"
    title = "Exalted 3e"
    unit_type = Ex3Unit
    settings_type = Ex3Settings
    actions = (
        *actions_in(attacks, charm_actions, basic_actions, commands, gambits, grapple),
        *actions_in(hazards, hiding, miscellaneous, movement, sorcery, stratagem_tactics, strategic_maneuver),
    )
    attack_type = attacks.Attack
    siegecraft = Ex3Siegecraft()
    moves_after_acting = True
    stunts = (2, 0), (2, 1), (2, 2)
    stratagems = tuple(THRESHOLDS)
    nonempty_keys = ("attacks",)
    main_traits = ("size", "defense", "soak", "drill", "might", "health", "command", "essence", "perfect_morale")
    transient_keys = (
        "magnitude",
        "wounds",
        "initiative",
        "onslaught",
        "leads",
        "bashing",
        "aggravated",
        "prone",
        "poison",
        "poison_rounds",
        *essence.TRANSIENT_KEYS,
    )

    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    speed = staticmethod(traits.speed)
    held = staticmethod(movement.held)
    before_move = staticmethod(movement.before_move)
    after_move = staticmethod(movement.after_move)
    move_notes = staticmethod(movement.move_notes)
    begin = staticmethod(begin)
    end_turn = staticmethod(end_turn)
    take_turn = staticmethod(take_turn)
    preparations = staticmethod(preparations)
    lay_stratagem = staticmethod(lay)
    stratagem_contest = staticmethod(stratagem_tactics.contest)
    template_offers = staticmethod(template_offers)
    recovery = staticmethod(personal_tactics.recovery)
    fires = staticmethod(hazards.fires)
    dangerous_squares = staticmethod(hazards.dangerous_squares)
    precautions = staticmethod(tactics.precautions)
    retreat = staticmethod(tactics.retreat)
    order = staticmethod(order)
    offers = staticmethod(offers)
    strike_all = staticmethod(attacks.strike_all)

    def complete_unit(self, unit: Ex3Unit, settings: Ex3Settings, old: Ex3Unit | None = None) -> Ex3Unit:
        return complete_unit(unit, old)

    def damage(self, resolution: Ex3Resolution, unit: Ex3Unit, amount: int, supernatural: bool = False) -> None:
        resolution.say(
            f"{unit.name} takes {amount} damage",
            unit,
            note=damage.describe(resolution.battle, unit, 0, amount),
            public=True,
        )
        damage.deal_damage(resolution, unit, 0, amount, supernatural=supernatural)

    def dead_among(self, battle: Ex3Battle, unit: Ex3Unit, lost: int, percent: int) -> int:
        """Nobody runs from a group with perfect morale, and those cut down as they fled are all dead."""
        at_rout = TROOPS[unit.size] if unit.size_lost else unit.first_troops
        slain = max(0, min(lost, at_rout - (unit.troops or 0))) if unit.dissolved and unit.size else 0
        return lost if unit.perfect_morale else slain + (lost - slain) * percent // 100

    def is_cornered(self, battle: Ex3Battle, unit: Ex3Unit) -> bool:
        won = battle.outcome and battle.outcome.winner == unit.side
        return not won and traits.suffers(battle, unit, "back to the sea")

    def numbers_behind(self, unit: Ex3Unit) -> dict[str, dict[str, int]]:
        return {
            "attack": {f"attacks.{index}.pool": weapon.dice for index, weapon in enumerate(unit.attacks)},
            "damage": {f"attacks.{index}.damage": weapon.raw for index, weapon in enumerate(unit.attacks)},
        }

    def is_exalted(self, unit: Ex3Unit) -> bool:
        return any(unit.pools)

    def lasting_harm(self, unit: Ex3Unit, days: int, healed: int) -> dict[str, Any]:
        """Bashing is gone in a day, and aggravated damage heals last."""
        if unit.group:
            return {} if days else {"magnitude": unit.magnitude or None}
        bashing = 0 if days else unit.bashing
        wounds = min(unit.health - 1, max(0, unit.wounds - unit.bashing - healed) + bashing)
        aggravated = min(unit.aggravated, wounds)
        return {"wounds": wounds, "bashing": max(0, bashing - (unit.wounds - wounds)), "aggravated": aggravated}

    def read_stat_blocks(self, parsed: object) -> list[StatBlock]:
        from rules.systems.ex3.stat_blocks.reader import read_stat_blocks

        return read_stat_blocks(self, parsed)

    def is_engine(self, unit: Ex3Unit) -> bool:
        return unit.engine != "none" or (unit.group and any(weapon.style == "siege" for weapon in unit.attacks))

    def footing(self, battle: Ex3Battle, unit: Ex3Unit) -> Footing:
        if not battle.stratagem:
            return "terrain"
        if traits.won(battle, unit, "fortifications"):
            return "easy"
        return "hard" if traits.suffers(battle, unit, "fortifications") else "terrain"

    def bands(self, battle: Ex3Battle, unit: Ex3Unit) -> tuple[RangeBand, ...]:
        return tuple(RangeBand(name, traits.band_end(battle, index)) for index, name in enumerate(BANDS[:-1]))

    def describe_charm(self, charm: Charm) -> str:
        return describe_spell(charm) if isinstance(charm, Spell) else describe_charm(charm)

    def drawings(self, battle: Ex3Battle) -> Iterator[Drawing]:
        yield from hazards.drawings(battle)
        for unit in battle.on_field():
            if unit.dropped_at:
                yield Drawing(((unit.dropped_at[0] + 0.5, unit.dropped_at[1] + 0.5),), "Dropped weapon", "gold")

    def reach(self, battle: Ex3Battle, unit: Ex3Unit) -> float:
        if unit.spells or unit.dropped:
            return spell_tactics.reach(battle, unit)
        return tactics.reach_of(unit.attacks, battle.settings.band_squares)

    def ready_reach(self, battle: Ex3Battle, unit: Ex3Unit, moving: bool) -> float:
        """A shot from medium range or farther needs a turn of aiming, and a move loses the aim."""
        reach = self.reach(battle, unit)
        return reach if unit.spells or (unit.aims and not moving) else min(reach, traits.band_end(battle, 1))

    def is_fearless(self, unit: Ex3Unit) -> bool:
        return unit.perfect_morale or any(unit.pools)

    def worth(self, battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit, distance: float) -> float:
        return (spell_tactics.worth if unit.spells else tactics.worth)(battle, unit, target, distance)

    def options(self, battle: Ex3Battle, unit: Ex3Unit) -> Iterable[Option]:
        if unit.done and not unit.extra_attacks:
            return ()
        usual = tactics.options(battle, unit)
        if not unit.group:
            usual = personal_tactics.options(battle, unit, usual)
        if not unit.has_magic:
            return usual
        from rules.systems.ex3 import charm_tactics

        return charm_tactics.options(battle, unit, usual)

    def join(self, resolution: Ex3Resolution, unit: Ex3Unit) -> None:
        initiative.join_battle(resolution, resolution.update(unit, started=False, done=(), holding="", held_by=""))

    def hits_all_in_contact(self, unit: Ex3Unit) -> bool:
        return unit.hits_all_in_contact

    def commands(self, battle: Ex3Battle, unit: Ex3Unit) -> bool:
        return tactics.commands(unit) or (bool(unit.spells) and spell_tactics.keeps_back(unit))
