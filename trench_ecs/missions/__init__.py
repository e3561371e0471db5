"""Following a mission through a match. Nothing here needs a window."""
