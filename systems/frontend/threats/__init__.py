"""What the enemy could do before the viewer's next turn: the amounts, their marks and their words."""
