"""Loading, installing and watching the user's mods."""
