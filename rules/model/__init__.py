"""The data of a battle: units, sides, log lines, actions and the protocol of a rule set."""
