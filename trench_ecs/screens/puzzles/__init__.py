"""The screens of the puzzles: their list, and the parts that make a battle into one."""
