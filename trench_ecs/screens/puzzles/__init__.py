"""The list of puzzles, and a puzzle on the battle screen."""
