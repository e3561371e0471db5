"""What each kind of entity looks like, as quads. The RenderSystem calls these."""
