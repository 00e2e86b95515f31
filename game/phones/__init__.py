"""The players' pages. Start at `phones`, which joins a session to the `server`.

The session's thread publishes a `Snapshot`. Another thread makes each `Page` from it and turns taps into proposals,
and a process that holds only the players' view draws the `pictures`. The script in assets/phones has no rules.
"""
