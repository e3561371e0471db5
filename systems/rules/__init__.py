"""The systems of the match world. They know no clock, no floats and no window."""
