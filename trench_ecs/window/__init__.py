"""The pyglet window. Nothing else in the application imports pyglet."""
