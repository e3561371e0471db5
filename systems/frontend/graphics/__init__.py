"""Pictures, type and quads. Only `atlas` and `canvas` know OpenGL."""
