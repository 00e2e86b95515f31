"""The `wartable` command."""

__version__ = "0.1.0"
