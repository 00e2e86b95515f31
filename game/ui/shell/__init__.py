"""The application: its window and event loop, progress, notices, panning and zooming."""
