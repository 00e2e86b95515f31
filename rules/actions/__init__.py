"""The actions of every rule set, and the Storyteller's overrides."""
