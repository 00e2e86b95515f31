"""A battle as a picture, with no window."""
