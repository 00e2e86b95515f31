"""The widget kit. A screen draws itself afresh each frame, and what it draws is what can be clicked."""
