"""Editing a map, as pure functions from one draft to the next. Nothing here knows a screen."""
