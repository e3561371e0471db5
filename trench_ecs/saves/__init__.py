"""Matches on disk: the file, the user's shelf of them, and replays."""
