"""Turns the text in assets/source/art into sprite strips. docs/art.md describes the format."""
