"""What the rule sets share: deployment, movement, range, fog and victory."""
