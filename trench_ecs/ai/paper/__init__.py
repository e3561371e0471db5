"""Reckoning simple abilities on paper, which is far quicker than the `trials` that all others need."""
