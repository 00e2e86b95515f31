"""Exalted Third Edition: battle groups, the core combat that they lean on, and strategic warfare."""

from rules.systems.ex3.system import Ex3System

SYSTEM = Ex3System()
