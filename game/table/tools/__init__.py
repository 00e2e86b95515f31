"""The table tools: each is one input mode of the battle screen."""
