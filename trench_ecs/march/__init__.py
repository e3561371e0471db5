"""The Long March: a run of battles, as data and pure functions."""
