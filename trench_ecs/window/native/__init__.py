"""pyglet's window on each system, with what the game needs on top. Only `open_window` imports these."""
