"""Where a unit goes when it is dropped on a square that may be too far, or hold an enemy, a wall or a ship."""

from functools import lru_cache

from msgspec.structs import replace

from rules import play
from rules.actions.moves import Attach
from rules.field.squares import CONTACT, Square, between, distance
from rules.mechanics.positions import access_for, can_carry, centre
from rules.model.battle import Battle
from rules.model.unit import Unit
from rules.views import previews
from rules.views.previews import Preview

MOST_TRIED = 16  # places from which to meet an enemy


class DraggedMove:
    def __init__(self, battle: Battle, unit: Unit) -> None:
        self.battle, self.unit, self.start = battle, unit, centre(unit)
        self.outcome = lru_cache(maxsize=1)(self._find_outcome)

    def is_obstacle(self, square: Square) -> bool:
        """A work in its way, or a ship to board: dropped there, it goes as near as it can."""
        battle = self.battle
        if not battle.field.holds(square):
            return False
        work, passable = battle.field.terrain(square).work, access_for(battle, self.unit).passable(square)
        return work == "battlement" or (work in ("gate", "wall") and not passable) or bool(self._ship_on(square))

    def _ship_on(self, square: Square) -> Unit | None:
        ships = (each for each in self.battle.friends(self.unit) if each.travel == "sail")
        return next((ship for ship in ships if square in ship.squares and can_carry(ship, self.unit)), None)

    def boarding(self, square: Square) -> Attach | None:
        action = Attach(unit=self.unit.id, target=ship.id) if (ship := self._ship_on(square)) else None
        return action if action and not play.refusal(self.battle, action) else None

    def enemy_on(self, square: Square) -> Unit | None:
        return next((each for each in self.battle.enemies(self.unit) if square in each.squares), None)

    def _find_outcome(self, to: Square, anywhere: bool) -> tuple[Square, Preview]:
        """Sent too far, it goes as far along the way as this turn allows."""
        battle = self.battle
        if anywhere:
            return to, previews.preview_place(battle, self.unit, to)
        wanted = previews.preview_move(battle, self.unit, to)
        if wanted.refusal and wanted.stop:
            part = previews.preview_move(battle, self.unit, wanted.stop)
            if not part.refusal:
                notes = (*part.notes, "Too far for one turn: it stops on the way")
                return wanted.stop, replace(wanted, squares=part.squares, contact=part.contact, notes=notes, refusal="")
        if wanted.refusal and (charge := self._charge(to)):
            return charge
        return to, wanted

    def _charge(self, to: Square) -> tuple[Square, Preview] | None:
        """Dropped on an enemy or an obstacle, it goes as near as it can: into contact, if that is within its reach."""
        battle = self.battle
        enemy = self.enemy_on(to)
        if not (enemy or self.is_obstacle(to)) or battle.turn != self.unit.id:
            return None
        places = sorted(previews.reach(battle, self.unit), key=lambda place: between(place, to))
        costs, tried = previews.move_costs(battle, self.unit, places[:MOST_TRIED]), {}
        goal, farthest = enemy.squares if enemy else (to,), len(self.unit.squares) - 1 + CONTACT
        for place in sorted(costs, key=costs.__getitem__):
            if distance((place,), goal) > farthest:  # even in single file it would not touch
                continue
            tried[place] = previews.preview_move(battle, self.unit, place)
            if enemy.id in tried[place].contact if enemy else distance(tried[place].squares, (to,)) <= CONTACT:
                return place, tried[place]
        nearest = next(iter(costs), self.start)
        if between(nearest, to) >= between(self.start, to):
            return None
        return nearest, tried.get(nearest) or previews.preview_move(battle, self.unit, nearest)
