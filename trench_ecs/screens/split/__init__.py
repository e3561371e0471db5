"""The split screens."""
