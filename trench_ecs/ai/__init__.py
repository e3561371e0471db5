"""Computer players: each turns a view into commands, and keeps nothing between calls."""
