"""Makes the battles of a run from a seed."""
