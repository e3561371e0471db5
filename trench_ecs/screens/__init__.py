"""Screens, and the panels that stack on them. Each says which entities it wants; none knows OpenGL."""
