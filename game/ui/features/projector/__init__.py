"""The players' window: what it shows, its own camera, and setting it up."""
