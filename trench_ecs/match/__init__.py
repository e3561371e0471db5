"""One match: how it begins, takes commands, and is written down."""
