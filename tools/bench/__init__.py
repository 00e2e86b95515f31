"""Times Wartable beside its peers."""
