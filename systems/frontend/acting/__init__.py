"""Acting out events, and catching up with a view. The AnimationSystem calls these."""
