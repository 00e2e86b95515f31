"""The centres at which a unit's move could end, as boards."""

from functools import reduce
from operator import or_

from rules.field.bitboards import Board, board_of, fitting_centres
from rules.field.routes import ends_this_turn, route_to_any
from rules.field.squares import CONTACT, Footprint, Square
from rules.mechanics.marching import step_costs_this_turn
from rules.mechanics.positions import remaining_move
from rules.model.unit import Unit
from rules.opponent import approach
from rules.opponent.objective import Squares
from rules.opponent.situation import Situation

ScoredBoard = tuple[float, Board]


class Ends:
    def __init__(self, situation: Situation) -> None:
        unit, mover = situation.unit, situation.mover
        self.situation, self.formation = situation, mover.formation
        self.step_costs = step_costs_this_turn(situation.battle, mover, unit, unit.move_left)
        self.fronts = ends_this_turn(self.step_costs, situation.at, remaining_move(unit))
        self.frame, self.all, self.here = self.step_costs.frame, reduce(or_, self.fronts), self.fronts[0]

    def near(self, squares: Squares, limit: float) -> Board:
        return board_of(self.frame, squares, limit, self.formation) & self.all

    def touching(self, away: float, foe: Unit) -> Board:
        """Those at which it could come to blows with an enemy who is now so far `away`."""
        board = board_of(self.frame, foe.squares, CONTACT, self.formation) & self.all
        if board and self.step_costs.levels:
            board &= approach.on_level_of(self.step_costs, foe.squares)
        return board | self.here if away <= CONTACT else board & ~self.here

    def pick(self, board: Board) -> Square:
        """By lot, one of those that are cheapest to reach."""
        for front in self.fronts:
            if cheapest := front & board:
                break
        return self.situation.draw(list(self.frame.squares(cheapest)))

    def footprint(self, end: Square) -> Footprint:
        """The squares that it would stand on, squeezed if need be."""
        situation = self.situation
        if end == situation.at:
            return situation.unit.squares
        if fitting_centres(self.step_costs.free, self.formation, self.frame.stride) & self.frame.bit(end):
            return self.formation.at(end)
        way = route_to_any(self.step_costs, situation.at, self.frame.bit(end))
        return situation.mover.footprint_after(way.path if way else (), situation.unit.squares)
