"""The windows, their input modes and their panels."""
