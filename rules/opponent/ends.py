"""The centres at which a unit's move could end, as boards."""

from rules.field.bitboards import Board, board_of, fitting_centres
from rules.field.routes import Reach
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
        allowance = remaining_move(unit)
        self.situation, self.formation = situation, mover.formation
        self.step_costs = step_costs_this_turn(situation.battle, mover, unit, allowance.left)
        self.reach = Reach.this_turn(self.step_costs, situation.at, allowance)
        self.frame, self.all, self.here = self.step_costs.frame, self.reach.affordable(allowance), self.reach.fronts[0]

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
        for front in self.reach.fronts:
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
        way = self.reach.route(end)
        return situation.mover.footprint_after(way.path if way else (), situation.unit.squares)
