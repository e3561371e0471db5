"""The online screens."""
