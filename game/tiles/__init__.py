"""Wartable's own tiles: which sheets there are, and which tile goes where. Drawing and painting both use them."""
