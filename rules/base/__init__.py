"""Dice, odds, tallies, errors, names and typed keys. It knows nothing of a battle."""
