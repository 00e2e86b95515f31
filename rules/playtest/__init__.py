"""The computer opponent, simulation and its statistics."""
