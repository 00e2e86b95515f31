"""`python -m tools.cli` is `wartable`, where that is not on the path."""

from tools.cli.main import main

main()
