"""Playing a match: its opening, its commands, its history and its state."""
