"""Redraws docs/pictures/motion.webp: the players' picture, for the first rounds of a shipped battle."""

from game.playtest.animation import write_animation
from game.session.computer import ComputerPlayer
from game.session.opening import open_battle
from tools.manual.screenshots import PICTURES, window

SIZE, ROUNDS = (960, 540), 3


def main() -> None:
    with window():
        session, computer = open_battle("ford"), ComputerPlayer()
        while session.battle.round <= ROUNDS and (step := computer.next_step(session.battle)):
            session.history.commit(step)
        write_animation(session.map, session.history, PICTURES / "motion.webp", players=True, size=SIZE)


if __name__ == "__main__":
    main()
