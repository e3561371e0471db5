"""What `tools.fuzz` is made of: ways to spoil an input, and the readers that are given it."""
