"""The screens for preparing maps."""
