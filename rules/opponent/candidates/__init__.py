"""The parts that a unit can take in its side's plan. Each candidate gives a scored `Objective`, or None."""
