"""Preparing reinforcements, events and the weather, in a battle or in a scenario."""
