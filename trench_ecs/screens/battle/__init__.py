"""The screens that show a match: battle, replay and sandbox, with their panels."""
