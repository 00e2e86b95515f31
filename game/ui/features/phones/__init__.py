"""The Storyteller's side of the players' phones."""
