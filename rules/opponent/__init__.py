"""The computer opponent. `turn.py` is where it starts."""
