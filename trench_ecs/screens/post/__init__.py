"""The screens of play by post."""
