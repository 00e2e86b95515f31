"""The parts of the battle screen: the selection, the map view, input modes, panels and dialogs."""
