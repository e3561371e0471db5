"""Matches on disk: the file and its format."""
