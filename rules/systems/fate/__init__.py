"""Battlegroups for Fate: Scale, Drill and Mobs, leaders and heroes, zones, aspects and duels."""

from rules.systems.fate.system import FateSystem

SYSTEM = FateSystem()
