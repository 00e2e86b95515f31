"""The battle screen: its panels, its input modes, and the features that plug into it."""
