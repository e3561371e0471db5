"""Reading, inheriting and checking prefabs and mods."""
