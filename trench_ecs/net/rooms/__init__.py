"""One room on a server: who is in it, what they may ask, and its file."""
