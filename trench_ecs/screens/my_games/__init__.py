"""Every match that is under way with other people."""
