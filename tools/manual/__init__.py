"""Scripts that redraw the manual's pictures, each run as `python -m tools.manual.NAME`."""
