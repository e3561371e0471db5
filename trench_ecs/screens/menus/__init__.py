"""The title screen, and the panels that open from it."""
