"""One open battle, with no screen. The window, the command line and the computer all drive a `Session`."""
