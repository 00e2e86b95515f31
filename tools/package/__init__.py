"""Builds the app, which needs no Python, and checks it."""
