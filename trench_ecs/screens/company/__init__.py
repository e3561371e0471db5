"""The panels about veterans, which runs and campaigns share."""
