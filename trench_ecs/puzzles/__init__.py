"""Puzzles: their positions, a solver, and what the player has solved. Nothing here needs a window."""
