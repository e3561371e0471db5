"""A run of battles, depots and events, as data and pure functions. `playing.py` is the place to start."""
