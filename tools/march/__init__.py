"""Measures a run with computer players in the human's seat: `python -m tools.march`."""
