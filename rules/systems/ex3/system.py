"""Exalted 3e behind the protocol that every rule set follows."""

from rules.field.bands import BANDS
from rules.field.mover import Footing
from rules.mechanics import essence
from rules.model.action import Action
from rules.model.stat_block import StatBlock
from rules.model.system import RangeBand, System
from rules.systems.ex3 import combat_actions, damage, initiative, movement, tactics, traits
from rules.systems.ex3.attacks import AreaAttack, Attack, Clash, strike_all
from rules.systems.ex3.charm_actions import EndCharm, Prepare, UseCharm
from rules.systems.ex3.commands import Order, Rally, RallyForNumbers
from rules.systems.ex3.grapple import Engage, Grapple, Release
from rules.systems.ex3.offers import offers, preparations
from rules.systems.ex3.settings import Ex3Settings
from rules.systems.ex3.sheet import badge_of, sheet_of, status_of
from rules.systems.ex3.stat_blocks.reader import read_stat_blocks
from rules.systems.ex3.stratagems import THRESHOLDS, lay
from rules.systems.ex3.strategic_maneuver import StrategicManeuver
from rules.systems.ex3.turns import begin, end_turn, slots, take_turn
from rules.systems.ex3.unit import Ex3Battle, Ex3Resolution, Ex3Unit, complete_unit


class Ex3System(System[Ex3Unit, Ex3Settings, Ex3Battle, Ex3Resolution]):
    name = "ex3"
    title = "Exalted 3e"
    unit_type = Ex3Unit
    settings_type = Ex3Settings
    actions = (
        *(
            Attack,
            AreaAttack,
            Clash,
            Grapple,
            Engage,
            Release,
            Order,
            Rally,
            RallyForNumbers,
            StrategicManeuver,
        ),
        *(
            combat_actions.Aim,
            combat_actions.Flurry,
            combat_actions.FullDefense,
            combat_actions.DefendOther,
            combat_actions.Delay,
        ),
        *(UseCharm, EndCharm, Prepare),
        *(movement.Rush, movement.Withdraw, movement.GoToGround, movement.Surrender),
    )
    stunts = (2, 0), (2, 1), (2, 2)
    stratagems = tuple(THRESHOLDS)
    nonempty_keys = ("attacks",)
    transient_keys = (
        "magnitude",
        "wounds",
        "initiative",
        "onslaught",
        "leads",
        "bashing",
        "aggravated",
        *essence.TRANSIENT_KEYS,
    )

    sheet = staticmethod(sheet_of)
    badge = staticmethod(badge_of)
    status = staticmethod(status_of)
    speed = staticmethod(traits.speed)
    held = staticmethod(movement.held)
    before_move = staticmethod(movement.before_move)
    after_move = staticmethod(movement.after_move)
    move_notes = staticmethod(movement.notes)
    begin = staticmethod(begin)
    end_turn = staticmethod(end_turn)
    take_turn = staticmethod(take_turn)
    preparations = staticmethod(preparations)
    lay_stratagem = staticmethod(lay)
    reach = staticmethod(tactics.reach)
    worth = staticmethod(tactics.worth)
    options = staticmethod(tactics.options)
    retreat = staticmethod(tactics.retreat)
    order = staticmethod(slots)
    offers = staticmethod(offers)
    strike_all = staticmethod(strike_all)

    def complete_unit(self, unit: Ex3Unit, settings: Ex3Settings, old: Ex3Unit | None = None) -> Ex3Unit:
        return complete_unit(unit, old)

    def damage(self, resolution: Ex3Resolution, unit: Ex3Unit, amount: int, supernatural: bool = False) -> None:
        resolution.say(
            f"{unit.name} takes {amount} damage",
            unit,
            note=damage.describe(resolution.battle, unit, 0, amount),
            public=True,
        )
        damage.deal(resolution, unit, 0, amount, supernatural=supernatural)

    def read_stat_blocks(self, parsed: object) -> list[StatBlock]:
        return read_stat_blocks(self, parsed)

    def footing(self, battle: Ex3Battle, unit: Ex3Unit) -> Footing:
        if traits.won(battle, unit, "fortifications"):
            return "easy"
        return "hard" if traits.suffers(battle, unit, "fortifications") else "terrain"

    def bands(self, battle: Ex3Battle, unit: Ex3Unit) -> tuple[RangeBand, ...]:
        return tuple(RangeBand(name, traits.band_end(battle, index)) for index, name in enumerate(BANDS[:-1]))

    def join(self, resolution: Ex3Resolution, unit: Ex3Unit) -> None:
        initiative.join_battle(resolution, resolution.update(unit, started=False, done=(), holding="", held_by=""))

    def attack(self, battle: Ex3Battle, unit: Ex3Unit, target: Ex3Unit | None) -> Action:
        return Attack(unit=unit.id, target=target.id if target else None)

    def hits_all_in_contact(self, unit: Ex3Unit) -> bool:
        return unit.hits_all_in_contact

    def commands(self, battle: Ex3Battle, unit: Ex3Unit) -> bool:
        return tactics.commands(unit)
