"""Learning what a mod does by playing it: on a stage before it is bought, and on a copy before it is used."""
