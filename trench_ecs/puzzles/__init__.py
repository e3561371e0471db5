"""Puzzles: positions that are won in one turn, and their solver."""
