"""A battle at one moment. It never changes: an action gives a new one, which shares most of the old."""

from collections.abc import Iterable, Iterator, Mapping
from math import dist, inf
from typing import Generic, TypeVar

from msgspec import Struct
from msgspec import field as stored_as
from msgspec.structs import replace

from rules.base.errors import BadInput, Refusal, suggestion
from rules.base.names import find, require
from rules.field.field import Field, per_field
from rules.field.squares import Footprint, Square
from rules.field.terrain import TERRAINS
from rules.model.aftermath import Aftermath
from rules.model.drawings import Drawing
from rules.model.events import Event
from rules.model.fog import Fog
from rules.model.scars import Scar
from rules.model.sides import Edge, Goal, Outcome, Side, Stratagem
from rules.model.sky import Sky
from rules.model.system import S, System, U
from rules.model.unit import Unit
from rules.model.units import SIDES_FIGHTING, Ids, Index, Units, index_of_having
from rules.model.whereabouts import GRID, discs
from rules.model.works import Works

T = TypeVar("T")

FEW = 24  # so many units are quicker to look through than a grid is to keep


class Battle(Struct, Generic[U, S], frozen=True, kw_only=True):
    system: "System[U, S, Battle[U, S]]"
    base: Field  # as the map has it
    field: Field  # with `terrain` laid over it

    # Everything from here down is saved.
    settings: S = stored_as(name="table")  # and whatever else the rule set keeps about the whole battle
    units: dict[str, U]  # by id, in the order of the file
    name: str = ""
    description: str = ""
    seed: int = 0
    sides: tuple[Side, ...] = ()
    players: tuple[str, ...] = ()  # the sides whose secrets the players may see
    players_named: bool = False  # by the scenario or the Storyteller, who then has the only say
    round: int = 0  # 0 while the sides deploy
    turn: str | None = None
    stratagem: Stratagem | None = None
    terrain: tuple[tuple[Square, str], ...] = ()
    earthworks: tuple[tuple[Square, Edge], ...] = ()  # art only: each square, and the way that it faces
    works: Works = Works()
    scars: tuple[Scar, ...] = ()
    sky: Sky = Sky()
    fog: Fog = Fog()
    drawings: tuple[Drawing, ...] = stored_as(name="marks", default=())
    goals: tuple[Goal, ...] = ()
    reinforcements: tuple[U, ...] = ()  # those who have yet to arrive, and are not among `units`
    events: tuple[Event, ...] = ()
    last_harm_round: int = stored_as(name="last_blood", default=0)  # the latest round in which anyone was harmed
    outcome: Outcome | None = None  # play may go on after it, as when the victors pursue
    apparent_outcome: Outcome | None = None  # one that the players are shown, and that is not the true one
    aftermath: Aftermath = Aftermath()

    @property
    def deploying(self) -> bool:
        return self.round == 0

    def check_begun(self) -> None:
        if self.deploying:
            raise Refusal("The sides are still deploying. Begin the battle first.")

    @property
    def acting(self) -> U | None:
        """The unit whose turn it is."""
        return self.units.get(self.turn) if self.turn else None

    @property
    def clock(self) -> str:
        """The round or tick, in the rule set's words."""
        return "Deployment" if self.deploying else self.system.clock(self)

    def unit(self, name: str) -> U:
        """The unit with that id, or with that name in any letter case."""
        if unit := self.units.get(name) or find(name, self.units.values()):
            return unit
        if awaited := self.awaited(name):
            raise Refusal(f"{awaited.name} has not arrived yet.")
        names = (unit.name for unit in self.roster)
        raise BadInput(f'There is no unit "{name[:200]}".{suggestion(name, names)}')

    def awaited(self, name: str) -> U | None:
        """The one of the `reinforcements` with that id or name."""
        return next((unit for unit in self.reinforcements if unit.id == name), None) or find(name, self.reinforcements)

    def enlisted(self, name: str) -> U:
        """The named unit, whether or not it has arrived."""
        return self.units.get(name) or self.awaited(name) or self.unit(name)

    @property
    def roster(self) -> list[U]:
        """Every unit, and then those who have yet to arrive."""
        return [*self.units.values(), *self.reinforcements]

    def present(self, name: str) -> U:
        """The named unit. Raises Refusal unless it is on the field."""
        unit = self.unit(name)
        if not unit.squares:
            raise Refusal(f"{unit.name} is out of the fight.")
        return unit

    def foe(self, of: Unit, name: str) -> U:
        """The named unit. Raises Refusal unless it is one of the `enemies` of `of`."""
        target = self.present(name)
        if target.side == of.side:
            raise Refusal(f"{target.name} is on the same side as {of.name}.")
        if target.hidden:
            raise Refusal(f"{of.name} does not know where {target.name} is.")
        return target

    def side(self, name: str) -> Side:
        return require(name, self.sides, "There is no side")

    def unhidden_sides(self) -> list[str]:
        """The sides of the units that are not hidden, in file order."""
        return list(dict.fromkeys(unit.side for unit in self.units.values() if not unit.hidden))

    def sides_fighting(self) -> set[str]:
        """Also those that await relief."""
        sides = set(self.look_up(SIDES_FIGHTING))
        return sides | self.sides_awaited() if self.events or self.reinforcements else sides

    def sides_awaited(self) -> set[str]:
        """Those with reinforcements to come, or with units that an event is sure to add."""
        sure = (event for event in self.events if not event.fired and event.when.is_certain)
        added = {keys["side"] for event in sure for keys in event.recruits}
        return added | {unit.side for unit in self.reinforcements if unit.standing and not unit.bystander}

    def without_plans(self) -> "Battle[U, S]":
        """With no reinforcements or events, which are secret until they come."""
        return replace(self, reinforcements=(), events=()) if self.reinforcements or self.events else self

    def with_memo(self) -> "Battle[U, S]":
        """With units that keep their indexes, as they do after any action."""
        return self if isinstance(self.units, Units) else replace(self, units=Units(self.units))

    def look_up(self, index: Index[T]) -> T:
        """Do not change what it returns: later battles share it."""
        try:
            found: T = self.units.built[index]  # type: ignore[attr-defined]
        except (AttributeError, KeyError):
            found = index.build(self.units)
            if isinstance(self.units, Units):
                self.units.built[index] = found
        return found

    def having(self, *fields: str) -> list[U]:
        """The units in which any of those fields is set, in file order. It is quick for fields that seldom change."""
        ids = self.look_up(index_of_having(*fields))
        return [self.units[id] for id in ids] if ids else []

    def near(
        self, squares: Footprint, limit: float, besides: str | None = None, only: str | None = None
    ) -> Iterable[U]:
        """Every unit within that distance of the squares, in file order, among some that are not.

        It may leave out the side `besides`, and all but the side `only`. Its cost follows how many are near.
        """
        units = self.units
        if len(units) <= FEW or not squares or not isinstance(units, Units):
            return units.values()
        return map(units.__getitem__, self.look_up(GRID).near(squares, limit, besides, only))

    def near_among(
        self, chosen: Index[Ids], squares: Footprint, limit: float, besides: str | None = None
    ) -> Iterator[U]:
        """As `near`, of a selection."""
        units, ids = self.units, self.look_up(chosen)
        if len(units) <= FEW or not squares or not isinstance(units, Units) or limit == inf:
            return map(units.__getitem__, ids)
        return map(units.__getitem__, filter(ids.__contains__, self.look_up(GRID).near(squares, limit, besides, None)))

    def nearest(self, at: Square, side: str, own: bool) -> Iterator[U]:
        """The units that are fighting, of that side's `own` or of its enemies, roughly the nearest first."""
        units = self.units
        if len(units) > FEW:
            return map(units.__getitem__, self.look_up(discs(side, own)).nearest_first(at))
        found = [unit for unit in units.values() if (unit.side == side) == own and unit.state == "fighting"]
        return iter(sorted(found, key=lambda unit: dist(at, unit.at or at)))

    def host(self, of: Unit) -> U | None:
        """The group that a unit is attached to."""
        return self.units.get(of.attached) if of.attached else None

    def attached_units(self, of: Unit) -> list[U]:
        """The individuals attached to a group, in file order."""
        return [self.units[id] for id in self.look_up(_RIDERS).get(of.id, ())]

    def on_field(self) -> list[U]:
        return [unit for unit in self.units.values() if unit.squares]

    def enemies(self, of: Unit) -> list[U]:
        """A unit's enemies that are on the field and not hidden, including any that are fleeing."""
        return [u for u in self.units.values() if u.side != of.side and u.squares and not u.hidden]

    def friends(self, of: Unit) -> list[U]:
        return [u for u in self.units.values() if u.side == of.side and u.squares and u.id != of.id]


def _riders(units: Mapping[str, Unit]) -> dict[str, list[str]]:
    hosts: dict[str, list[str]] = {}
    for id, unit in units.items():
        if unit.attached:
            hosts.setdefault(unit.attached, []).append(id)
    return hosts


_RIDERS = Index(_riders, "attached")


@per_field(4)
def with_terrain(base: Field, terrain: tuple[tuple[Square, str], ...]) -> Field:
    """The map's field with the battle's changes of terrain. Cached, so that undo reuses a field's own caches."""
    changes = {square: TERRAINS[name] for square, name in terrain if base.holds(square)}
    return base.changed(changes) if changes else base
