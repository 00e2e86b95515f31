"""Whole screens, and the routes between them."""
