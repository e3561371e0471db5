"""What a gesture means on the widgets and on the board. The InputSystem calls these."""
