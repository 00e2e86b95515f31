"""What a unit could do next, and what has been picked for it. The window and the phones share it."""
