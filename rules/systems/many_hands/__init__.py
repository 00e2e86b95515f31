"""Many Hands: members make Squads, and Squads make Companies."""

from rules.systems.many_hands.system import ManyHandsSystem

SYSTEM = ManyHandsSystem()
