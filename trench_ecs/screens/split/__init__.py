"""Two players at one window: two screen worlds on one match."""
