"""The systems of a screen world: what one viewer does, sees and hears."""
