"""Large Scale War: whole armies, built from population and traits, that fight a day at a time."""

from rules.systems.large_scale.system import LargeScaleSystem

SYSTEM = LargeScaleSystem()
