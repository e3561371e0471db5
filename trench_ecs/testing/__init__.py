"""Helpers for system-level unit tests."""
