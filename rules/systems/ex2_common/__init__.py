"""What the two rule sets for Exalted 2e share: the steps of an attack, and the ground's part in it."""
