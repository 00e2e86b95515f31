"""The app's `wartable-cli`. Windows needs one program for a terminal, and another for none."""

from multiprocessing import freeze_support

from tools.cli.main import main

if __name__ == "__main__":
    freeze_support()
    main()
