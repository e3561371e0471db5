"""Reading content files, and resolving what inherits from what."""
